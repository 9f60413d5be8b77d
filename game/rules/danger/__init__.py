"""What enemies could do in their next turns. All of it comes from the rules by which they would do it."""
