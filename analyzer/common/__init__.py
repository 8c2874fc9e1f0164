"""What every layer may use: languages, errors, counts, files, statistics and parallel chunks."""
