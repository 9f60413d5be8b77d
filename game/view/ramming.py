"""The best lines by which a helmsman can ram a unit, or how far short of it they fall."""

from typing import NamedTuple

from game.match.match import Choice
from game.rules.danger.ram_lines import RamLine, lines_against, shortfall
from game.rules.driving.course import Course, spared
from game.rules.space.grid import SQUARE_FEET, Facing, Square
from game.rules.units.unit import Unit
from game.words.danger import approach
from game.words.refusals import Notice
from game.words.text import percent


class RamLineOffer(NamedTuple):
    choice: Choice
    path: tuple[Square, ...]
    """Where the machine starts, turns and makes contact."""
    facing: Facing
    title: str
    detail: str


class RamOffer(NamedTuple):
    lines: tuple[RamLineOffer, ...]
    """The surest first. Each of the rest has more dice."""
    why_not: Notice | None = None
    sign: str = ""
    """The same in a few words."""


def ram_offer(course: Course, target: Unit) -> RamOffer:
    lines = lines_against(course, target)
    if lines:
        return RamOffer(tuple(_offered(course, each) for each in lines))
    text, sign = _why_not(course, target)
    return RamOffer((), Notice(text), sign)


def _offered(course: Course, line: RamLine) -> RamLineOffer:
    facing = Facing.towards(*line.path[-2:])
    dice = course.state.rules.ram_dice(line.feet)
    title = f"{approach(line)} · {dice}" if course.machine.is_rig and dice.count else approach(line)
    detail = "No check" if line.reaches == 1 else f"{percent(line.reaches)} to get there"
    return RamLineOffer(line.commands, line.path, facing, title, detail)


def _why_not(course: Course, target: Unit) -> tuple[str, str]:
    machine = course.machine
    if not (machine.is_rig or machine.can_drive_over(target)):
        return f"{target.name} is too big for {machine.name} to run down.", "Too big"
    if target.name in spared(course.state, machine):
        return f"{machine.name} cannot ram {target.name} again this turn.", "Already rammed"
    if (feet := shortfall(course, target)) > SQUARE_FEET:
        return f"{target.name} is out of reach: the best line falls {feet} ft short.", f"{feet} ft short"
    return f"{machine.name} can draw alongside {target.name}, but no line runs into it.", "No line to it"
