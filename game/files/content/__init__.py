"""Frames, components, weapons and creatures: the game's own, and the user's."""
