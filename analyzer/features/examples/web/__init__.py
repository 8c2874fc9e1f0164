"""The Examples page of the Statistics screen."""
