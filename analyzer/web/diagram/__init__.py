"""The page that draws one deal."""
