"""Terrain, machines and portraits as pictures. It needs pygame, but no window."""
