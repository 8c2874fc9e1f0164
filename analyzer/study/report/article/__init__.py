"""The report's text, as HTML and Markdown."""
