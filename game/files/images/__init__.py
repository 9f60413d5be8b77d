"""The user's pictures."""
