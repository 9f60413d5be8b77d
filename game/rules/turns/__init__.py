"""Rounds, what a turn may spend, and how a game ends."""
