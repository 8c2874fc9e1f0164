"""Words for people: both languages, errors and counts."""
