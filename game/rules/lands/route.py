"""The plan of a road from west to east: straight legs in the eight facings, and forks that rejoin it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np

from game.rules.lands.luck import Luck
from game.rules.space.board import Board
from game.rules.space.grid import FACINGS, SQUARE_FEET, Facing, Point, Square
from game.rules.space.terrain import Terrain

_ONWARD = (Facing.N, Facing.NE, Facing.E, Facing.SE, Facing.S)
_OPENING, _RUN_IN = 26, 14
"""The least squares of the first leg, on which the rigs line up, and of the last."""
_Ends = tuple[tuple[int, int], tuple[int, int]]
"""The least and the most squares of the first straight, and of the last."""
_CHASE_ENDS: _Ends = (_OPENING + 4, _OPENING + 12), (_RUN_IN, _RUN_IN + 8)
_LEG_ENDS: _Ends = (9, 14), (8, 12)
_FORKED, _ESSES = 52, 48
"""About the squares of road that a fork runs beside, and those of a set of esses."""
_SHORT_STRAIGHT = 20
"""Squares. With bends no farther apart, a careful turn can keep up with a Fast one."""


class RoadLeg(NamedTuple):
    start: Square
    facing: Facing
    squares: int

    @property
    def end(self) -> Square:
        return self.square(self.squares)

    def square(self, along: int) -> Square:
        return self.start[0] + self.facing.step[0] * along, self.start[1] + self.facing.step[1] * along

    def point(self, along: float, aside: float = 0) -> Point:
        """So many steps along, and then so many squares' widths to the right."""
        dx, dy = self.facing.step
        aside *= 0.7 if self.facing.is_diagonal else 1
        return self.start[0] + dx * along - dy * aside, self.start[1] + dy * along + dx * aside

    def moved(self, dx: int, dy: int) -> "RoadLeg":
        return self._replace(start=(self.start[0] + dx, self.start[1] + dy))


class Corner(NamedTuple):
    leg: RoadLeg
    """The one that ends there."""
    degrees: int
    """To the right."""

    def inside(self, depth: float) -> Point:
        """So many squares from it, midway between its two legs."""
        (x, y), before = self.leg.end, self.leg.facing
        (ax, ay), (bx, by) = _unit(before.step), _unit(before.turned(self.degrees).step)
        dx, dy = _unit((bx - ax, by - ay))
        return x + depth * dx, y + depth * dy


class Fork(NamedTuple):
    legs: tuple[RoadLeg, ...]
    is_short_cut: bool
    """It saves distance or turns, and so needs rough going to make it a choice."""


@dataclass(frozen=True, slots=True)
class RoadPlan:
    """Its legs join grid corners."""

    legs: tuple[RoadLeg, ...]
    forks: tuple[Fork, ...]
    width: int
    height: int

    @property
    def fork_legs(self) -> list[RoadLeg]:
        return [leg for fork in self.forks for leg in fork.legs]

    @property
    def steps(self) -> list[tuple[RoadLeg, int]]:
        """Each square of the road, as a leg and a distance along it."""
        return [(leg, along) for leg in self.legs for along in range(leg.squares)]

    def corners(self) -> Iterator[Corner]:
        for leg, following in pairwise(self.legs):
            if degrees := leg.facing.degrees_to(following.facing):
                yield Corner(leg, degrees)

    def hazard_sites(self, luck: Luck, gap: int) -> Iterator[tuple[RoadLeg, int]]:
        """Places about `gap` apart, clear of the start, the finish and the corners."""
        steps, due = self.steps, _OPENING + luck.whole(4, 12)
        for number, (leg, along) in enumerate(steps[:-10]):
            if number >= due and 5 <= along <= leg.squares - 5:
                yield leg, along
                due = number + gap + luck.whole(-4, 4)


class Road(NamedTuple):
    """A plan, and the map that was drawn round it."""

    board: Board
    route: RoadPlan
    blurb: str

    @property
    def feet(self) -> int:
        return len(self.route.steps) * SQUARE_FEET

    @property
    def lakes(self) -> set[Square]:
        """The squares of all water that the road does not cross. What it does cross is a ford."""
        water = {(x, y) for y, x in np.argwhere(self.board.letters == ord(Terrain.WATER)).tolist()}
        ford = water.intersection(leg.square(along) for leg, along in self.route.steps)
        while ford:
            water -= ford
            ford = water & {(x + way.step[0], y + way.step[1]) for x, y in ford for way in FACINGS}
        return water


