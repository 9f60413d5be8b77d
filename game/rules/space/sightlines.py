"""Straight lines against walls and boxes. A line that only grazes is clear."""

from collections.abc import Iterable, Sequence
from math import hypot, pi

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.rules.space.grid import Box, Point

WallPiece = tuple[float, float, float, float]
"""A straight piece of wall: x0, y0, x1, y1."""

TOLERANCE = 1e-9
_MARGIN = 1e-6
"""Within this of touching a wall, a line is too close to call in bulk."""


class WallIndex:
    """Many segments, from which the few near a line of sight are picked at once."""

    def __init__(self, segments: ArrayLike) -> None:
        ends = np.array(segments, float).reshape(-1, 4)
        # The longest come first, being the likeliest to settle a line of sight.
        self._ends = ends[np.argsort(-abs(ends[:, 2:] - ends[:, :2]).sum(axis=1), kind="stable")]
        x0, y0, x1, y1 = self._ends.T
        self._bounds = np.minimum(x0, x1), np.maximum(x0, x1), np.minimum(y0, y1), np.maximum(y0, y1)

    def between(self, a: Box, b: Box) -> list[WallPiece]:
        """The segments that come near the straight corridor between two boxes. It errs towards more."""
        if not len(self._ends):
            return []
        west, east, north, south = self._bounds
        x, y, width, height = a.joined(b)
        meets = (east >= x) & (west <= x + width) & (south >= y) & (north <= y + height)
        boxed = self._ends.take(meets.nonzero()[0], axis=0).tolist()
        if not boxed:
            return []
        (ax, ay), (bx, by) = a.centre, b.centre
        dx, dy = bx - ax, by - ay
        # Half a square to spare, since a diagonal stands for its whole square.
        half_width = (max(a.width, a.height, b.width, b.height) + 1) / 2 * (abs(dx) + abs(dy))
        near = []
        for x0, y0, x1, y1 in boxed:
            side0, side1 = dx * (y0 - ay) - dy * (x0 - ax), dx * (y1 - ay) - dy * (x1 - ax)
            if (side0 >= -half_width or side1 >= -half_width) and (
                side0 <= half_width or side1 <= half_width
            ):
                near.append((x0, y0, x1, y1))
        return near


def is_walled(start: Point, end: Point, walls: Iterable[WallPiece]) -> bool:
    """Whether a line crosses a wall, or passes through a seam or joint of two."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    length = dx * dx + dy * dy
    if length < TOLERANCE:
        return False
    touches: list[tuple[float, float, int]] = []
    for x0, y0, x1, y1 in walls:
        side0 = dx * (y0 - y) - dy * (x0 - x)
        side1 = dx * (y1 - y) - dy * (x1 - x)
        if (side0 > TOLERANCE and side1 > TOLERANCE) or (side0 < -TOLERANCE and side1 < -TOLERANCE):
            continue
        along0 = (dx * (x0 - x) + dy * (y0 - y)) / length
        along1 = (dx * (x1 - x) + dy * (y1 - y)) / length
        on0, on1 = abs(side0) <= TOLERANCE, abs(side1) <= TOLERANCE
        if on0 and on1:
            touches.append((min(along0, along1), max(along0, along1), 0))
        elif on0 or on1:
            along, side = (along0, side1) if on0 else (along1, side0)
            if 0 < along < 1:
                touches.append((along, along, 1 if side > 0 else -1))
        elif 0 < along0 + (along1 - along0) * side0 / (side0 - side1) < 1:
            return True
    return len(touches) > 1 and _is_pinched(touches)


def are_walled(start: Point, ends: NDArray[np.float64], walls: Sequence[WallPiece]) -> NDArray[np.bool_]:
    """`is_walled` for many lines from a point that is on no wall. Each meets only those on its bearing."""
    dx, dy = (ends - start).T
    x0, y0, x1, y1 = (np.array(walls, float) - (*start, *start)).T
    line, wall = _on_bearings(np.arctan2(dy, dx), np.arctan2(y0, x0), np.arctan2(y1, x1))
    side0, side1 = dx[line] * y0[wall] - dy[line] * x0[wall], dx[line] * y1[wall] - dy[line] * x1[wall]
    # A line crosses a wall at the share `near / far` of its length.
    near, far = abs(x0 * y1 - y0 * x1)[wall], abs(side1 - side0)
    close = np.minimum(np.minimum(abs(side0), abs(side1)), np.minimum(near, abs(far - near))) < _MARGIN
    walled = np.zeros(len(ends), bool)
    walled[line[~close & (side0 * side1 < 0) & (near < far)]] = True
    for number in set(line[close & ~walled[line]].tolist()):
        x, y = ends[number].tolist()
        walled[number] = is_walled(start, (x, y), walls)
    return walled


def _on_bearings(
    bearings: NDArray[np.float64], one: NDArray[np.float64], other: NDArray[np.float64]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each bearing with each arc that holds it, as two arrays of their numbers. Arcs go the short way."""
    order = np.argsort(bearings)
    thrice = np.concatenate([bearings[order] + turn for turn in (-2 * pi, 0, 2 * pi)])
    other = one + (other - one + pi) % (2 * pi) - pi
    first = np.searchsorted(thrice, np.minimum(one, other) - _MARGIN)
    counts = np.searchsorted(thrice, np.maximum(one, other) + _MARGIN) - first
    places = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
    return order[places % len(order)], np.repeat(np.arange(len(counts)), counts)


