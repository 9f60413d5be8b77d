"""Where a footprint can stand and what each step meets, as arrays by size and facing."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from game.rules.space.grid import FACINGS, Box, Facing, Square
from game.rules.space.sightlines import TOLERANCE, WallPiece
from game.rules.space.terrain import LOOSE, WET, Terrain

Mask = NDArray[np.bool_]

WALL_ALLOWANCE = 0.15
"""How far inside a footprint's edge a thin wall may lie, in squares."""


class Gait(IntEnum):
    WHEELS = auto()
    TREADS = auto()
    FEET = auto()
    FINS = auto()
    WINGS = auto()


class Going(IntEnum):
    """What a step meets. For the two that can be taken, the value multiplies the step's cost."""

    CLEAR = 1
    DIFFICULT = 2
    SOLID = 3
    CHASM = 4
    EDGE = 5


_GOINGS: tuple[Going, ...] = (Going.EDGE, *Going)
_DIFFICULT = {Gait.WHEELS: LOOSE | WET, Gait.TREADS: WET, Gait.FEET: LOOSE | WET | {Terrain.LOW_OBSTACLE}}
_DIFFICULT[Gait.FINS] = _DIFFICULT[Gait.FEET] - {Terrain.WATER}
_PIECE = 2
"""Walls are cut into pieces of at most so many squares, to be tested all at once in equal windows."""


class Footing:
    """The board as one size of mover finds it. Arrays are indexed [y, x] by north-west square."""

    def __init__(self, span: int, standable: Mask, steps: NDArray[np.uint8]) -> None:
        self.span = span
        self.height: int = standable.shape[0]
        self.width: int = standable.shape[1]
        self.standable = standable
        # Indexing bytes is several times faster than indexing an array.
        self._flat = steps.tobytes()
        self.steps = np.frombuffer(self._flat, np.uint8).reshape(steps.shape)
        """The `Going` of each step, by facing first."""

    @classmethod
    def over(cls, letters: NDArray[np.uint8], span: int, gait: Gait) -> "Footing":
        """The footing that terrain alone gives."""

        def mask(terrains: Iterable[Terrain]) -> Mask:
            found: Mask = np.logical_or.reduce([letters == ord(terrain) for terrain in terrains])
            return found

        solids = [Terrain.WALL] if gait in (Gait.FEET, Gait.FINS) else [Terrain.WALL, Terrain.LOW_OBSTACLE]
        block = set(Box(0, 0, span, span).squares())
        solid, chasm = _any(mask(solids), block), _any(mask([Terrain.CHASM]), block)
        inside = _shift(np.ones(letters.shape, bool), span - 1, span - 1)
        difficult = mask(_DIFFICULT[gait])
        steps = np.full((8, *letters.shape), Going.CLEAR, np.uint8)
        for facing, going in zip(FACINGS, steps, strict=True):
            dx, dy = facing.step
            going[entering(difficult, span, facing)] = Going.DIFFICULT
            going[_meets(solid, facing)] = Going.SOLID
            going[_shift(chasm, dx, dy)] = Going.CHASM
            going[~_shift(inside, dx, dy)] = Going.EDGE
        return cls(span, inside & ~solid & ~chasm, steps)

    def walled(self, walls: Sequence[WallPiece]) -> "Footing":
        """This footing with thin walls added. A railing is met before the chasm behind it."""
        if not walls:
            return self
        shape, standable = self.standable.shape, self.standable
        if self.span == 1:
            blocked = _fences(shape, walls)
        else:
            straddling = _straddling(shape, walls, self.span)
            blocked = np.array([_meets(straddling, facing) for facing in FACINGS])
            standable = standable & ~straddling
        steps = self.steps.copy()
        steps[blocked & (steps != int(Going.EDGE))] = Going.SOLID
        return Footing(self.span, standable, steps)

    def hindered(self, areas: Sequence[Box]) -> "Footing":
        """This footing with some more of it difficult."""
        if not areas:
            return self
        difficult, steps = np.zeros(self.standable.shape, bool), self.steps.copy()
        for x, y, width, height in areas:
            difficult[y : y + height, x : x + width] = True
        for facing, going in zip(FACINGS, steps, strict=True):
            going[entering(difficult, self.span, facing) & (going == Going.CLEAR)] = Going.DIFFICULT
        return Footing(self.span, self.standable, steps)

    def step(self, at: Square, facing: Facing) -> Going:
        """What a step from a square on the map meets."""
        return _GOINGS[self._flat[(facing * self.height + at[1]) * self.width + at[0]]]

    def goings(self, at: Square) -> bytes:
        """What each step from a square on the map meets, by facing."""
        return self._flat[at[1] * self.width + at[0] :: self.height * self.width]

    def stands(self, at: Square) -> bool:
        """Whether the footprint fits there, units aside. Off the map it does not."""
        x, y = at
        return 0 <= x < self.width and 0 <= y < self.height and bool(self.standable[y, x])


