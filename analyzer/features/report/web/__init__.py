"""The Report page of the Statistics screen."""
