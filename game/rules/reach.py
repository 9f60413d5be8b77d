"""Every place where a helm turn can end, and the best line to each."""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from game.rules.commands import Command, Drive, Segment, Steer
from game.rules.course import Course, Stride
from game.rules.driving import control_check
from game.rules.grid import FACINGS, Facing, Square
from game.rules.helm import TURNS, Steering
from game.rules.mishaps import mishap_odds
from game.rules.odds import NO_MISHAP, Mishaps
from game.rules.refusal import Refusal


class Line(NamedTuple):
    """A way to drive the rest of a helm turn, without ramming."""

    commands: tuple[Command, ...]
    corners: tuple[Square, ...]
    """Where it turns."""
    end: Stride
    mishaps: Mishaps = NO_MISHAP

    @property
    def risk(self) -> float:
        return 1 - self.mishaps[0]


Reach = dict[Square, dict[Facing, Line]]


def reach(course: Course) -> Reach:
    """For each position and facing, the safest line there, and of those the slowest and plainest."""
    found: Reach = {}
    for line in _rig_lines(course) if course.machine.is_rig else _vehicle_lines(course):
        lines = found.setdefault(line.end.at, {})
        rival = lines.get(line.end.facing)
        if rival is None or merit(line) < merit(rival):
            lines[line.end.facing] = line
    return found


def merit(line: Line) -> tuple[float, int, int]:
    """Lower is better."""
    return -line.mishaps[0], line.end.spent.band, len(line.commands)


def steer_to(facing: Facing, to: Facing) -> tuple[Steer, ...]:
    """The turns that bring a vehicle round to any facing."""
    degrees = facing.degrees_to(to)
    first = max(-90, min(90, degrees))
    return tuple(Steer(part) for part in (first, degrees - first) if part)


def _rig_lines(course: Course) -> Iterator[Line]:
    helmsman = course.state.actor
    assert helmsman is not None
    risks: dict[int | None, Mishaps] = {}
    lane = course.lane()
    for here in (lane.start, *lane.strides):
        approach: tuple[Command, ...] = (Drive(lane.feet(here)),) if lane.feet(here) else ()
        yield Line(approach, (), here)
        if here.finish:
            return
        for extra, steering in _steerings(course, here):
            if steering.dc not in risks:
                check = control_check(course.state, helmsman, steering)
                risks[steering.dc] = mishap_odds(check) if check else NO_MISHAP
            mishaps, corners = risks[steering.dc], (here.at,)
            for degrees in TURNS:
                turning = (*approach, *[Segment()] * extra, Steer(degrees))
                away = course.lane(here._replace(facing=here.facing.turned(degrees), spent=steering.spent))
                yield Line(turning, corners, away.start, mishaps)
                for stride in away.strides:
                    yield Line((*turning, Drive(away.feet(stride))), corners, stride, mishaps)


def _steerings(course: Course, here: Stride | Refusal) -> Iterator[tuple[int, Steering]]:
    """Each way to turn at a spot: as things stand, or after committing so many segments outright."""
    for extra in count():
        if isinstance(here, Refusal):
            return
        steering = course.steering(here)
        # A careful turn before the first segment goes wherever one just after it goes.
        if isinstance(steering, Steering) and not (extra and steering.dc is None):
            yield extra, steering
        here = course.committed(here)


def _vehicle_lines(course: Course) -> Iterator[Line]:
    """Cheapest ways first, and of those the ones with fewest turns."""
    steers = isinstance(course.steering(course.start), Steering)
    order = count()
    frontier = [(0, 0, next(order), Line((), (), course.start))]
    seen: set[tuple[Square, bool]] = set()
    while frontier:
        line = heapq.heappop(frontier)[-1]
        here = line.end
        if (here.at, here.odd_diagonal) in seen:
            continue
        seen.add((here.at, here.odd_diagonal))
        yield line
        for facing in () if here.finish else FACINGS if steers else (here.facing,):
            dx, dy = facing.step
            odd = course.state.rules.diagonals.stride(facing, here.odd_diagonal)[1]
            if ((here.at[0] + dx, here.at[1] + dy), odd) in seen:
                continue
            ahead = course.step(here, facing)
            if not isinstance(ahead, Refusal):
                longer = _extended(line, ahead)
                heapq.heappush(frontier, (-ahead.spent.feet, len(longer.corners), next(order), longer))


def _extended(line: Line, ahead: Stride) -> Line:
    here, feet = line.end, ahead.travelled - line.end.travelled
    if ahead.facing is not here.facing:
        commands = (*line.commands, *steer_to(here.facing, ahead.facing), Drive(feet))
        return Line(commands, (*line.corners, here.at), ahead)
    last = line.commands[-1] if line.commands else None
    so_far = last.feet if isinstance(last, Drive) else 0
    return Line((*line.commands[:-1], Drive(so_far + feet)), line.corners, ahead)