def _shift(mask: Mask, dx: int, dy: int) -> Mask:
    """For each square, the mask's value at that offset from it. Off the map is False."""
    shifted = np.zeros(mask.shape, bool)
    height, width = max(0, mask.shape[0] - abs(dy)), max(0, mask.shape[1] - abs(dx))
    shifted[max(0, -dy) :, max(0, -dx) :][:height, :width] = mask[max(0, dy) :, max(0, dx) :][:height, :width]
    return shifted


def _any(mask: Mask, offsets: Iterable[Square]) -> Mask:
    found = np.zeros(mask.shape, bool)
    for dx, dy in offsets:
        found |= _shift(mask, dx, dy)
    return found


def entering(mask: Mask, span: int, facing: Facing) -> Mask:
    """Where a step newly covers any of some squares."""
    block, (dx, dy) = set(Box(0, 0, span, span).squares()), facing.step
    return _any(mask, {(x + dx, y + dy) for x, y in block} - block)


def _meets(solid: Mask, facing: Facing) -> Mask:
    """Where a step meets a solid. A diagonal step needs both its straight halves clear too."""
    dx, dy = facing.step
    return _any(solid, {(dx, dy), (dx, 0), (0, dy)} - {(0, 0)})


class _Pieces:
    """Short pieces of wall, each with a window of the squares near it. Arrays are [piece, y, x]."""

    def __init__(self, walls: Sequence[WallPiece], span: int) -> None:
        ends = np.array(walls, float)
        runs = ends[:, 2:] - ends[:, :2]
        cuts = np.maximum(1, np.ceil(abs(runs).max(axis=1) / _PIECE)).astype(int)
        run = np.repeat(runs / cuts[:, None], cuts, axis=0)
        before = np.arange(len(run)) - np.repeat(cuts.cumsum() - cuts, cuts)
        start = np.repeat(ends[:, :2], cuts, axis=0) + before[:, None] * run
        self._corner = np.floor(np.minimum(start, start + run)).astype(int) - span - 1
        window = np.arange(_PIECE + span + 3)
        self.dx, self.dy = run.T[:, :, None, None]
        x, y = (start - self._corner - span / 2).T[:, :, None, None]
        self.x, self.y = x - window, y - window[:, None]
        """Each piece's start, from the centre of a footprint on each square of its window."""

    def marked(self, shape: tuple[int, ...], hits: Mask) -> Mask:
        """The squares of the map that any piece has hit."""
        piece, row, column = np.nonzero(hits)
        x, y = self._corner[piece, 0] + column, self._corner[piece, 1] + row
        on_map = (x >= 0) & (x < shape[1]) & (y >= 0) & (y < shape[0])
        found = np.zeros(shape, bool)
        found[y[on_map], x[on_map]] = True
        return found


def _straddling(shape: tuple[int, ...], walls: Sequence[WallPiece], span: int) -> Mask:
    """Where a thin wall runs through a footprint, by the separating-axis test."""
    pieces = _Pieces(walls, span)
    x, y, dx, dy = pieces.x, pieces.y, pieces.dx, pieces.dy
    half = span / 2 - WALL_ALLOWANCE - TOLERANCE
    return pieces.marked(
        shape,
        (abs(x + dx / 2) < half + abs(dx) / 2)
        & (abs(y + dy / 2) < half + abs(dy) / 2)
        & (abs(x * dy - y * dx) < half * (abs(dx) + abs(dy))),
    )


def _fences(shape: tuple[int, ...], walls: Sequence[WallPiece]) -> Mask:
    """By facing, where a thin wall lies between a square's centre and its neighbour's."""
    fenced = np.zeros((8, *shape), bool)
    pieces = _Pieces(walls, 1)
    x, y, dx, dy = pieces.x, pieces.y, pieces.dx, pieces.dy
    for facing in (Facing.NE, Facing.E, Facing.SE, Facing.S):
        sx, sy = facing.step
        skew = sx * dy - sy * dx
        # A wall that runs along the step does not cross it, and nothing compares true with NaN.
        skew[abs(skew) <= TOLERANCE] = np.nan
        along_step, along_wall = (x * dy - y * dx) / skew, (x * sy - y * sx) / skew
        meets = np.maximum(abs(along_step - 0.5), abs(along_wall - 0.5)) <= 0.5 + TOLERANCE
        fenced[facing] = pieces.marked(shape, meets)
        fenced[facing.turned(180)] = _shift(fenced[facing], -sx, -sy)
    for facing in FACINGS[1::2]:
        for first, second in ((-45, 45), (45, -45)):
            half = facing.turned(first)
            fenced[facing] |= fenced[half] | _shift(fenced[facing.turned(second)], *half.step)
    return fenced
