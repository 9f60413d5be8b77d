"""Squares, facings, sizes and distance."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, StrEnum
from functools import lru_cache
from itertools import groupby
from math import atan2, pi
from typing import NamedTuple

SQUARE_FEET = 5

Square = tuple[int, int]
"""x runs east and y south. A grid corner has the numbers of the square to its south-east."""

Point = tuple[float, float]


class Facing(IntEnum):
    """Eighths of a circle clockwise from north, so a d8 reads as `Facing(face - 1)`."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7

    @staticmethod
    def towards(start: Point, end: Point) -> "Facing":
        """The one that points most nearly from one place to another."""
        return FACINGS[round(atan2(end[0] - start[0], start[1] - end[1]) * 4 / pi) % 8]

    @property
    def step(self) -> Square:
        return STEPS[self]

    @property
    def degrees(self) -> int:
        return self * 45

    @property
    def is_diagonal(self) -> bool:
        return self % 2 == 1

    def turned(self, degrees: int) -> "Facing":
        """The facing after a turn. Positive degrees turn right."""
        return FACINGS[(self + degrees // 45) % 8]

    def degrees_to(self, other: "Facing") -> int:
        """The shortest turn to another facing, from -135 to 180."""
        return ((other - self + 3) % 8 - 3) * 45


FACINGS = tuple(Facing)
STEPS: tuple[Square, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Size(IntEnum):
    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    HUGE = 4
    GARGANTUAN = 5

    @property
    def span(self) -> int:
        """Squares along a side of the footprint."""
        return _SPANS[self]


_SPANS = (1, 1, 1, 2, 3, 4)


class Diagonals(StrEnum):
    EVEN = "5-5-5"
    ALTERNATING = "5-10-5"

    def stride(self, facing: Facing, odd: bool) -> tuple[int, bool]:
        """A step's length in feet, and whether the next diagonal is the long one."""
        if facing % 2 and self is _ALTERNATING:
            return (2 * SQUARE_FEET if odd else SQUARE_FEET), not odd
        return SQUARE_FEET, odd


# Looking up an enum's member is slow, and every distance asks for this one.
_ALTERNATING = Diagonals.ALTERNATING


class Box(NamedTuple):
    """A rectangle of squares: a footprint or a zone."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, corner: Square) -> "Box":
        """The four squares that meet at a grid corner."""
        return cls(corner[0] - 1, corner[1] - 1, 2, 2)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def squares(self) -> Iterator[Square]:
        """Row by row from the north-west."""
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y

    def corners(self) -> tuple[Square, Square, Square, Square]:
        """Its four grid corners: north-west, north-east, south-west and south-east."""
        x, y, width, height = self
        return (x, y), (x + width, y), (x, y + height), (x + width, y + height)

    def holds(self, square: Square) -> bool:
        x, y, width, height = self
        return 0 <= square[0] - x < width and 0 <= square[1] - y < height

    def gap(self, other: "Box") -> Square:
        """Steps east-west and north-south between the nearest squares; (0, 0) is an overlap."""
        x, y, width, height = self
        ox, oy, other_width, other_height = other
        across = x - ox - other_width + 1 if x > ox else ox - x - width + 1
        down = y - oy - other_height + 1 if y > oy else oy - y - height + 1
        return across if across > 0 else 0, down if down > 0 else 0

    def steps_to(self, other: "Box") -> int:
        """Steps between the nearest squares, diagonals allowed; 1 is adjacent."""
        return _steps_between(self, other)

    def overlaps(self, other: "Box") -> bool:
        """Whether they share a square. To touch is not enough."""
        x, y, width, height = self
        ox, oy, other_width, other_height = other
        return x < ox + other_width and ox < x + width and y < oy + other_height and oy < y + height

    def joined(self, other: "Box") -> "Box":
        """The least box that holds both."""
        x, y, width, height = self
        ox, oy, other_width, other_height = other
        west, north = min(x, ox), min(y, oy)
        east, south = max(x + width, ox + other_width), max(y + height, oy + other_height)
        return Box(west, north, east - west, south - north)

    def encloses(self, other: "Box") -> bool:
        return self.joined(other) == self

    def grown(self, squares: int) -> "Box":
        """By so many on every side."""
        x, y, width, height = self
        return Box(x - squares, y - squares, width + 2 * squares, height + 2 * squares)

    def approaches(self, span: int) -> "Box":
        """Every north-west square from which a footprint of that span overlaps this box."""
        return Box(self.x - span + 1, self.y - span + 1, self.width + span - 1, self.height + span - 1)


@lru_cache(maxsize=1 << 12)
def _steps_between(a: Box, b: Box) -> int:
    return max(a.gap(b))


def boxes_of(squares: Iterable[Square]) -> tuple[Box, ...]:
    """Some squares as rectangles."""
    runs = []
    in_rows = sorted({(y, x) for x, y in squares})
    for _, run in groupby(enumerate(in_rows), key=lambda each: (each[1][0], each[1][1] - each[0])):
        (_, (y, x)), *rest = run
        runs.append((x, y, 1 + len(rest)))
    return stacked(runs)


def stacked(runs: Iterable[tuple[int, int, int]]) -> tuple[Box, ...]:
    """Runs along rows, each an x, a y and a width, joined to equal runs above them. They come north first."""
    boxes: list[Box] = []
    open_ends: dict[tuple[int, int, int], int] = {}
    for x, y, width in runs:
        number = open_ends.pop((x, y, width), len(boxes))
        if number == len(boxes):
            boxes.append(Box(x, y, width, 0))
        boxes[number] = boxes[number]._replace(height=boxes[number].height + 1)
        open_ends[x, y + 1, width] = number
    return tuple(boxes)


@lru_cache(maxsize=1 << 12)
def footprint(at: Square, size: Size) -> Box:
    """The squares that something of that size takes, from its north-west one."""
    span = _SPANS[size]
    return Box(at[0], at[1], span, span)


@lru_cache(maxsize=1 << 10)
def overlapping(box: Box, span: int) -> frozenset[Square]:
    """The squares of `Box.approaches`, for a box no larger than a unit."""
    return frozenset(box.approaches(span).squares())


@lru_cache(maxsize=1 << 12)
def distance(a: Box, b: Box, diagonals: Diagonals) -> int:
    """Feet between nearest squares. Adjacent is 5 ft, and nothing is nearer."""
    across, down = a.gap(b)
    steps, slanting = (across, down) if across > down else (down, across)
    if diagonals is _ALTERNATING:
        steps += slanting // 2
    return (steps or 1) * SQUARE_FEET
