"""The Systems screen."""
