"""Advice on a hand, or on a decision in the middle of a deal."""
