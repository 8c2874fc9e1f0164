"""For players: advice, matches against the bots, reviews and practice."""
