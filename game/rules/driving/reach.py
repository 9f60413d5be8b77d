"""Every place where a helm turn can end, and the best line to each."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from game.rules.commands import Command, Drive, Ram, Segment, Steer
from game.rules.driving.control import NO_RISK, Risk, control_check, hazard_check, risk_of, slippery, slips
from game.rules.driving.course import Course, Lane, Stride
from game.rules.driving.helm import TURNS, Steering
from game.rules.powers.vocabulary import Patch
from game.rules.rolls.odds import Mishaps
from game.rules.space.grid import FACINGS, SQUARE_FEET, Facing, Square, footprint
from game.rules.units.unit import Band
from game.rules.values import maker


class Slip(NamedTuple):
    """A hazard's check on a line."""

    patch: Patch
    travelled: int
    """Feet, with the step that calls for it."""
    odds: Risk
    """Of the whole line so far."""


class ReachLine(NamedTuple):
    """A way to drive the rest of a helm turn."""

    commands: tuple[Command, ...]
    corners: tuple[Square, ...]
    """Where it turns."""
    end: Stride
    odds: Risk = NO_RISK
    """Of its turn and of the hazards on it."""

    @property
    def mishaps(self) -> Mishaps:
        return self.odds.mishaps

    @property
    def risk(self) -> float:
        return self.odds.chance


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
    odds: Risk
    """Of all that comes before it."""
    slips: list[Slip]

    def odds_within(self, travelled: int) -> Risk:
        """Of the checks that have been made by the time that it has come so many feet in the turn."""
        odds = self.odds
        for slip in self.slips:
            if slip.travelled <= travelled:
                odds = slip.odds
        return odds


class _Slicks:
    """The hazards that a helmsman knows of, and that could call for a check in the rest of its turn."""

    def __init__(self, course: Course) -> None:
        state, machine = self._state, self._machine = course.state, course.machine
        assert state.actor is not None
        steps = Band.FULL_TILT * machine.design.speed // SQUARE_FEET
        known = (each for each in slippery(state, machine) if not each.hidden)
        self.near = [each for each in known if machine.box.steps_to(each.bounds) <= steps]
        self._risks = {each.number: risk_of(hazard_check(state, state.actor, each)) for each in self.near}

    def along(self, strides: Sequence[Stride], odds: Risk, before: Sequence[Slip] = ()) -> list[Slip]:
        """For a straight stretch, whose first stride is its start, after those odds and checks."""
        size, met = self._machine.size, {each.patch.number for each in before}
        swept = footprint(strides[0].at, size).joined(footprint(strides[-1].at, size))
        among = (each for each in self.near if each.number not in met and each.touches(swept))
        found = []
        for step, patch in slips(self._state, self._machine, strides, among):
            odds = odds.then(self._risks[patch.number])
            found.append(Slip(patch, strides[step + 1].travelled, odds))
        return found


def reach(course: Course) -> Reach:
    """For each position and facing, the safest line there, and of those the slowest and plainest.

    A vehicle can turn freely where it stops, so it has one line to each position: of those with the fewest
    handling checks, the cheapest.
    """
    if course.machine.is_rig:
        return _rig_reach(course)
    found: Reach = {}
    for line, _ in vehicle_lines(course):
        if line.end.at not in found:
            found[line.end.at] = {line.end.facing: line}
    return found


def merit(line: ReachLine) -> tuple[float, int, int]:
    """Lower is better."""
    return line.odds.chance, line.end.spent.band, len(line.commands)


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
    for run in runs(course):
        commands, corners, lane, strides, odds, checked = run
        if len(strides) == len(lane.strides):
            yield ReachLine(commands, corners, lane.start, odds)
        turned_at = lane.start.travelled
        for stride in strides:
            odds = run.odds_within(stride.travelled) if checked else odds
            yield _line(((*commands, _drive(stride.travelled - turned_at)), corners, stride, odds))


