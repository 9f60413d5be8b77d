"""What units are worth, and what they can do to one another."""
