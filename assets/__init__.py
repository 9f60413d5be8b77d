"""Art and the catalogue, read with importlib.resources."""
