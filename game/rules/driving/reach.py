"""Every place where a helm turn can end, and the best line to each."""

import heapq
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from game.rules.commands import Command, Drive, Ram, Segment, Steer
from game.rules.driving.control import control_check
from game.rules.driving.course import Course, Lane, Stride
from game.rules.driving.helm import TURNS, Steering
from game.rules.driving.mishaps import mishap_odds
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.space.grid import FACINGS, Facing, Square
from game.rules.values import maker


class ReachLine(NamedTuple):
    """A way to drive the rest of a helm turn."""

    commands: tuple[Command, ...]
    corners: tuple[Square, ...]
    """Where it turns."""
    end: Stride
    mishaps: Mishaps = NO_MISHAP

    @property
    def risk(self) -> float:
        return 1 - self.mishaps[0]


Reach = dict[Square, dict[Facing, ReachLine]]

_Step = tuple[Facing, int, int, int, int, dict[Square, int]]
"""A step's way, x and y; its price on clear ground; that of its turn; and where its offers go."""

_FOOT = 1000
"""The price of a foot of a vehicle's speed, where a turn is 1."""
_ROUND_FROM = [sorted(FACINGS, key=lambda way: abs(facing.degrees_to(way))) for facing in FACINGS]
_ONWARD = [ways[:5] for ways in _ROUND_FROM]
"""By facing, the ways within a right angle. Two steps at a sharper one are no better than a single step."""
_drive = cache(Drive)
_line = maker(ReachLine)


class Run(NamedTuple):
    """A rig's last straight stretch: from where it stands, or from a turn."""

    commands: tuple[Command, ...]
    """Those that come before it."""
    corners: tuple[Square, ...]
    lane: Lane
    strides: list[Stride]
    """Those of the lane that no safer run covers."""
    mishaps: Mishaps = NO_MISHAP


def reach(course: Course, ramming: bool = False) -> Reach:
    """For each position and facing, the safest line there, and of those the slowest and plainest.

    A vehicle can turn freely where it stops, so it has one line to each position: the cheapest. Only its
    lines heed `ramming`, since a rig's rams are found from its `runs`.
    """
    return _rig_reach(course) if course.machine.is_rig else _vehicle_reach(course, ramming)


def merit(line: ReachLine) -> tuple[float, int, int]:
    """Lower is better."""
    return -line.mishaps[0], line.end.spent.band, len(line.commands)


@cache
def steer_to(facing: Facing, to: Facing) -> tuple[Steer, ...]:
    """The turns that bring a vehicle round to any facing."""
    degrees = facing.degrees_to(to)
    first = max(-90, min(90, degrees))
    return tuple(Steer(part) for part in (first, degrees - first) if part)


def _rig_reach(course: Course) -> Reach:
    found: Reach = {}
    for line in _rig_lines(course):
        at, facing = line.end.at, line.end.facing
        lines = found.get(at)
        if lines is None:
            found[at] = {facing: line}
        elif facing not in lines or merit(line) < merit(lines[facing]):
            lines[facing] = line
    return found


def _rig_lines(course: Course) -> Iterator[ReachLine]:
    for commands, corners, lane, strides, mishaps in runs(course):
        if len(strides) == len(lane.strides):
            yield ReachLine(commands, corners, lane.start, mishaps)
        turned_at = lane.start.travelled
        for stride in strides:
            yield _line(((*commands, _drive(stride.travelled - turned_at)), corners, stride, mishaps))


