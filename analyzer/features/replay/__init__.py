"""`replay`: checking and scoring finished deals."""
