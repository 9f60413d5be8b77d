"""Downtime: repairs, parts and fuel between games."""
