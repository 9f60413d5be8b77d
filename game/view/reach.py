"""The reach overlay: every place where the helm turn can end, and the lines to each."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from game.match.match import Choice
from game.rules.driving.course import Course
from game.rules.driving.helm import Steering
from game.rules.driving.reach import Reach, ReachLine, merit, steer_to
from game.rules.space.grid import FACINGS, Facing, Square
from game.rules.units.unit import Band
from game.words.refusals import Notice, notice_of
from game.words.text import Tone, percent


class ReachMark(NamedTuple):
    """How the safest line to a place would go."""

    risk: float
    tone: Tone
    is_finish: bool


@dataclass(frozen=True, slots=True)
class ReachOffer:
    machine: str
    marks: dict[Square, ReachMark]
    end: Notice | None
    """Why the machine cannot move, if it cannot."""
    risked: str
    """What a mark's risk is of."""


class LineOffer(NamedTuple):
    choice: Choice
    path: tuple[Square, ...]
    """From where the machine stands, by where it turns."""
    facing: Facing
    mark: ReachMark
    title: str


def reach_offer(course: Course, lines: Reach) -> ReachOffer:
    marks = {at: _mark(min(there.values(), key=merit)) for at, there in lines.items()}
    stop = course.lane().stop if len(lines) == 1 else None
    risked = "mishap" if course.machine.is_rig else "malfunction"
    return ReachOffer(course.machine.name, marks, notice_of(stop) if stop else None, risked)


def lines_to(course: Course, lines: dict[Facing, ReachLine]) -> list[LineOffer]:
    """One for each final facing, clockwise from the safest."""
    best, lines = min(lines.values(), key=merit), dict(lines)
    if not course.machine.is_rig and isinstance(course.steering(best.end), Steering) and not best.end.finish:
        for facing in FACINGS:
            moves = (*best.commands, *steer_to(best.end.facing, facing))
            lines[facing] = best._replace(commands=moves, end=best.end._replace(facing=facing))
    in_order = sorted(lines.values(), key=lambda line: (line.end.facing - best.end.facing) % len(FACINGS))
    return [_offered(course, line) for line in in_order]


def risk_text(risks: Collection[float], risked: str) -> str:
    """For one mark, or for all that look alike."""
    least, most = percent(min(risks)), percent(max(risks))
    span = most if least == most else f"{least} to {most}"
    return f"{span} {risked}" if any(risks) else "No check"


def _offered(course: Course, line: ReachLine) -> LineOffer:
    start, end = course.start, line.end
    title = "Finish!" if end.finish else f"{end.travelled - start.travelled} ft, facing {end.facing.name}"
    return LineOffer(line.commands, (start.at, *line.corners, end.at), end.facing, _mark(line), title)


def _mark(line: ReachLine) -> ReachMark:
    if not line.risk:
        return ReachMark(0, Tone.GOOD, line.end.finish)
    return ReachMark(
        line.risk, Tone.BAD if line.end.spent.band is Band.FULL_TILT else Tone.WARNING, line.end.finish
    )
