"""The Rules page: the one setting of how the table plays."""
