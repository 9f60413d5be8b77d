"""Choosing how to drive: every candidate line is scored at once, and the best is followed."""
