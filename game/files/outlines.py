"""Fitting other programs' walls to a map: clipping them, and making sure that doorways can be used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from math import dist, floor

import numpy as np

from game.rules.board import Board, Door
from game.rules.footing import Footing, Gait, Going
from game.rules.grid import Box, Facing, Point, Size, Square
from game.rules.lines import SegmentIndex, is_walled
from game.rules.terrain import Terrain

Line = tuple[Point, ...]

_PLACES = 3
_JOINED = 0.06
"""A wall's end within so many squares of a door's is its jamb."""
_WIDENINGS = sorted(product((0, 0.1, 0.3, 0.55), repeat=2), key=sum)[1:]
_AROUND = 2


def clipped(line: Iterable[Point], width: int, height: int) -> Iterator[Line]:
    """The parts of a line that are on a map of that size, without pieces of no length."""
    run: list[Point] = []
    for start, end in pairwise(line):
        piece = _clipped_piece(start, end, (width, height))
        if piece is None or piece[0] == piece[1]:
            continue
        if run and run[-1] != piece[0]:
            yield tuple(run)
            run = []
        run += piece[1:] if run else piece
    if run:
        yield tuple(run)


def clipped_doors(doors: Iterable[Door], width: int, height: int) -> tuple[Door, ...]:
    return tuple(
        Door(start, end, door.closed)
        for door in doors
        for start, end in clipped((door.start, door.end), width, height)
    )


def with_usable_doorways(board: Board) -> Board:
    """Widen each doorway through which no step leads, by as little as will do.

    A creature steps from one square's centre to the next, so a narrow doorway off the grid may let
    none through. A door's jambs move with its ends, so it still seals its wall when closed.
    """
    opened = replace(board, doors=())
    footing = opened.footing(Size.MEDIUM, Gait.FEET)
    useless = [door for door in board.doors if not _lets_through(footing, door)]
    if not useless:
        return board
    index = SegmentIndex(opened.thin_walls)
    moves: defaultdict[Square, list[tuple[Point, Point]]] = defaultdict(list)
    for old, new in (move for door in useless for move in _widening(board, index, door)):
        for square in Box.around((round(old[0]), round(old[1]))).squares():
            moves[square].append((old, new))

    def moved(point: Point) -> Point:
        near = moves.get((floor(point[0]), floor(point[1])), ())
        return next((new for old, new in near if dist(old, point) <= _JOINED), point)

    size = board.width, board.height
    walls = tuple(part for wall in board.walls for part in clipped(map(moved, wall), *size))
    doors = (Door(moved(door.start), moved(door.end), door.closed) for door in board.doors)
    return replace(board, walls=walls, doors=clipped_doors(doors, *size))


def crossings(door: Door) -> Iterator[tuple[Square, Facing]]:
    """The steps east and south that cross a door, or leave a square's centre that it runs through."""
    (x0, y0), (x1, y1) = door.start, door.end
    count = floor(2 * dist(door.start, door.end)) + 1
    along = ((x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count) for n in range(count + 1))
    near = {(floor(x) + dx, floor(y) + dy) for x, y in along for dx in (-1, 0) for dy in (-1, 0)}
    for (x, y), facing in product(sorted(near), (Facing.E, Facing.S)):
        dx, dy = facing.step
        start, end = (x + 0.5 - dx / 1000, y + 0.5 - dy / 1000), (x + 0.5 + dx, y + 0.5 + dy)
        if is_walled(start, end, [(x0, y0, x1, y1)]):
            yield (x, y), facing


def _lets_through(footing: Footing, door: Door) -> bool:
    return any(footing.stands(at) and footing.step(at, way) < Going.SOLID for at, way in crossings(door))


def _widening(board: Board, walls: SegmentIndex, door: Door) -> list[tuple[Point, Point]]:
    """Where a door's ends should go. Each try is put to the rules, on a patch of the map round the door."""
    (x0, y0), (x1, y1) = door.start, door.end
    length = dist(door.start, door.end)
    if length > _AROUND:
        return []
    left, top = max(0, floor(min(x0, x1)) - _AROUND), max(0, floor(min(y0, y1)) - _AROUND)
    side = 3 * _AROUND + 1
    patch = Box(left, top, min(side, board.width - left), min(side, board.height - top))
    bare = Footing.over(np.full((patch.height, patch.width), ord(Terrain.GROUND), np.uint8), 1, Gait.FEET)
    near = walls.between(patch, patch)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    for back, on in _WIDENINGS:
        start, end = (x0 - dx * back, y0 - dy * back), (x1 + dx * on, y1 + dy * on)
        ends = [(old, new) for old, new in ((door.start, start), (door.end, end)) if old != new]
        pieces = np.array(near).reshape(-1, 2)
        for old, new in ends:
            pieces[np.hypot(*(pieces - old).T) <= _JOINED] = new
        footing = bare.walled((pieces - (left, top)).reshape(-1, 4).tolist())
        if _lets_through(footing, Door((start[0] - left, start[1] - top), (end[0] - left, end[1] - top))):
            return ends
    return []


def _clipped_piece(start: Point, end: Point, size: tuple[int, int]) -> tuple[Point, Point] | None:
    first, last = 0.0, 1.0
    for a, b, most in zip(start, end, size, strict=True):
        if a != b:
            enters, leaves = sorted((-a / (b - a), (most - a) / (b - a)))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= a <= most:
            return None

    def at(share: float) -> Point:
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        return round(x, _PLACES) + 0.0, round(y, _PLACES) + 0.0

    return (at(first), at(last)) if first < last else None
