"""Running a game at a table: the game master's word, the ruler and real dice."""
