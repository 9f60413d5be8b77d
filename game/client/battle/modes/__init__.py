"""Input modes: each turns the pointer and keys into the commands that a click would play."""
