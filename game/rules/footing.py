"""Where a footprint can stand and what each step meets, as arrays by size and facing."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from game.rules.grid import FACINGS, Facing, Square
from game.rules.lines import TOLERANCE, Segment
from game.rules.terrain import LOOSE, WET, Terrain

Mask = NDArray[np.bool_]

WALL_ALLOWANCE = 0.15
"""How far inside a footprint's edge a thin wall may lie, in squares."""


class Gait(Enum):
    WHEELS = auto()
    TREADS = auto()
    FEET = auto()


class Going(IntEnum):
    """What a step meets. For the two that can be taken, the value multiplies the step's cost."""

    CLEAR = 1
    DIFFICULT = 2
    SOLID = 3
    CHASM = 4
    EDGE = 5


_GOINGS: tuple[Going, ...] = (Going.EDGE, *Going)
_DIFFICULT = {Gait.WHEELS: LOOSE | WET, Gait.TREADS: WET, Gait.FEET: LOOSE | WET | {Terrain.LOW_OBSTACLE}}


class Footing:
    """The board as one size of mover finds it. Arrays are indexed [y, x] by north-west square."""

    def __init__(self, letters: NDArray[np.uint8], walls: Sequence[Segment], span: int, gait: Gait) -> None:
        def mask(terrains: frozenset[Terrain] | set[Terrain]) -> Mask:
            return np.isin(letters, [ord(terrain) for terrain in terrains])

        self.height, self.width = letters.shape
        block = [(x, y) for y in range(span) for x in range(span)]
        solids = {Terrain.WALL} if gait is Gait.FEET else {Terrain.WALL, Terrain.LOW_OBSTACLE}
        solid = _any(mask(solids), block)
        if span > 1:
            solid |= _straddling(letters.shape, walls, span)
        chasm = _any(mask({Terrain.CHASM}), block)
        inside = _shift(np.ones(letters.shape, bool), span - 1, span - 1)
        difficult = mask(_DIFFICULT[gait])
        fenced = _fences(letters.shape, walls) if span == 1 and walls else None

        self.standable: Mask = inside & ~solid & ~chasm
        self.steps: NDArray[np.uint8] = np.full((8, *letters.shape), Going.CLEAR, np.uint8)
        for facing in FACINGS:
            dx, dy = facing.step
            newly = {(x + dx, y + dy) for x, y in block} - set(block)
            blocked = _any(solid, list({(dx, dy), (dx, 0), (0, dy)} - {(0, 0)}))
            if fenced is not None:
                blocked |= fenced[facing]
            going = self.steps[facing]
            going[_any(difficult, list(newly))] = Going.DIFFICULT
            going[blocked] = Going.SOLID
            going[_shift(chasm, dx, dy)] = Going.CHASM
            going[~_shift(inside, dx, dy)] = Going.EDGE
        # Indexing bytes is several times faster than indexing an array.
        self._flat = [going.tobytes() for going in self.steps]

    def step(self, at: Square, facing: Facing) -> Going:
        """What a step from a square on the map meets."""
        return _GOINGS[self._flat[facing][at[1] * self.width + at[0]]]

    def stands(self, at: Square) -> bool:
        x, y = at
        return 0 <= x < self.width and 0 <= y < self.height and bool(self.standable[y, x])


def _shift(mask: Mask, dx: int, dy: int) -> Mask:
    """For each square, the mask's value at that offset from it. Off the map is False."""
    reach = max(abs(dx), abs(dy))
    height, width = mask.shape
    return np.pad(mask, reach)[reach + dy : reach + dy + height, reach + dx : reach + dx + width]


def _any(mask: Mask, offsets: Sequence[Square]) -> Mask:
    found = np.zeros(mask.shape, bool)
    for dx, dy in offsets:
        found |= _shift(mask, dx, dy)
    return found


def _near(
    shape: tuple[int, ...], wall: Segment, margin: int
) -> tuple[tuple[slice, slice], NDArray[np.float64], NDArray[np.float64]]:
    """The window of squares near a wall, with their x and y ready to broadcast."""
    x0, y0, x1, y1 = wall
    xs = slice(max(0, int(min(x0, x1)) - margin), max(0, min(shape[1], int(max(x0, x1)) + 2)))
    ys = slice(max(0, int(min(y0, y1)) - margin), max(0, min(shape[0], int(max(y0, y1)) + 2)))
    return (
        (ys, xs),
        np.arange(xs.start, xs.stop, dtype=float)[None, :],
        np.arange(ys.start, ys.stop, dtype=float)[:, None],
    )


def _straddling(shape: tuple[int, ...], walls: Sequence[Segment], span: int) -> Mask:
    """Where a thin wall runs through a footprint, by the separating-axis test."""
    found = np.zeros(shape, bool)
    half = span / 2 - WALL_ALLOWANCE - TOLERANCE
    for wall in walls:
        x0, y0, x1, y1 = wall
        window, xs, ys = _near(shape, wall, span)
        dx, dy = x1 - x0, y1 - y0
        across, down = xs + (span - x0 - x1) / 2, ys + (span - y0 - y1) / 2
        found[window] |= (
            (abs(across) < half + abs(dx) / 2)
            & (abs(down) < half + abs(dy) / 2)
            & (abs(across * dy - down * dx) < half * (abs(dx) + abs(dy)))
        )
    return found


def _fences(shape: tuple[int, ...], walls: Sequence[Segment]) -> Mask:
    """By facing, where a thin wall lies between a square's centre and its neighbour's."""
    fenced = np.zeros((8, *shape), bool)
    eastern = (Facing.NE, Facing.E, Facing.SE, Facing.S)
    for wall in walls:
        x0, y0, x1, y1 = wall
        window, xs, ys = _near(shape, wall, 2)
        dx, dy = x1 - x0, y1 - y0
        across, down = x0 - xs - 0.5, y0 - ys - 0.5
        for facing in eastern:
            sx, sy = facing.step
            skew = sx * dy - sy * dx
            if abs(skew) > TOLERANCE:
                along_step = (across * dy - down * dx) / skew
                along_wall = (across * sy - down * sx) / skew
                meets = np.maximum(abs(along_step - 0.5), abs(along_wall - 0.5)) <= 0.5 + TOLERANCE
                fenced[facing][window] |= meets
    for facing in eastern:
        dx, dy = facing.step
        fenced[facing.turned(180)] = _shift(fenced[facing], -dx, -dy)
    for facing in FACINGS[1::2]:
        for first, second in ((-45, 45), (45, -45)):
            half = facing.turned(first)
            fenced[facing] |= fenced[half] | _shift(fenced[facing.turned(second)], *half.step)
    return fenced
