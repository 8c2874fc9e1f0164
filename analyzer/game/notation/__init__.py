"""Reading what people type. `game/names.py` does the writing."""
