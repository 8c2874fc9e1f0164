"""What the features' web pages share: background jobs, limits, and the drawing of cards and tables."""
