"""For writers: simulations, trials, matches between bots, charts and the report."""
