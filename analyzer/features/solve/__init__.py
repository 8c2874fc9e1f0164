"""`solve`: the trick totals that each seat can force."""
