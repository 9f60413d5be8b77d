"""What can befall a unit, and the roll and the deed that brought it about."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.rules import events
from game.rules.events import Event, Mishap, Rolled, Rule
from game.rules.rolls.dice import Roll
from game.rules.state import State
from game.rules.units.stats import Condition
from game.rules.units.unit import Machine, Unit
from game.words.history import StandingMove


class Plight(NamedTuple):
    """A worse one is greater."""

    rank: int
    state: str
    """As in "Jackal: overturned"."""
    verb: str
    """As in "Jackal turned and rolled over"."""


PRONE = Plight(1, "prone", "fell")
WOBBLED = Plight(2, "wobbled", "wobbled")
SKIDDED = Plight(3, "skidded", "skidded")
MALFUNCTION = Plight(4, "malfunction", "malfunctioned")
DOWN = Plight(5, "down", "went down")
OVERTURNED = Plight(6, "overturned", "overturned")
CAPTURED = Plight(7, "captured", "was captured")
BROKEN_DOWN = Plight(8, "broken down", "broke down")
DESTROYED = Plight(9, "destroyed", "was destroyed")
_CONDITIONS = {Condition.PRONE: PRONE, Condition.OVERTURNED: OVERTURNED, Condition.DESTROYED: DESTROYED}
_RUN_DOWN = (Rule.RAM, Rule.SLAM)
_FALLS = {
    Rule.SKID: "in the skid",
    Rule.BREAKDOWN: "in the crash",
    Rule.ROLLED: "as the vehicle rolls",
    Rule.JUMP: "from the failed jump",
    Rule.SHOVE: "by the shove",
    Rule.PUSH: "by the push",
    Rule.FALL: "by the fall",
    Rule.COLLAPSE: "by the fall",
    Rule.PULL: "as the line pulls it off",
    Rule.SALVAGE_ARM: "as the arm drags it off",
}


def fate_of(state: State, event: Event) -> tuple[str, Plight] | None:
    """Whom an event befalls, and how."""
    match event:
        case events.Hurt(unit, hp=0) | events.HitPointsChanged(unit, hp=0) if unit in state.creatures:
            return unit, DOWN
        case events.ConditionChanged(unit, condition, True) if condition in _CONDITIONS:
            return unit, _CONDITIONS[condition]
        case events.Mishapped(machine, Mishap.WOBBLE | Mishap.SKID):
            return machine, WOBBLED if event.mishap is Mishap.WOBBLE else SKIDDED
        case events.Malfunctioned(machine, took_effect=True):
            return machine, MALFUNCTION
        case events.BrokeDown(machine) | events.HitPointsChanged(machine, hp=0):
            return machine, BROKEN_DOWN
        case events.Captured(machine):
            return machine, CAPTURED
    return None


def lasts(fate: Plight, unit: Unit) -> bool:
    """Whether a fate that puts a unit out of the game still holds."""
    if fate == OVERTURNED:
        return isinstance(unit, Machine) and unit.is_overturned
    return fate == CAPTURED or (fate >= DOWN and not unit.hp)


def cause_of(unit: Unit, condition: Condition, earlier: Sequence[Event]) -> str:
    """What follows "is prone" and the like, from the move's events so far. Empty for a plain ruling."""
    for place in reversed(range(len(earlier))):
        match earlier[place]:
            case events.WreckPointsChanged(unit.name) if condition is Condition.DESTROYED:
                return "by its last wreck point"
            case events.Attacked(_, unit.name, weapon) if condition is Condition.DESTROYED:
                return f"by the {weapon}"
            case _ if condition is Condition.DESTROYED:
                continue
            case events.ConditionChanged(machine, Condition.OVERTURNED, True) if machine == unit.aboard:
                return f"as {machine} overturns"
            case events.Malfunctioned(unit.name, Condition.OVERTURNED):
                return "by the malfunction"
            case Rolled(rule=rule, by=unit.name, passed=False) if rule in _RUN_DOWN:
                rammer = next(each for each in reversed(earlier[:place]) if isinstance(each, events.Rammed))
                return f"by {rammer.machine}, having failed the save"
            case Rolled(rule=rule, by=unit.name, passed=False) | events.Placed(unit.name, _, rule) if (
                rule in _FALLS
            ):
                return _FALLS[rule]
    return ""


def wobble_cause(past: Iterable[StandingMove], machine: str) -> str | None:
    """What follows "wobbling from", given the moves so far with the newest first."""
    for move in past:
        for place, event in reversed(list(enumerate(move.events))):
            if event == events.ConditionChanged(machine, Condition.WOBBLING) or (
                isinstance(event, events.Mishapped) and event.machine == machine
            ):
                return f"{_jolt(move.events[:place], machine)} in round {move.before.round}"
    return None


def _jolt(earlier: Sequence[Event], machine: str) -> str:
    for event in reversed(earlier):
        match event:
            case events.Rammed(rammer):
                return "its collision" if rammer == machine else f"{rammer}'s ram"
            case events.Attacked(attacker) | events.Blasted(attacker) | events.PowerUsed(attacker) if (
                attacker
            ):
                return f"{attacker}'s hit"
            case Rolled(Roll.CONTROL, Rule.HAZARD):
                return "a hazard"
            case Rolled(Roll.CONTROL):
                return "its failed turn"
    return "a ruling"


def deciding_roll(unit: Unit, fate: Plight, earlier: Sequence[Event]) -> Rolled | None:
    """The d20 on which a fate hung, of the move's events so far."""
    is_a_mishap = fate in (WOBBLED, SKIDDED)
    for event in reversed(earlier):
        match event:
            case events.Mishapped(machine, Mishap.ROLLOVER) if machine in (unit.name, unit.aboard):
                is_a_mishap = True
            case Rolled(Roll.CONTROL | Roll.MISHAP) if is_a_mishap:
                return event
            case Rolled(Roll.ATTACK) | Rolled(Roll.SAVE, by=unit.name) | Rolled(rule=Rule.JUMP, passed=False):
                return event
    return None
