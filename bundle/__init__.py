"""Builds the program that needs no Python. It is not in the wheel."""
