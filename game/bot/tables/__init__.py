"""What is worked out once for a board or a machine, as arrays that decisions only read."""
