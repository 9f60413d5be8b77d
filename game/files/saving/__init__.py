"""Saved games and the fleet."""
