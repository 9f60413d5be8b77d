"""New chases: a road, rigs to race on it, and a head start with which either side can win."""
