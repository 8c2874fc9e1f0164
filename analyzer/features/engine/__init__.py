"""`engine`: one of our bots, for another program to talk to."""
