"""Advice on a hand or a position, from the question to the forms in which scripts get the answer."""
