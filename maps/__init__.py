"""Bundled maps and scenarios, read with importlib.resources."""