def _is_pinched(touches: list[tuple[float, float, int]]) -> bool:
    """Whether walls that join one another along the line leave it on both its sides."""
    reach = float("-inf")
    sides: set[int] = set()
    for first, last, side in sorted(touches):
        if first > reach + TOLERANCE:
            sides.clear()
        reach = max(reach, last)
        sides.add(side)
        if 1 in sides and -1 in sides:
            return True
    return False


def touching(box: Box, walls: Iterable[WallPiece]) -> list[WallPiece]:
    """The walls that may touch a box. It errs towards more."""
    x, y, width, height = box
    west, east, north, south = x - TOLERANCE, x + width + TOLERANCE, y - TOLERANCE, y + height + TOLERANCE
    return [
        (x0, y0, x1, y1)
        for x0, y0, x1, y1 in walls
        if (x0 >= west or x1 >= west) and (x0 <= east or x1 <= east)
        if (y0 >= north or y1 >= north) and (y0 <= south or y1 <= south)
    ]


def lies_on(point: Point, walls: Iterable[WallPiece], within: float = TOLERANCE) -> bool:
    """Whether a point is on a wall, or within so many squares of one."""
    west, east, north, south = point[0] - within, point[0] + within, point[1] - within, point[1] + within
    for x0, y0, x1, y1 in walls:
        if (x0 < west and x1 < west) or (x0 > east and x1 > east):
            continue
        if (y0 < north and y1 < north) or (y0 > south and y1 > south):
            continue
        dx, dy, x, y = x1 - x0, y1 - y0, point[0] - x0, point[1] - y0
        along = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy)))
        if hypot(x - along * dx, y - along * dy) <= within:
            return True
    return False


def between(start: Point, end: Point, share: float) -> Point:
    """The point at that share of the way along a line."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def first_met(start: Point, end: Point, walls: Sequence[WallPiece]) -> tuple[float, WallPiece]:
    """The share of its length at which a line first touches a wall, and that wall. With none it is 1."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    met = []
    for wall in walls:
        x, y, run_x, run_y = wall[0] - start[0], wall[1] - start[1], wall[2] - wall[0], wall[3] - wall[1]
        if abs(skew := dx * run_y - dy * run_x) > TOLERANCE:
            share, along_wall = (x * run_y - y * run_x) / skew, (x * dy - y * dx) / skew
            if 0 < share <= 1 and -_MARGIN <= along_wall <= 1 + _MARGIN:
                met.append((share, wall))
    return min(met, default=(1.0, walls[0]))


def nearest_within(point: Point, wall: WallPiece, box: Box) -> Point:
    """The nearest point of that part of a wall which is in a box."""
    start, end = wall[:2], wall[2:]
    first, last = 0.0, 1.0
    for a, b, low, size in zip(start, end, box[:2], box[2:], strict=True):
        if a != b:
            enters, leaves = sorted(((low - a) / (b - a), (low + size - a) / (b - a)))
            first, last = max(first, enters), min(last, leaves)
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy)
    return between(start, end, min(last, max(first, share)))


def passes_through(start: Point, end: Point, box: Box) -> bool:
    """Whether a line runs through the inside of a box, by the separating-axis test."""
    (x0, y0), (x1, y1) = start, end
    x, y, width, height = box
    if (x0 <= x and x1 <= x) or (x0 >= x + width and x1 >= x + width):
        return False
    if (y0 <= y and y1 <= y) or (y0 >= y + height and y1 >= y + height):
        return False
    dx, dy = x1 - x0, y1 - y0
    offset = dx * (y + height / 2 - y0) - dy * (x + width / 2 - x0)
    return abs(offset) < (abs(dx) * height + abs(dy) * width) / 2 - TOLERANCE
