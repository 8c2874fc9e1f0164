"""`examples`: real hands that fit a condition."""
