"""A seat's choices, tried in the same deals and ranked. Advice, hints and reviews all rest on this."""
