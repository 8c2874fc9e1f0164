"""`quiz`: problems to practise on, and drills of the player's own mistakes."""
