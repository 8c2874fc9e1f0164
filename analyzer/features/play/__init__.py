"""`play`: a match against two bots."""