def runs(course: Course, ramming: bool = False) -> Iterator[Run]:
    """The run straight ahead, and then the one after each turn that can be made from it."""
    helmsman, slicks = course.state.actor, _Slicks(course)
    assert helmsman is not None
    risks: dict[int | None, Risk] = {}
    lane = course.lane(ramming=ramming)
    straight = Run((), (), lane, lane.strides, NO_RISK, slicks.along([lane.start, *lane.strides], NO_RISK))
    yield straight
    has_met = False
    for here in (lane.start, *lane.strides):
        if here.finish or here.collision:
            return
        has_met, feet = has_met or bool(here.met), lane.feet(here)
        approach: tuple[Command, ...] = (Ram(feet) if has_met else _drive(feet),) if feet else ()
        passed = [each for each in straight.slips if each.travelled <= here.travelled]
        # How far a safer turn at this spot goes. A riskier one matters only beyond that.
        safer: dict[int, tuple[float, int]] = {}
        longest = -1
        for extra, steering in course.steerings(here):
            if steering.dc not in risks:
                risks[steering.dc] = risk_of(control_check(course.state, helmsman, steering))
            own = risks[steering.dc].mishaps[0]
            # A turn with a check leaves nothing to pay for a segment, so its open feet are all that it has.
            if steering.spent.feet <= longest and all(clean >= own for clean, _ in safer.values()):
                continue
            longest, odds = steering.spent.feet, straight.odds_within(here.travelled).then(risks[steering.dc])
            for degrees in TURNS:
                turned = here._replace(facing=here.facing.turned(degrees), spent=steering.spent)
                away, (clean, covered) = course.lane(turned, ramming=ramming), safer.get(degrees, (0.0, 0))
                covered = 0 if clean < own else covered
                turning = (*approach, *[Segment()] * extra, Steer(degrees))
                checked = slicks.along([turned, *away.strides], odds, passed) if slicks.near else []
                yield Run(turning, (here.at,), away, away.strides[covered:], odds, checked)
                safer[degrees] = own, max(covered, len(away.strides))


_Way = tuple[int, int, Stride, ReachLine | None, list[Slip]]
"""Its price, its place in the queue, its last step, the line before that, and its handling checks."""


def vehicle_lines(course: Course, ramming: bool = False) -> Iterator[tuple[ReachLine, Risk]]:
    """Those with fewest handling checks first, then the cheapest, and then those with fewest turns.

    Each comes with its odds short of its last step. A line with more checks is left out unless it is cheaper,
    or is `ramming` and meets the last of them in that step.
    """
    slicks = _Slicks(course)
    start = course.start
    steers = isinstance(course.steering(start), Steering)
    # The least price yet offered, by whether the next diagonal is long and then by square.
    best: dict[bool, dict[Square, int]] = {False: {}, True: {}}
    best[start.odd_diagonal][start.at] = 0

    def steps(facing: Facing, odd: bool, ways: list[Facing]) -> list[_Step]:
        strides = course.strides[odd]
        return [
            (way, *way.step, strides[way][0] * _FOOT, 0 if way is facing else 1, best[strides[way][1]])
            for way in ways
            if steers or way is facing
        ]

    first = steps(start.facing, start.odd_diagonal, _ROUND_FROM[start.facing])
    onward = {odd: [steps(facing, odd, _ONWARD[facing]) for facing in FACINGS] for odd in best}
    order = count()
    frontier: list[_Way] = [(0, next(order), start, None, [])]
    # Steps that call for a check wait until all that can be done without it is known.
    waiting: list[_Way] = []
    while frontier or waiting:
        if not frontier:
            for each in sorted(waiting):
                price, _, here, before, checked = each
                if price < best[here.odd_diagonal].get(here.at, price + 1):
                    best[here.odd_diagonal][here.at] = price
                    frontier.append(each)
                if ramming and before:
                    yield _extended(before, here, Ram, checked), before.odds
            waiting = []
            continue
        price, _, here, before, checked = heapq.heappop(frontier)
        at, odd = here.at, here.odd_diagonal
        # With a long diagonal next, a way is of use only if it is the cheaper.
        if price > best[odd][at] or (odd and price > best[False].get(at, price)):
            continue
        facing = here.facing
        line = (
            _extended(before, here, Ram if ramming else _drive, checked)
            if before
            else ReachLine((), (), here)
        )
        yield line, (before or line).odds
        if here.finish or (before and not here.spent.feet):
            continue
        x, y = at
        next_steps = onward[odd][facing] if before else first
        for way, dx, dy, fare, turns, offers in next_steps:
            to, dearer = (x + dx, y + dy), price + fare + turns
            least = offers.get(to)
            # Most steps could not better the best way even over clear ground, and are not tried.
            if least is not None and least <= dearer:
                continue
            ahead = course.step(here, way, ramming)
            if isinstance(ahead, Stride):
                if ahead.difficult:
                    dearer += fare
                if slicks.near and (more := slicks.along((here, ahead), line.odds, checked)):
                    waiting.append((dearer, next(order), ahead, line, checked + more))
                elif least is None or dearer < least:
                    offers[to] = dearer
                    heapq.heappush(frontier, (dearer, next(order), ahead, line, checked))


def _extended(
    line: ReachLine, ahead: Stride, move: Callable[[int], Command], checked: list[Slip]
) -> ReachLine:
    commands, corners, here, _ = line
    feet = ahead.travelled - here.travelled
    if ahead.facing is not here.facing:
        commands, corners = commands + steer_to(here.facing, ahead.facing), (*corners, here.at)
    elif commands and isinstance(last := commands[-1], Drive | Ram):
        commands, feet = commands[:-1], feet + last.feet
    return _line(((*commands, move(feet)), corners, ahead, checked[-1].odds if checked else NO_RISK))
