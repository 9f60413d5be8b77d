"""Widening doorways that are off the grid, so that one N squares wide admits an N×N footprint.

The map round a doorway is stretched along it like rubber, and the wall beyond each jamb is squeezed to
make room. What was joined stays joined, so a closed door still seals its wall and no other way opens.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game import limits
from game.files.boards.openings import Doorway, doorways, gaps
from game.rules.space.board import Board, Door
from game.rules.space.footing import WALL_ALLOWANCE
from game.rules.space.outlines import (
    CROWD,
    JOINED,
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

_SPARE = 0.1
"""Squares by which a jamb is moved farther than it must be, for what stands a little proud of it."""
_SQUEEZED = 0.05
"""Squares into which the wall that a jamb passes over is squeezed. A thin post is moved, and never lost."""
_ENDLESS = 1e6


class _FloorPlan(NamedTuple):
    walls: Pieces
    openings: Pieces
    """The doors, and then the plain gaps."""

    def jambs(self, doorway: Doorway, turn: complex) -> list[complex]:
        """Where they now are once turned, the western first."""
        return sorted((self.openings.item(jamb) * turn for jamb in doorway.jambs), key=lambda at: at.real)


class _Passage(NamedTuple):
    """A footprint's straight way through a doorway. Its points are turned so that it runs north-south."""

    turn: complex
    """What a point of the map is multiplied by."""
    span: int
    west: float
    east: float
    """No wall may lie between these two."""


class _Stretch(NamedTuple):
    """Slides the points of a band of the map along a doorway. Points are turned as its lane's are."""

    turn: complex
    jamb: complex
    slope: float
    old: list[float]
    new: list[float]
    """Where each x in `old` goes. Those between go in proportion, and those outside stay."""
    band: tuple[float, float] = (-_ENDLESS, _ENDLESS)
    """From how far north of the doorway's line to how far south."""

    @property
    def harm(self) -> float:
        """About how much wall it moves, times how far."""
        return (1 + self.band[1] - self.band[0]) * float(np.abs(np.subtract(self.new, self.old)).sum())

    def levelled(self, points: Pieces) -> Pieces:
        """Turned, and with y counted from the doorway's line."""
        turned = points * self.turn
        return turned - 1j * (self.jamb.imag + self.slope * (turned.real - self.jamb.real))

    def held(self, pieces: Pieces) -> tuple[NDArray[np.intp], Pieces]:
        """The numbers of the pieces that reach into the band, and the part of each in it, levelled."""
        x0, x1 = (pieces * self.turn).real.T
        numbers = np.flatnonzero((np.maximum(x0, x1) > self.old[0]) & (np.minimum(x0, x1) < self.old[-1]))
        level = self.levelled(pieces[numbers])
        corners = complex(self.old[0], self.band[0]), complex(self.old[-1], self.band[1])
        shares = np.column_stack(shares_within(level, *corners))
        inside = shares[:, 0] < shares[:, 1]
        return numbers[inside], (level[:, :1] + (level[:, 1:] - level[:, :1]) * shares)[inside]

    def moved(self, points: Pieces) -> Pieces:
        level = self.levelled(points)
        slide = np.interp(level.real, self.old, np.subtract(self.new, self.old))
        slide[(level.imag < self.band[0]) | (level.imag > self.band[1])] = 0
        return points + slide * complex(1, self.slope) / self.turn


def with_usable_doorways(board: Board) -> Board:
    """Widen each doorway that its footprint cannot pass, in the way that moves least wall."""
    walls, doors = as_pieces(board.walls), as_pieces((door.start, door.end) for door in board.doors)
    plan = _FloorPlan(walls, np.concatenate([doors, gaps(walls, doors)]))
    size = board.width, board.height
    usable: defaultdict[int, list[Doorway]] = defaultdict(list)
    for doorway in doorways(plan.openings):
        for tried in _tries(plan, doorway, size):
            moved = np.flatnonzero(tried.openings != plan.openings).tolist()
            concerned = (doorway, *{each for jamb in moved for each in usable[jamb]})
            fits = len(tried.walls) + len(doors) <= limits.WALL_PIECES
            if fits and all(_is_right(plan, tried, each, size) for each in concerned):
                plan = tried
                for jamb in doorway.jambs:
                    usable[jamb].append(doorway)
                break
    hung = zip(plan.openings.tolist(), board.doors, strict=False)
    return replace(
        board,
        walls=tuple(part for line in as_lines(plan.walls) for part in clipped(line, *size)),
        doors=clipped_doors((Door(as_point(a), as_point(b), door.closed) for (a, b), door in hung), *size),
    )


def _is_right(before: _FloorPlan, after: _FloorPlan, doorway: Doorway, size: tuple[int, int]) -> bool:
    """Whether a change leaves a doorway open to its footprint, and has not opened it to the next size."""
    if not _admits(after, doorway, size):
        return False
    larger = doorway._replace(span=doorway.span + 1)
    return after is before or not _admits(after, larger, size) or _admits(before, larger, size)


