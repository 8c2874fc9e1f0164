"""A run's results: its words, tables, heat maps and folder."""
