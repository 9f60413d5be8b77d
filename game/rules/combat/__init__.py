"""Attacks, stations, lines and damage."""
