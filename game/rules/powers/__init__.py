"""Spells, breaths and features, the effects that they leave, and reactions. All of them are data."""
