"""`duel`: which of two bots is stronger, and by how much."""
