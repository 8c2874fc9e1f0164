"""A match between a person and two bots, and the file that it is saved in."""
