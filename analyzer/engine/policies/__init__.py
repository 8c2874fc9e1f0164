"""The compiled bots. Each is given one seat's view and returns a choice."""