def _admits(plan: _FloorPlan, doorway: Doorway, size: tuple[int, int]) -> bool:
    """Whether its footprint can drive straight through on the grid."""
    for turn in (1, -1j):
        west, east = plan.jambs(doorway, turn)
        lanes = _lanes(turn, west.real, east.real, doorway.span, size)
        if any(_is_clear(plan.walls, lane, west, east) for lane in lanes):
            return True
    return False


def _is_clear(walls: Pieces, lane: _Passage, west: complex, east: complex) -> bool:
    """Whether a lane is between two jambs, and meets no wall until its footprint is wholly past them."""
    if lane.west < west.real or east.real < lane.east:
        return False
    span, inset = lane.span, _inset(lane.span)
    north, south = sorted(np.interp((lane.west, lane.east), (west.real, east.real), (west.imag, east.imag)))
    low = complex(lane.west, floor(north + inset - span) + inset)
    high = complex(lane.east, ceil(south - inset + span) - inset)
    nearby = walls[near(walls, low / lane.turn, high / lane.turn, 0)]
    enters, leaves = shares_within(nearby * lane.turn, low, high)
    return not (enters < leaves).any()


def _inset(span: int) -> float:
    """How far inside a footprint's edge a wall stops it. A creature needs only its square's centre."""
    return WALL_ALLOWANCE + 1e-6 if span > 1 else 0.495


def _lanes(turn: complex, west: float, east: float, span: int, size: tuple[int, int]) -> Iterator[_Passage]:
    """The lanes on the map that overlap neither jamb by as much as a square."""
    inset, side = _inset(span), size[0] if turn == 1 else size[1]
    for column in range(max(floor(west - inset), 0), min(ceil(east + inset), side) - span + 1):
        yield _Passage(turn, span, column + inset, column + span - inset)


def _tries(plan: _FloorPlan, doorway: Doorway, size: tuple[int, int]) -> Iterator[_FloorPlan]:
    """The plan as it is, and then stretched to each lane, the least harmful first."""
    yield plan
    start, end = plan.jambs(doorway, 1)
    turn = 1 if abs((end - start).real) >= abs((end - start).imag) else -1j
    west, east = plan.jambs(doorway, turn)
    # What stands in the way of the doorway as drawn is meant to, so no way is made round it.
    middle, room = (west.real + east.real) / 2, min(doorway.span, east.real - west.real)
    half = max(room / 2 - _inset(doorway.span), 0.001)
    if not _is_clear(plan.walls, _Passage(turn, doorway.span, middle - half, middle + half), west, east):
        return
    lanes = _lanes(turn, west.real, east.real, doorway.span, size)
    narrow = [lane for lane in lanes if lane.west < west.real or east.real < lane.east]
    stretches = [_banded(_stretch(lane, west, east), plan) for lane in narrow]
    for stretch in sorted(stretches, key=lambda each: round(each.harm, 3)):
        numbers, _ = stretch.held(plan.walls)
        if len(numbers) <= CROWD:
            paths = {n: [_stretched(plan.walls[n], stretch)] for n in numbers.tolist()}
            yield _FloorPlan(redrawn(plan.walls, paths), stretch.moved(plan.openings))


def _stretch(lane: _Passage, west: complex, east: complex) -> _Stretch:
    """A jamb that is clear of the lane stays, with whatever is joined to it."""
    middle = (west.real + east.real) / 2
    if lane.west < west.real:
        to = lane.west - _SPARE
        knots = [(to - _SQUEEZED, to - _SQUEEZED), (west.real, to)]
    else:
        knots = [(min(lane.west, middle),) * 2]
    if east.real < lane.east:
        to = lane.east + _SPARE
        knots += [(east.real, to), (to + _SQUEEZED, to + _SQUEEZED)]
    else:
        knots += [(max(lane.east, middle),) * 2]
    slope = (east - west).imag / (east - west).real
    return _Stretch(lane.turn, west, slope, [old for old, _ in knots], [new for _, new in knots])


def _banded(stretch: _Stretch, plan: _FloorPlan) -> _Stretch:
    """Cut down to the shallowest band whose edges no wall crosses, since that wall would be torn."""
    parts = np.concatenate([stretch.held(pieces)[1] for pieces in plan]).imag
    return stretch._replace(band=(-_depth(-parts), _depth(parts)))


def _depth(parts: NDArray[np.float64]) -> float:
    """How far from 0 some ranges lead on upwards without a break."""
    low, high = np.sort(parts, axis=1)[parts.min(axis=1).argsort()].T
    reached = np.maximum.accumulate(np.append(0, high)) + JOINED
    return float(reached[(np.append(low, np.inf) > reached).argmax()]) - JOINED / 2


def _stretched(piece: Pieces, stretch: _Stretch) -> list[complex]:
    """A piece's new path. It bends wherever the stretch changes."""
    (start, end), (x0, x1) = piece.tolist(), (piece * stretch.turn).real.tolist()
    bends = sorted((x - x0) / (x1 - x0) for x in stretch.old if min(x0, x1) < x < max(x0, x1))
    path: list[complex] = stretch.moved(
        np.array([start, *(start + (end - start) * n for n in bends), end])
    ).tolist()
    return path
