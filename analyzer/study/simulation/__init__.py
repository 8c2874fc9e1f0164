"""How often bids, declares and reveals succeed, and the runs that are saved."""
