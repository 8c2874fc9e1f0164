"""The compiled bots: a seat's view in, a choice out."""
