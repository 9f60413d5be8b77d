"""Saved games and parties."""
