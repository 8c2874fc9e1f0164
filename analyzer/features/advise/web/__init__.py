"""The Advice screen, and `POST /api/advise`."""
