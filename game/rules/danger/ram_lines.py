"""The lines by which a machine can ram, wherever its target stands."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import inf
from typing import NamedTuple, Self

from game.rules.commands import Command, Ram
from game.rules.driving.course import Course, Stride, spared
from game.rules.driving.reach import ReachLine, Run, reach, runs, vehicle_lines
from game.rules.space.cover import is_in_sight
from game.rules.space.grid import Box, Facing, Square, footprint, overlapping
from game.rules.units.unit import Unit


class RamLine(NamedTuple):
    commands: tuple[Command, ...]
    path: tuple[Square, ...]
    """Where the machine starts, turns and makes contact."""
    feet: int
    """Travelled in the turn, with the step that makes contact."""
    reaches: float
    """The chance of getting there."""


class _Approach(NamedTuple):
    """How a run begins. Keeping the runs themselves would keep every stride of them."""

    commands: tuple[Command, ...]
    corners: tuple[Square, ...]
    travelled: int

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(run.commands, run.corners, run.lane.start.travelled)

    def line(self, start: Square, aimed_at: Square, feet: int, reaches: float) -> RamLine:
        return RamLine(
            (*self.commands, Ram(feet - self.travelled)), (start, *self.corners, aimed_at), feet, reaches
        )


class _Touch(NamedTuple):
    """One of a run's strides, as a way to make contact. Of two, the greater `merit` is the worse threat."""

    merit: tuple[float, int]
    approach: _Approach
    at: Square
    aimed_at: Square
    feet: int


class RamReach:
    """For a target that is not on the course's board, or is there at the one place asked about.

    A line is the same whether or not the target is there, until they meet. So the lines are driven once, and
    each step is filed under the places that it would be the first to touch.
    """

    def __init__(self, course: Course, span: int, starts: float = 1.0, needs_run_up: bool = True) -> None:
        """`span` is the target's, and `starts` the chance that the engine does.

        If only a ram with a run-up could harm the target, any other contact is left out.
        """
        self._course, self._span, self._starts = course, span, starts
        self._best: dict[Square, _Touch] = {}
        self._beside_solids: defaultdict[Square, list[_Touch]] = defaultdict(list)
        self._slams: dict[Square, tuple[float, ReachLine]] = {}
        least_feet = course.state.rules.ram_feet_per_die if needs_run_up else 0
        self._filing = self._file_runs(least_feet) if course.machine.is_rig else self._file_slams()
        self._is_filed = False

    def file_while(self, goes_on: Callable[[], bool]) -> bool:
        """For a caller with a frame to draw. It says whether it is done. Any question files what is left."""
        while not self._is_filed and goes_on():
            self._is_filed = next(self._filing, True)
        return self._is_filed

    def chances(self) -> dict[Square, float]:
        """By each place at which a target can be met."""
        self._file_all()
        places = [*self._best, *self._beside_solids, *self._slams]
        return {at: chance for at in places if (chance := self.chance(at))}

    def chance(self, at: Square) -> float:
        self._file_all()
        if at in self._slams:
            return self._slams[at][0]
        touch = self._touch_at(at)
        return touch.merit[0] if touch else 0.0

    def line(self, at: Square) -> RamLine | None:
        """The one with the best chance to make contact, and of those the most dice."""
        self._file_all()
        start = self._course.start.at
        if at in self._slams:
            reaches, slam = self._slams[at]
            return RamLine(slam.commands, (start, *slam.corners, slam.end.at), slam.end.travelled, reaches)
        touch = self._touch_at(at)
        return touch.approach.line(start, touch.aimed_at, touch.feet, touch.merit[0]) if touch else None

    def _file_all(self) -> None:
        if not self._is_filed:
            self.file_while(lambda: True)

    def _touch_at(self, at: Square) -> _Touch | None:
        best, machine = self._best.get(at), self._course.machine
        for touch in self._beside_solids.get(at, ()):
            # What stops the rig may be a wall with the target behind it.
            nose, target = footprint(touch.at, machine.size), Box(*at, self._span, self._span)
            if (best is None or touch.merit > best.merit) and is_in_sight(
                self._course.state.board, nose, target
            ):
                best = touch
        return best

    def _file_runs(self, least_feet: int) -> Iterator[bool]:
        best, own_span = self._best, self._course.machine.size.span
        ram_dice = self._course.state.rules.ram_dice
        met_ahead: dict[Square, int] = {}
        for run in runs(self._course, ramming=True):
            reaches, approach = self._starts * run.odds.goes_on, _Approach.of(run)
            edge = _leading_edge(run.lane.start.facing, own_span, self._span)
            for stride in run.strides:
                (x, y), feet = _aimed_at(stride), stride.travelled
                if run.slips:
                    reaches = self._starts * _arrives(run, stride)
                touch = _Touch((reaches, ram_dice(feet).count), approach, stride.at, (x, y), feet)
                for dx, dy in edge:
                    at = x + dx, y + dy
                    if not run.corners:
                        met_ahead[at] = feet
                    elif met_ahead.get(at, inf) <= approach.travelled:
                        continue
                    if feet < least_feet:
                        continue
                    if stride.solid:
                        self._beside_solids[at].append(touch)
                    elif at not in best or touch.merit > best[at].merit:
                        best[at] = touch
            yield False

    def _file_slams(self) -> Iterator[bool]:
        """A vehicle's lines come safest and shortest first, and each is a shorter one with one more step."""
        own_span = self._course.machine.size.span
        for line, odds in vehicle_lines(self._course, ramming=True):
            if line.commands:
                (x, y), reaches = line.end.at, self._starts * odds.goes_on
                for dx, dy in _leading_edge(line.end.facing, own_span, self._span):
                    at = x + dx, y + dy
                    if at not in self._slams or reaches > self._slams[at][0]:
                        self._slams[at] = reaches, line
            yield False


