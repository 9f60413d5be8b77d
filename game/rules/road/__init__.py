"""What the road may hold for those on it: secrets, hazards and triggers."""
