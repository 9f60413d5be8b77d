"""What a square can hold."""

from enum import StrEnum


class Terrain(StrEnum):
    """A square's terrain. Its value is its letter in a map's grid."""

    GROUND = "."
    ROAD = "="
    SAND = "s"
    RUBBLE = "r"
    LOOSE_GROUND = "l"
    MUD = "m"
    WATER = "~"
    LOW_OBSTACLE = "o"
    WALL = "#"
    CHASM = "v"

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


LOOSE = frozenset({Terrain.SAND, Terrain.RUBBLE, Terrain.LOOSE_GROUND})
"""Difficult, unless a rig has All-Terrain Treads."""

WET = frozenset({Terrain.MUD, Terrain.WATER})
"""Difficult for everything."""

SOLID = (Terrain.WALL, Terrain.CHASM, Terrain.LOW_OBSTACLE)
"""No machine can stand on these."""
