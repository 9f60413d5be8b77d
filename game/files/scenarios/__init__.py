"""Reading and writing scenarios, and changing who is in one."""
