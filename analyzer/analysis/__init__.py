"""The computations that several features share."""
