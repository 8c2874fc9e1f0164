"""The commands, one to a file: flags in, tables out."""
