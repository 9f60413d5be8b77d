"""Turning facts into words, for the window and the command line alike."""
