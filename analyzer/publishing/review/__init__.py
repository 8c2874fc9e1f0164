"""A review on the screen and as a page."""
