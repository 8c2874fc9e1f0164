"""Whole matches between bots, and what a club organiser can learn from them."""
