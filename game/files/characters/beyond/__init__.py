"""A character as D&D Beyond's service gives it."""
