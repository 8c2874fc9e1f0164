"""Ranking a seat's choices, and grading the one that was made."""
