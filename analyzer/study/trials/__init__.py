"""Paired trials: the same hands, played with one choice and with another."""
