"""Making the weights of `learned` by self-play."""
