"""Maps, our own and other programs'."""
