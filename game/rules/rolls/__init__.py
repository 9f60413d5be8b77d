"""Dice, checks and their exact odds."""
