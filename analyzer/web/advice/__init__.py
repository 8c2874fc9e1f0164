"""The Advice screen."""
