"""Problems to practise on, and the history of a player's answers and mistakes."""
