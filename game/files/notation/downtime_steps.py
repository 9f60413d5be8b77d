"""Downtime notation: a line of text to a step and the table's dice."""

import re
from collections.abc import Callable, Collection

from game.files.content.catalogue import Catalogue
from game.files.errors import FileError, within
from game.files.moves import move_lines
from game.files.notation.scanner import Scanner
from game.files.schema.spelling import ids_of, match_name, pick
from game.rules import downtime
from game.rules.downtime import Camp, Step, Work
from game.rules.downtime.camp import require_rig
from game.rules.driving.malfunctions import FIXES
from game.rules.powers.vocabulary import Rest
from game.rules.rolls.dice import Cup, Roll
from game.rules.units.designs import Component, Design
from game.rules.units.unit import Creature

_CLAUSES = {
    "right": ("MACHINE",),
    "clear": ("MACHINE", "by"),
    "repair": ("MACHINE", "by?", "with?", "for?"),
    "leave": ("CREATURE",),
    "fix": ("MALFUNCTION", "on", "by"),
    "dismantle": ("RIG",),
    "strip": ("RIG",),
    "source": ("COMPONENT", "by", "bonus?"),
    "wait": (),
    "install": ("COMPONENT", "on"),
    "remove": ("COMPONENT", "from"),
    "level": ("RIG", "to"),
    "refuel": ("VEHICLE", "add?"),
    "travel": ("VEHICLE", "for"),
    "rest": ("LENGTH", "by?"),
    "heal": ("CREATURE", "for"),
    "recover": ("UNIT",),
}
"""What follows each verb: its object, and then keywords in any order, some of them optional."""

_NUMBERS = {"for": "hours?|miles?|hp", "add": "gallons?", "to": "", "bonus": ""}
_ROLLS = {roll.value: roll for roll in (Roll.CHECK, Roll.FIX, Roll.REPAIR)}
_NEVER_A_MOVE = re.compile(
    r"\s*(repair|dismantle|strip|source|wait|install|remove|level|travel|rest|heal|recover)\b", re.IGNORECASE
)


def looks_like_steps(text: str) -> bool:
    return any(_NEVER_A_MOVE.match(line) for _, line in move_lines(text))


def check_steps(text: str) -> int:
    """Check the syntax of a steps file, and count its steps."""
    lines = list(move_lines(text))
    for number, line in lines:
        with within(f"line {number}"):
            _WrittenStep(line)
    return len(lines)


def hired(camp: Camp, catalogue: Catalogue) -> Camp:
    """A camp with every ready creature on call."""
    for each in catalogue.creatures.values():
        camp = camp.hiring(Creature(each.name, each.stats, each.stats.hp))
    return camp


def take_steps(
    text: str, camp: Camp, catalogue: Catalogue, seed: int, members: Collection[str] = ()
) -> list[Work]:
    """Play a steps file. If a step is malformed or refused, the `FileError` names its line.

    A rest is for the creatures among the `members`, or for all of the camp's if there are none.
    """
    resting = tuple(name for name in camp.crew if name in members) or tuple(camp.crew)
    done: list[Work] = []
    camp, position = hired(camp, catalogue), 0
    for number, line in move_lines(text):
        with within(f"line {number}"):
            order = _WrittenStep(line)
            cup = Cup(seed, position, order.table)
            done.append(order.step(camp, catalogue, resting).take(camp, cup))
        camp, position = done[-1].after, cup.position
    return done


class _WrittenStep:
    """A line that has been read, with its names still as they were written."""

    def __init__(self, text: str) -> None:
        line = Scanner(text)
        self.verb = pick("step", line.word("a step"), {verb: verb for verb in _CLAUSES})
        clauses = _CLAUSES[self.verb]
        keywords = [clause.rstrip("?") for clause in clauses[1:]]
        self.object = line.phrase(f"a {clauses[0].lower()}", keywords) if clauses else ""
        self.names: dict[str, str] = {}
        self.numbers: dict[str, int] = {}
        while keyword := next(filter(line.keyword, keywords), None):
            if keyword in _NUMBERS:
                sign = -1 if keyword == "bonus" and line.take("[-−]") else 1
                self.numbers[keyword] = sign * line.number("a whole number", _NUMBERS[keyword])
            else:
                self.names[keyword] = line.phrase("a name", keywords)
        for clause in clauses[1:]:
            if not clause.endswith("?") and clause not in self.names | self.numbers:
                raise line.expected(f'"{clause}"')
        if not line.at_move_end:
            raise line.expected('the end of the step, or "|" and dice,')
        self.table = line.table(_ROLLS)

    def step(self, camp: Camp, catalogue: Catalogue, resting: tuple[str, ...]) -> Step:
        def machine(keyword: str = "") -> str:
            return match_name("machine", self.names.get(keyword, self.object), camp.machines)

        def worker() -> str:
            if "by" not in self.names:
                raise FileError('a vehicle is repaired by a creature with tools: add "by" and its name')
            return match_name("worker", self.names["by"], camp.crew)

        def part() -> Component:
            fitted = [part for each in camp.machines.values() for part in each.design.components]
            known = {each.id: each for each in (*fitted, *camp.parts)} | catalogue.components
            return catalogue.find("component", self.object, known)

        def frame(keyword: str = "") -> Design:
            return catalogue.frame_of(require_rig(camp.machines[machine(keyword)]).design)

        def repair() -> Step:
            if camp.machines[machine()].is_rig:
                return downtime.RepairRig(machine(), self.numbers.get("for"))
            if self.numbers.get("for", 1) != 1:
                raise FileError("a vehicle's repair is one check an hour: give a line for each hour")
            sets = {each.value: each for each in downtime.TOOL_ABILITIES}
            tools = pick("tool set", self.names["with"], sets) if "with" in self.names else None
            return downtime.RepairVehicle(machine(), worker(), tools)

        def rest() -> Step:
            alone = (match_name("creature", self.names["by"], camp.crew),) if "by" in self.names else ()
            return downtime.TakeRest(pick("rest", self.object, ids_of(Rest)), alone or resting)

        fixes = {each.value: each for each in FIXES}
        steps: dict[str, Callable[[], Step]] = {
            "right": lambda: downtime.SetUpright(machine()),
            "clear": lambda: downtime.ClearWreckPoints(machine(), worker()),
            "repair": repair,
            "leave": lambda: downtime.LeaveStation(match_name("worker", self.object, camp.crew)),
            "fix": lambda: downtime.FixMalfunction(
                machine("on"), pick("malfunction", self.object, fixes), worker()
            ),
            "dismantle": lambda: downtime.Dismantle(machine()),
            "strip": lambda: downtime.Strip(machine()),
            "source": lambda: downtime.Source(part(), worker(), self.numbers.get("bonus", 0)),
            "wait": downtime.MoveOn,
            "install": lambda: downtime.Install(machine("on"), part(), frame("on")),
            "remove": lambda: downtime.Remove(machine("from"), part(), frame("from")),
            "level": lambda: downtime.SetLevel(machine(), self.numbers["to"], frame()),
            "refuel": lambda: downtime.AddFuel(machine(), self.numbers.get("add")),
            "travel": lambda: downtime.Travel(machine(), self.numbers["for"]),
            "rest": rest,
            "heal": lambda: downtime.Heal(
                match_name("creature", self.object, camp.crew), self.numbers["for"]
            ),
            "recover": lambda: downtime.Recover(match_name("unit", self.object, camp.units)),
        }
        return steps[self.verb]()
