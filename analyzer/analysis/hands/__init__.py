"""Counts and paired trials over arrays of played hands."""
