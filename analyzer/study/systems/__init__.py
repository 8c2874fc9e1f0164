"""What a system is worth, line by line, and the tuning of its numbers."""
