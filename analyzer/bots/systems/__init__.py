"""Bots that play by a system: a strategy written in words."""
