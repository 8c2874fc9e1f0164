"""The self-play that makes the weights of `learned`."""
