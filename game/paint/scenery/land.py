"""A map as arrays, with what the painters derive from it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pygame

from game.paint.scenery.sampling import Array, probe, stretch
from game.rules.space.grid import Square
from game.rules.space.terrain import Terrain

Walls = Sequence[Sequence[tuple[float, float]]]

APRON = 10
"""How many squares of country are drawn beyond the map's edge."""

DEEPEST = 8
_LONGEST_PIECE = 8
_RUNS_ON = (Terrain.WALL, Terrain.ROAD, Terrain.WATER, Terrain.CHASM)


def holds(letters: Array, *terrains: Terrain) -> Array:
    """Which squares hold any of the terrains."""
    found = np.zeros(letters.shape, bool)
    for terrain in terrains:
        found |= letters == ord(terrain)
    return found


class Land:
    def __init__(self, rows: Sequence[str], walls: Walls, origin: Square = (0, 0)) -> None:
        """Its places are counted from `origin`, so that ground looks the same as an endless road moves on."""
        if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            raise ValueError("a map needs rows of one length, and at least one square")
        text = "".join(rows)
        if unknown := text.translate({ord(terrain): None for terrain in Terrain}):
            raise ValueError(f"{unknown[0]!r} is not a terrain letter")
        self.width, self.height = len(rows[0]), len(rows)
        self.letters = np.frombuffer(text.encode(), np.uint8).reshape(self.height, self.width)
        self._lines, self.origin = walls, origin

        ringed = np.pad(self.letters, 1, mode="edge")
        ringed[~holds(ringed, *_RUNS_ON)] = ord(Terrain.GROUND)
        ringed[1:-1, 1:-1] = self.letters
        self._ringed = ringed

    def area(self, cell: int = 1) -> pygame.Rect:
        """In pixels, at so many to a square."""
        return pygame.Rect([side * cell for side in (*self.origin, self.width, self.height)])

    @cached_property
    def walls(self) -> Array:
        """Short straight pieces of thin wall, indexed [piece, end, axis]."""
        return _pieces(self._lines) + self.origin

    def revised(self, rows: Sequence[str], walls: Walls, origin: Square = (0, 0)) -> "Land":
        land = Land(rows, walls, origin)
        if (walls, origin) == (self._lines, self.origin):
            land.walls = self.walls
        return land

    @cached_property
    def _depth(self) -> Array:
        return _depth(holds(self._ringed, Terrain.WALL))

    def patch(self, columns: range, rows: range) -> Array:
        """Those squares' letters. Rock, roads, water and chasms run on beyond the map's edge."""
        left, top = self.origin
        band = self._ringed.take(np.arange(rows.start, rows.stop) + 1 - top, axis=0, mode="clip")
        return band.take(np.arange(columns.start, columns.stop) + 1 - left, axis=1, mode="clip")

    def depth(self, x: Array, y: Array) -> Array:
        """About how far inside the rock each point is, in squares; negative in the open."""
        return probe(self._depth, x + (0.5 - self.origin[0]), y + (0.5 - self.origin[1]))

    def depth_across(self, xs: Array, ys: Array) -> Array:
        """The same for every pairing of rising coordinates."""
        xs, ys = xs + (0.5 - self.origin[0]), ys + (0.5 - self.origin[1])
        return stretch(self._depth, xs.clip(0, self.width + 1), ys.clip(0, self.height + 1))


def _depth(solid: Array) -> Array:
    # Counted in fifths of a square, so that a diagonal step is a whole 7.
    far = np.where(solid, DEEPEST * 5, 0).astype(np.uint8)
    for _ in range(DEEPEST):
        near = np.pad(far, 1, mode="edge")
        sideways = np.minimum(near[:, :-2], near[:, 2:])
        straight = np.minimum(sideways[1:-1], np.minimum(near[:-2, 1:-1], near[2:, 1:-1]))
        far = np.minimum(far, np.minimum(straight + 5, np.minimum(sideways[:-2], sideways[2:]) + 7))
    depth = far.astype(np.float32) / 5 - 0.5
    # Rock stands back from a gap one square wide, which its overhang would otherwise close.
    around = np.pad(solid, 1, mode="edge")
    pinched = (around[:-2, 1:-1] & around[2:, 1:-1]) | (around[1:-1, :-2] & around[1:-1, 2:])
    depth[pinched & ~solid] = -1.1
    return depth


def _pieces(walls: Walls) -> Array:
    lines = np.array([(wall[n - 1], wall[n]) for wall in walls for n in range(1, len(wall))], float)
    starts, ends = lines.reshape(-1, 2, 2).transpose(1, 0, 2)
    counts = np.ceil(np.hypot(*(ends - starts).T) / _LONGEST_PIECE).astype(np.intp)
    line = np.repeat(np.arange(len(counts)), counts)
    place = (np.arange(len(line)) - (counts.cumsum() - counts)[line])[:, None]
    step = (ends - starts)[line] / counts[line, None]
    return np.stack([starts[line] + step * place, starts[line] + step * (place + 1)], axis=1)
