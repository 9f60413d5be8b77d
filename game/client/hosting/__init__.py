"""Inviting players, and what the game master sees of them in a battle."""
