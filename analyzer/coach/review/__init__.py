"""A grade for each of a player's decisions."""
