"""Two sets of rules, compared on the same deals."""
