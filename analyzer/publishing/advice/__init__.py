"""Advice in sentences, on the screen and as a figure."""
