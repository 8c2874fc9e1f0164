"""`advise`: which cards to lay, what to call and what to play."""
