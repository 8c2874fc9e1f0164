"""Real hands that fit a condition."""