class Habit(NamedTuple):
    """How a kind of road runs. Lengths are in squares."""

    runs: tuple[int, int]
    """The shortest and longest plain leg."""
    margin: int
    """The land to the north and south of it."""
    bends: tuple[int, ...]
    """The turns, in degrees, that a plain leg may begin with."""
    diagonal: float
    """The most of its length, as a share, that may run diagonally."""
    pitch: int = 1
    """Every leg is a multiple of this, as in a grid of streets."""


_Moves = list[tuple[Facing, int]]
_Piece = tuple[_Moves, _Moves, bool]
"""The road's moves, a fork's if it has one, and whether that is a short cut."""


def plan_route(luck: Luck, squares: int, forks: int, habit: Habit) -> RoadPlan:
    """A road of about that length, with esses, a diagonal stretch and a square corner at the least."""
    while True:
        legs, branches = _wander(luck, squares, forks, habit)
        if legs and _is_sound(legs, branches, squares, habit):
            break
    ys = _latitudes(legs, branches)
    dy = habit.margin - min(ys)
    return _plan(legs, branches, dy, max(ys) + dy + habit.margin)


def plan_leg(luck: Luck, squares: int, habit: Habit, swing: int, middle: int, longest: int) -> RoadPlan:
    """A stretch of an endless road, with esses and a fork. It keeps within `swing` of the `middle`."""
    while True:
        legs, forks = _wander(luck, squares, 1, habit, _LEG_ENDS)
        if not legs or max(map(abs, _latitudes(legs, forks))) > swing:
            continue
        *legs, run_in = legs
        if aside := run_in.start[1]:
            back = luck.pick((Facing.N, Facing.NE) if aside > 0 else (Facing.S, Facing.SE))
            legs.append(RoadLeg(run_in.start, back, abs(aside)))
        legs.append(run_in._replace(start=legs[-1].end))
        is_smooth = all(abs(a.facing.degrees_to(b.facing)) <= 90 for a, b in pairwise(legs))
        has_kink = 0 < abs(aside) < _LEG_ENDS[0][0]
        if is_smooth and not has_kink and legs[-1].end[0] <= longest and _is_roomy(legs):
            return _plan(legs, forks, middle, 2 * middle)


def _plan(legs: Sequence[RoadLeg], forks: Sequence[Fork], dy: int, height: int) -> RoadPlan:
    return RoadPlan(
        tuple(leg.moved(0, dy) for leg in legs),
        tuple(fork._replace(legs=tuple(leg.moved(0, dy) for leg in fork.legs)) for fork in forks),
        legs[-1].end[0],
        height,
    )


