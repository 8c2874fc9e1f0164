"""The web app: its server, its access checks, and the page that every screen extends."""