def lines_against(course: Course, target: Unit) -> list[RamLine]:
    """For a target on the board: the surest line, and any that is less sure but has more dice."""
    if not course.machine.is_rig:
        line = RamReach(course, target.size.span).line(target.box[:2])
        return [line] if line and course.machine.can_drive_over(target) else []
    if target.name in spared(course.state, course.machine):
        return []
    found, met_at = list[RamLine](), inf
    for run in runs(course, ramming=True):
        stride = next((each for each in run.lane.strides if target in each.met), None)
        if stride and run.lane.start.travelled < met_at:
            if not run.corners:
                met_at = stride.travelled
            found.append(
                _Approach.of(run).line(
                    course.start.at, _aimed_at(stride), stride.travelled, _arrives(run, stride)
                )
            )
    best, ram_dice = list[RamLine](), course.state.rules.ram_dice
    for line in sorted(
        found, key=lambda line: (-line.reaches, -ram_dice(line.feet).count, len(line.commands))
    ):
        if not best or ram_dice(line.feet).count > ram_dice(best[-1].feet).count:
            best.append(line)
    return best


def shortfall(course: Course, target: Unit) -> int:
    """The feet by which the nearest place that a machine can reach falls short of touching a target."""
    size = course.machine.size
    return min(course.state.feet(footprint(at, size), target.box) for at in reach(course))


def _arrives(run: Run, stride: Stride) -> float:
    """The chance of making a step. Its contact comes before any check that it calls for."""
    return run.odds_within(stride.travelled - 1).goes_on


def _aimed_at(stride: Stride) -> Square:
    """A collision leaves the machine a step short of it."""
    (x, y), (dx, dy) = stride.at, stride.facing.step
    return (x + dx, y + dy) if stride.collision else stride.at


@cache
def _leading_edge(facing: Facing, span: int, target_span: int) -> list[Square]:
    """The places, from a machine's own, of the targets that its last step is the first to touch."""
    dx, dy = facing.step
    now, before = Box(0, 0, span, span), Box(-dx, -dy, span, span)
    return sorted(overlapping(now, target_span) - overlapping(before, target_span))
