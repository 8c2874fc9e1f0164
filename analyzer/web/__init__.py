"""The web app: its server, its access checks and jobs, and a folder for each screen."""
