"""How the game is shown: the settings, and the player window."""
