"""Bots by name, levels, lineups and the Python referee."""
