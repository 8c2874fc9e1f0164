"""Whole matches between three bots."""
