"""Problems, drills of a player's own mistakes, and the practice history."""
