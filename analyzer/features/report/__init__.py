"""`report`: the strategy article and its figures."""
