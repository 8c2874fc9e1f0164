"""The experiments behind the strategy report, and what can be read from them."""
