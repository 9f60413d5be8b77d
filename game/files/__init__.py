"""Readers and writers for everything that the game keeps in a file."""
