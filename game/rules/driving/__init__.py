"""The helm: segments, turns, rams, and what goes wrong."""