def _wander(
    luck: Luck, squares: int, forks: int, habit: Habit, ends: _Ends = _CHASE_ENDS
) -> tuple[list[RoadLeg], list[Fork]]:
    """One try, which has no legs if it doubled back."""

    def size(least: int, most: int) -> int:
        return max(1, round(luck.whole(least, most) / habit.pitch)) * habit.pitch

    def run(facing: Facing) -> _Piece:
        return [(facing.turned(luck.sign() * luck.pick(habit.bends)), size(*habit.runs))], [], False

    def corner_cut(facing: Facing) -> _Piece:
        facing, way = facing.turned(luck.pick((-45, 0, 45))), luck.sign()
        side = size(20, 24) if facing.is_diagonal else size(28, 33)
        across = 2 * side if facing.is_diagonal else side
        return [(facing, side), (facing.turned(90 * way), side)], [(facing.turned(45 * way), across)], True

    def detour(_: Facing) -> _Piece:
        way, out, along = luck.sign(), size(18, 22), size(10, 16)
        road = [(Facing.E.turned(45 * way), out), (Facing.E, along), (Facing.E.turned(-45 * way), out)]
        return road, [(Facing.E, 2 * out + along)], True

    def island(facing: Facing) -> _Piece:
        facing = facing.turned(luck.pick((-45, 0, 45)))
        road = [(facing, size(18, 22)), (facing.turned(45 * luck.sign()), size(18, 22))]
        return road, road[::-1], False

    def esses(facing: Facing) -> _Piece:
        """Bends about a segment and a half apart: too far for careful turns alone, but not by much."""
        degrees = luck.sign() * luck.pick(habit.bends)
        # More of a square corner can be cut, unless its legs are diagonal.
        legs = (16, _SHORT_STRAIGHT) if abs(degrees) == 90 and not facing.is_diagonal else (12, 16)
        ways = [facing.turned(degrees), facing] * 3
        return [(way, size(*legs)) for way in ways[: luck.whole(3, 6)]], [], False

    plain = squares - _OPENING - _RUN_IN - _FORKED * forks - _ESSES
    runs = round(plain / (sum(habit.runs) / 2)) + luck.whole(-1, 0)
    forked = luck.shuffled([corner_cut, detour, island])[:forks]
    pieces: list[Callable[[Facing], _Piece]] = luck.shuffled([*forked, esses, *[run] * runs])
    legs, branches = [RoadLeg((0, 0), Facing.E, size(*ends[0]))], []
    for piece in pieces:
        road, fork, is_short_cut = piece(legs[-1].facing)
        for moves in filter(None, (road, fork)):
            is_hairpin = abs(legs[-1].facing.degrees_to(moves[0][0])) > 90
            if is_hairpin or any(way not in _ONWARD for way, _ in moves):
                return [], []
        if fork:
            branches.append(Fork(tuple(_laid(legs[-1].end, fork)), is_short_cut))
        legs += _laid(legs[-1].end, road)
    return [*legs, RoadLeg(legs[-1].end, Facing.E, size(*ends[1]))], branches


def _unit(way: Point) -> Point:
    length = sqrt(way[0] * way[0] + way[1] * way[1])
    return way[0] / length, way[1] / length


def _laid(start: Square, moves: _Moves) -> Iterator[RoadLeg]:
    for facing, squares in moves:
        leg = RoadLeg(start, facing, squares)
        yield leg
        start = leg.end


def _latitudes(legs: Sequence[RoadLeg], forks: Sequence[Fork]) -> list[int]:
    return [0, *(leg.end[1] for leg in (*legs, *(leg for fork in forks for leg in fork.legs)))]


def _is_sound(legs: Sequence[RoadLeg], forks: Sequence[Fork], squares: int, habit: Habit) -> bool:
    ys = _latitudes(legs, forks)
    turns = [abs(a.facing.degrees_to(b.facing)) for a, b in pairwise(legs)]
    diagonal = sum(leg.squares for leg in legs if leg.facing.is_diagonal)
    ways = [*legs, *(leg for fork in forks for leg in fork.legs)]
    # A rig that can run straight for long at Full Tilt leaves nothing to decide.
    straightest = max(
        sum(leg.squares for leg in ways if leg.facing is Facing.E and leg.start[1] == y) for y in ys
    )
    return (
        0.92 * squares <= sum(leg.squares for leg in legs) <= 1.12 * squares
        and 0.17 * squares <= max(ys) - min(ys) <= 0.1 * squares + 42
        and 90 in turns
        and _short_straights(legs, forks) >= 4
        and len(turns) - turns.count(0) >= squares // 36
        and straightest <= 0.2 * squares + 36
        and legs[-1].end[1] != 0
        and 0 < diagonal <= habit.diagonal * squares
        and _is_roomy(legs)
    )


def _short_straights(legs: Sequence[RoadLeg], forks: Sequence[Fork]) -> int:
    """How often one bend comes soon after another, for a rig that takes every short cut."""
    way = list(legs)
    for fork in forks:
        if fork.is_short_cut:
            starts = [leg.start for leg in way]
            way[starts.index(fork.legs[0].start) : starts.index(fork.legs[-1].end)] = fork.legs
    straights = [sum(leg.squares for leg in run) for _, run in groupby(way, lambda leg: leg.facing)]
    return sum(squares <= _SHORT_STRAIGHT for squares in straights[1:-1])


def _is_roomy(legs: Sequence[RoadLeg]) -> bool:
    """Whether there is room for something between any two legs that run north and south."""
    opposed = ((a, b) for a, b in combinations(legs, 2) if a.facing.turned(180) is b.facing)
    return all(abs(a.start[0] - b.start[0]) >= 18 for a, b in opposed)
