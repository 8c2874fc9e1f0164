"""What compiled code stands on: options, cache, random numbers, vectors, the solver."""
