"""The strategy report: its figures, its article and its folder."""
