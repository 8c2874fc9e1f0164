"""`match`: whole matches between bots."""
