"""Measurements against the speed goals. None of them is a test."""
