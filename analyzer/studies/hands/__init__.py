"""One seat's hands in bulk: what is counted in them, how they fared, and what a call would change."""
