"""The board: squares, terrain, walls, cover and areas, and getting about on foot."""
