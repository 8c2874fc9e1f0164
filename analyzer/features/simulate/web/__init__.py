"""The Simulation page of the Statistics screen."""
