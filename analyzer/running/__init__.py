"""Bots by name, the referee, and work split over cores or machines."""
