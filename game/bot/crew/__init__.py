"""What a creature does with its turn, aboard or on foot."""
