"""Playing deals out in compiled code, and the search built on that."""
