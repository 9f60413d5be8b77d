"""Sound. It is made and played in a process of its own."""
