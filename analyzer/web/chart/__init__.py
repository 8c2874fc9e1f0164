"""The Charts screen."""
