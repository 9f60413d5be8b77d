"""The map: terrain, thin walls, doors and zones."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.rules.footing import Footing, Gait, Mask
from game.rules.grid import Box, Point, Size, Square
from game.rules.lines import Segment
from game.rules.terrain import Terrain


@dataclass(frozen=True, slots=True)
class Door:
    """A thin wall while it is closed."""

    start: Point
    end: Point
    closed: bool = True

    @property
    def centre(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2


@dataclass(frozen=True)
class Board:
    """A map. `rows` are equally long strings of `Terrain` letters, north first."""

    rows: tuple[str, ...]
    walls: tuple[tuple[Point, ...], ...] = ()
    doors: tuple[Door, ...] = ()
    zones: dict[str, Box] = field(default_factory=dict)
    name: str = ""
    theme: str = "canyon"

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def terrain(self, square: Square) -> Terrain:
        return Terrain(self.rows[square[1]][square[0]])

    def with_door(self, number: int, closed: bool) -> "Board":
        doors = list(self.doors)
        doors[number] = replace(doors[number], closed=closed)
        return replace(self, doors=tuple(doors))

    def footing(self, size: Size, gait: Gait) -> Footing:
        key = size.span, gait
        if key not in self._footings:
            self._footings[key] = Footing(self.letters, self.thin_walls, *key)
        return self._footings[key]

    def walls_between(self, a: Box, b: Box) -> list[Segment]:
        """Every thin wall and face of a wall square that a line from one box to the other could touch."""
        if not len(self._faces):
            return []
        near: list[list[float]] = self._faces[_in_corridor(self._faces, a, b)].tolist()
        return [(x0, y0, x1, y1) for x0, y0, x1, y1 in near]

    def low_obstacles_between(self, a: Box, b: Box) -> list[Box]:
        """Every low obstacle that a line from one box to the other could touch."""
        if not len(self._low):
            return []
        near = self._low[_in_corridor(self._low, a, b)].tolist()
        return [Box(x, y, 1, 1) for x, y, _, _ in near]

    @cached_property
    def letters(self) -> NDArray[np.uint8]:
        return np.frombuffer("".join(self.rows).encode(), np.uint8).reshape(self.height, self.width)

    @cached_property
    def thin_walls(self) -> list[Segment]:
        lines = [*self.walls, *((door.start, door.end) for door in self.doors if door.closed)]
        return [(*a, *b) for line in lines for a, b in pairwise(line) if a != b]

    @cached_property
    def _footings(self) -> dict[tuple[int, Gait], Footing]:
        return {}

    @cached_property
    def _faces(self) -> NDArray[np.float64]:
        wall = np.pad(self.letters == ord(Terrain.WALL), 1)
        y, x0, x1 = _runs(wall[1:, 1:-1] != wall[:-1, 1:-1])
        x, y0, y1 = _runs((wall[1:-1, 1:] != wall[1:-1, :-1]).T)
        thin = np.array(self.thin_walls, float).reshape(-1, 4)
        return np.vstack([thin, np.column_stack([x0, y, x1, y]), np.column_stack([x, y0, x, y1])])

    @cached_property
    def _low(self) -> NDArray[np.intp]:
        y, x = np.nonzero(self.letters == ord(Terrain.LOW_OBSTACLE))
        return np.column_stack([x, y, x + 1, y + 1])


def _runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, start and stop of each run of True."""
    change = np.diff(np.pad(mask, ((0, 0), (1, 1))).astype(np.int8))
    rows, starts = np.nonzero(change == 1)
    return rows, starts, np.nonzero(change == -1)[1]


def _in_corridor(segments: NDArray[np.float64] | NDArray[np.intp], a: Box, b: Box) -> Mask:
    """Which segments come near the straight corridor between two boxes. It errs towards yes."""
    x0, y0, x1, y1 = segments.T
    (ax, ay), (bx, by) = a.centre, b.centre
    radius = max(a.width, a.height, b.width, b.height) / 2 + 1
    dx, dy = bx - ax, by - ay
    side0, side1 = dx * (y0 - ay) - dy * (x0 - ax), dx * (y1 - ay) - dy * (x1 - ax)
    width = radius * (abs(dx) + abs(dy))
    near: Mask = (
        (np.maximum(x0, x1) >= min(ax, bx) - radius)
        & (np.minimum(x0, x1) <= max(ax, bx) + radius)
        & (np.maximum(y0, y1) >= min(ay, by) - radius)
        & (np.minimum(y0, y1) <= max(ay, by) + radius)
        & (np.maximum(side0, side1) >= -width)
        & (np.minimum(side0, side1) <= width)
    )
    return near
