"""Walls as geometry: clipping lines to a map, and working on many straight pieces at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.rules.space.board import Door
from game.rules.space.grid import Point

Line = tuple[Point, ...]
Pieces = NDArray[np.complex128]
"""Straight pieces, by [piece, end]. A point is x + yj, so that to divide by a direction is to turn."""

JOINED = 0.06
"""Ends within so many squares of each other were meant to meet."""
CROWD = 200
"""Where a change would touch more pieces than this, the walls stay as they were drawn."""

_PLACES = 3
_STRAIGHT = 0.002
"""A bend of no more than so many squares comes of rounding."""


def clipped(line: Iterable[Point], width: int, height: int) -> Iterator[Line]:
    """The parts of a line that are on a map of that size, without pieces of no length."""
    pieces = (_clipped_piece(start, end, (width, height)) for start, end in pairwise(line))
    return _joined(piece for piece in pieces if piece)


def clipped_doors(doors: Iterable[Door], width: int, height: int) -> tuple[Door, ...]:
    return tuple(
        Door(start, end, door.closed)
        for door in doors
        for start, end in clipped((door.start, door.end), width, height)
    )


def spread(pieces: Iterable[tuple[Point, Point]]) -> float:
    """The squares in their bounding boxes, of which a map may have only so many."""
    return sum((abs(x1 - x0) + 1) * (abs(y1 - y0) + 1) for (x0, y0), (x1, y1) in pieces)


def as_pieces(lines: Iterable[Line]) -> Pieces:
    ends = [(complex(*a), complex(*b)) for line in lines for a, b in pairwise(line) if a != b]
    return np.array(ends, complex).reshape(-1, 2)


def as_lines(pieces: Pieces) -> tuple[Line, ...]:
    return tuple(_joined(((a.real, a.imag), (b.real, b.imag)) for a, b in pieces.tolist()))


def as_point(point: complex) -> Point:
    return round(point.real, _PLACES) + 0.0, round(point.imag, _PLACES) + 0.0


def near(pieces: Pieces, start: complex, end: complex, margin: float) -> NDArray[np.intp]:
    """The numbers of the pieces that may come within a margin of a line. It errs towards more."""
    west, east = sorted((start.real, end.real))
    north, south = sorted((start.imag, end.imag))
    x0, x1 = pieces.real.T
    found = np.flatnonzero((np.maximum(x0, x1) >= west - margin) & (np.minimum(x0, x1) <= east + margin))
    y0, y1 = pieces[found].imag.T
    return found.compress((np.maximum(y0, y1) >= north - margin) & (np.minimum(y0, y1) <= south + margin))


def shares_within(
    pieces: Pieces, low: complex, high: complex
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How far along each piece it enters a box, and leaves. One that misses it leaves before it enters."""
    starts, runs = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
    first, last = np.zeros(len(pieces)), np.ones(len(pieces))
    for start, run, least, most in (
        (starts.real, runs.real, low.real, high.real),
        (starts.imag, runs.imag, low.imag, high.imag),
    ):
        never_zero = np.where(run == 0, 1e-30, run)
        one, other = (least - start) / never_zero, (most - start) / never_zero
        first, last = np.maximum(first, np.minimum(one, other)), np.minimum(last, np.maximum(one, other))
    return first, last


def redrawn(pieces: Pieces, paths: Mapping[int, Iterable[Sequence[complex]]]) -> Pieces:
    """With the pieces of those numbers replaced, each by any number of paths."""
    parts, kept_from = [], 0
    for number in sorted(paths):
        lines = (tuple(map(as_point, _straightened(path))) for path in paths[number])
        parts += [pieces[kept_from:number], as_pieces(lines)]
        kept_from = number + 1
    return np.concatenate([*parts, pieces[kept_from:]]) if parts else pieces


def _straightened(path: Sequence[complex]) -> list[complex]:
    """Without the points at which it does not bend."""
    kept = [path[0]]
    for point, following in pairwise(path[1:]):
        chord, offset = following - kept[-1], point - kept[-1]
        if abs((offset * chord.conjugate()).imag) > _STRAIGHT * abs(chord):
            kept.append(point)
    return [*kept, path[-1]]


def _joined(pieces: Iterable[tuple[Point, Point]]) -> Iterator[Line]:
    """Each run of pieces that go on from one another, as a line."""
    run: list[Point] = []
    for start, end in pieces:
        if start == end:
            continue
        if run and run[-1] != start:
            yield tuple(run)
            run = []
        run += (end,) if run else (start, end)
    if run:
        yield tuple(run)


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
        return as_point(complex(x, y))

    return (at(first), at(last)) if first < last else None
