"""Monsters from 5e-database and Open5e JSON and from pasted text, read as their stat blocks are written."""
