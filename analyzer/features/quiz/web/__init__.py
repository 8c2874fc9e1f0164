"""The Practice screen."""
