"""The tools that change the ground, in the editor and in a battle. A stroke is some game master's moves."""
