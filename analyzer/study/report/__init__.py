"""The strategy article and its figures."""
