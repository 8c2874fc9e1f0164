"""The language that describes hands and plays: its grammar and its meaning."""
