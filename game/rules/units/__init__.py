"""Creatures and machines: what they are, how they are built, crewed and mended."""