def runs(course: Course, ramming: bool = False) -> Iterator[Run]:
    """The run straight ahead, and then the one after each turn that can be made from it."""
    helmsman = course.state.actor
    assert helmsman is not None
    risks: dict[int | None, Mishaps] = {}
    lane = course.lane(ramming=ramming)
    yield Run((), (), lane, lane.strides)
    has_met = False
    for here in (lane.start, *lane.strides):
        if here.finish or here.collision:
            return
        has_met, feet = has_met or bool(here.met), lane.feet(here)
        approach: tuple[Command, ...] = (Ram(feet) if has_met else _drive(feet),) if feet else ()
        # How far a safer turn at this spot goes. A riskier one matters only beyond that.
        safer: dict[int, tuple[float, int]] = {}
        longest = -1
        for extra, steering in course.steerings(here):
            if steering.dc not in risks:
                check = control_check(course.state, helmsman, steering)
                risks[steering.dc] = mishap_odds(check) if check else NO_MISHAP
            mishaps = risks[steering.dc]
            # A turn with a check leaves nothing to pay for a segment, so its open feet are all that it has.
            if steering.spent.feet <= longest and all(clean >= mishaps[0] for clean, _ in safer.values()):
                continue
            longest = steering.spent.feet
            for degrees in TURNS:
                turned = here._replace(facing=here.facing.turned(degrees), spent=steering.spent)
                away, (clean, covered) = course.lane(turned, ramming=ramming), safer.get(degrees, (0.0, 0))
                covered = 0 if clean < mishaps[0] else covered
                turning = (*approach, *[Segment()] * extra, Steer(degrees))
                yield Run(turning, (here.at,), away, away.strides[covered:], mishaps)
                safer[degrees] = mishaps[0], max(covered, len(away.strides))


def _vehicle_reach(course: Course, ramming: bool) -> Reach:
    """Cheapest ways first, and of those the ones with fewest turns."""
    start = course.start
    steers = isinstance(course.steering(start), Steering)
    found: Reach = {}
    # The least price yet offered, by whether the next diagonal is long and then by square.
    best: dict[bool, dict[Square, int]] = {False: {}, True: {}}
    best[start.odd_diagonal][start.at] = 0

    def steps(facing: Facing, odd: bool, ways: list[Facing]) -> list[_Step]:
        strides = course.strides[odd]
        return [
            (way, *way.step, strides[way][0] * _FOOT, 0 if way is facing else 1, best[strides[way][1]])
            for way in (ways if steers else [facing])
        ]

    first = steps(start.facing, start.odd_diagonal, _ROUND_FROM[start.facing])
    onward = {odd: [steps(facing, odd, _ONWARD[facing]) for facing in FACINGS] for odd in best}
    order = count()
    frontier: list[tuple[int, int, Stride, ReachLine | None]] = [(0, next(order), start, None)]
    while frontier:
        price, _, here, before = heapq.heappop(frontier)
        at, odd = here.at, here.odd_diagonal
        # With a long diagonal next, a way is of use only if it is the cheaper.
        if price > best[odd][at] or (odd and price > best[False].get(at, price)):
            continue
        facing = here.facing
        line = _extended(before, here, Ram if ramming else _drive) if before else ReachLine((), (), here)
        if at not in found:
            found[at] = {facing: line}
        if here.finish or (before and not here.spent.feet):
            continue
        x, y = at
        for way, dx, dy, fare, turns, offers in onward[odd][facing] if before else first:
            to, dearer = (x + dx, y + dy), price + fare + turns
            least = offers.get(to)
            # Most steps could not better the best way even over clear ground, and are not tried.
            if least is not None and least <= dearer:
                continue
            ahead = course.step(here, way, ramming)
            if isinstance(ahead, Stride):
                if ahead.difficult:
                    dearer += fare
                if least is None or dearer < least:
                    offers[to] = dearer
                    heapq.heappush(frontier, (dearer, next(order), ahead, line))
    return found


def _extended(line: ReachLine, ahead: Stride, move: Callable[[int], Command]) -> ReachLine:
    commands, corners, here, _ = line
    feet = ahead.travelled - here.travelled
    if ahead.facing is not here.facing:
        commands, corners = commands + steer_to(here.facing, ahead.facing), (*corners, here.at)
    elif commands and isinstance(last := commands[-1], Drive | Ram):
        commands, feet = commands[:-1], feet + last.feet
    return _line(((*commands, move(feet)), corners, ahead, NO_MISHAP))
