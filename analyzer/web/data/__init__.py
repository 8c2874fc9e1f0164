"""The page on which a visitor to a public app looks after their data."""
