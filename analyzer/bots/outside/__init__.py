"""Bots that users write, as programs or Python functions, and the protocol that they speak."""
