"""The Charts page of the Statistics screen."""
