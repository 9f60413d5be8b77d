"""Input modes: each turns the pointer and keys into one of the prompt's choices."""
