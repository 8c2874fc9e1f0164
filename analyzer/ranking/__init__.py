"""A seat's choices, ranked and explained, and the value of a match score."""
