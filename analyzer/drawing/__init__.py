"""The figure style, cards, and one view of a position."""
