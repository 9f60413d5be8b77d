"""The saved parties: who belongs to each, and who sits where."""
