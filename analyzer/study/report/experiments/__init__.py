"""The report's experiments, and the file that holds their results."""
