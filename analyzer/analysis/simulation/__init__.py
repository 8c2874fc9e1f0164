"""Playing many deals to a plan, and reading their tallies."""
