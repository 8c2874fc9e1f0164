"""Whole matches between bots, and their statistics."""
