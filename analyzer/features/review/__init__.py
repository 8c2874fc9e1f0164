"""`review`: what each of a player's decisions cost."""
