"""The rules, cards and records, in plain Python."""
