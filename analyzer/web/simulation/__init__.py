"""The Simulation screen."""
