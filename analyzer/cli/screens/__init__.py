"""What the commands print, and the conversations of `play` and `quiz`."""
