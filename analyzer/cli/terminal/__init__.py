"""Tables, text, progress bars and the keyboard."""
