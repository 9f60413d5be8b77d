"""What a table in a file may hold, and how people spell it."""
