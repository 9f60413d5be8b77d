"""Hanging doors: two in one place are one, and each replaces any wall that it lies along."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game import limits
from game.rules.space.board import Board, Door
from game.rules.space.outlines import (
    CROWD,
    JOINED,
    Line,
    Pieces,
    as_lines,
    as_pieces,
    as_point,
    clipped,
    clipped_doors,
    near,
    redrawn,
    shares_within,
)

HAIR = 0.2
"""What is within so many squares of a door's line lies along it."""
_LAP = 0.3
"""Doors that overlap by no more than so many squares are leaves side by side."""
_SLACK = 0.0004 + 0.0004j
"""Keeps a doorframe's edge off the rounded points of walls, so that each is plainly in it or out."""


def with_doors_hung(board: Board) -> Board:
    """The walls that are left are joined to the doors, so a closed door seals its wall."""
    size = board.width, board.height
    doors, walls = clipped_doors(_distinct(board.doors), *size), as_pieces(board.walls)
    for door in doors:
        cut = _cut(walls, *_ends(door))
        if len(cut) + len(doors) <= limits.WALL_PIECES:
            walls = cut
    lines = tuple(part for line in as_lines(walls) for part in clipped(line, *size))
    return replace(board, walls=lines, doors=doors)


def walls_round(door: Door, walls: Sequence[Line]) -> tuple[Line, ...]:
    """What is left of some walls once a door has replaced those that it lies along."""
    return as_lines(_cut(as_pieces(walls), *_ends(door)))


def _distinct(doors: Sequence[Door]) -> list[Door]:
    """With twins made one, and the leaves of a double door made to meet."""
    pieces = np.array([_ends(door) for door in doors], complex).reshape(-1, 2)
    kept: dict[int, Door] = {}
    for number, door in enumerate(doors):
        neighbours = [n for n in near(pieces, *_ends(door), _LAP).tolist() if n in kept]
        for other in neighbours:
            if both := _as_one(kept[other], door):
                door = both
                del kept[other]
        for other in neighbours:
            if other in kept:
                door = _meeting(door, kept[other])
        if door.start != door.end:
            kept[number], pieces[number] = door, _ends(door)
    return list(kept.values())


def _as_one(first: Door, second: Door) -> Door | None:
    """The door that covers both, if they are in one place. It is closed if either is."""
    longer, shorter = sorted((first, second), key=_length, reverse=True)
    ends = [_seen_from(longer, end) for end in _ends(shorter)]
    low, high = sorted(end.real for end in ends)
    length = _length(longer)
    overlap = min(high, length) - max(low, 0)
    if max(abs(end.imag) for end in ends) > HAIR + _SLACK.imag or overlap <= min(_LAP, _length(shorter) / 2):
        return None
    start, end = _ends(longer)
    way = (end - start) / length
    covering = as_point(start + way * min(low, 0)), as_point(start + way * max(high, length))
    return Door(*covering, first.closed or second.closed)


def _meeting(door: Door, other: Door) -> Door:
    """With an end that is in another door's frame, and close to an end of it, moved onto that."""
    low, high = _frame(_length(other))

    def met(point: complex) -> complex:
        seen, nearest = _seen_from(other, point), min(_ends(other), key=lambda end: abs(end - point))
        is_in_frame = low.real <= seen.real <= high.real and low.imag <= seen.imag <= high.imag
        return nearest if is_in_frame and abs(nearest - point) <= _LAP + JOINED else point

    start, end = _ends(door)
    return Door(as_point(met(start)), as_point(met(end)), door.closed)


def _cut(walls: Pieces, start: complex, end: complex) -> Pieces:
    """Without what is in a door's frame. Each wall that enters the frame goes on to the door instead."""
    length = abs(end - start)
    way = (end - start) / length
    numbers = near(walls, start, end, HAIR + JOINED)
    enters, leaves = shares_within((walls[numbers] - start) / way, *_frame(length))
    framed = np.flatnonzero(enters < leaves)
    if len(framed) > CROWD:
        return walls

    def to_door(outside: complex, edge: complex) -> list[complex]:
        along = ((edge - start) / way).real
        return [outside, edge, start + way * min(max(along, 0), length)]

    paths: dict[int, list[list[complex]]] = {}
    for number, first, last in zip(
        *(each[framed].tolist() for each in (numbers, enters, leaves)), strict=True
    ):
        a, b = walls[number].tolist()
        paths[number] = []
        if first > 0:
            paths[number].append(to_door(a, a + (b - a) * first))
        if last < 1:
            paths[number].append(to_door(b, a + (b - a) * last)[::-1])
    return redrawn(walls, paths)


def _frame(length: float) -> tuple[complex, complex]:
    """Two corners of the box round a door, as `_seen_from` it."""
    margin = complex(JOINED, HAIR) + _SLACK
    return -margin, length + margin


def _seen_from(door: Door, point: complex) -> complex:
    """The squares along a door from its start, and aside from it."""
    start, end = _ends(door)
    return (point - start) / (end - start) * abs(end - start)


def _ends(door: Door) -> tuple[complex, complex]:
    return complex(*door.start), complex(*door.end)


def _length(door: Door) -> float:
    start, end = _ends(door)
    return abs(end - start)
