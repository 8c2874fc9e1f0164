"""The report's experiments, and the estimates that are read from their results."""
