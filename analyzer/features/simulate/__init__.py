"""`simulate`: how often bids, declares and reveals are made."""
