"""Quick Chase: the generator, in the window."""
