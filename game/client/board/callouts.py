"""What pops out of a unit when something happens to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from game.client.ui.prose import TONES
from game.palette import CLEAN, MUTED, SKID, TEXT, Colour
from game.rules import events
from game.rules.events import Event
from game.rules.rolls.dice import Roll
from game.rules.state import State
from game.rules.units.stats import Condition
from game.words import terms
from game.words.text import Tone

CALLOUT_SECONDS = 1.5


@dataclass(slots=True)
class Callout:
    """A word or number that pops out of a unit."""

    unit: str
    text: str
    colour: Colour
    vague: str = ""
    """What it says to those who may not know the unit's numbers, if that differs."""
    age: float = 0


def callouts_of(before: State, event: Event, after: State) -> list[Callout]:
    return [callout] if (callout := _callout(after, event)) else list(_changes(before, after))


def _changes(before: State, after: State) -> Iterator[Callout]:
    """What can be told of an event that has no callout of its own."""
    for unit in after.units:
        was = before.machines.get(unit.name) or before.creatures.get(unit.name)
        if was is None:
            yield Callout(unit.name, _of(after, unit.name, "Joins"), TEXT)
        elif was.side != unit.side:
            yield Callout(unit.name, _of(after, unit.name, "Changes side"), TEXT)
        elif was.hp != unit.hp:
            yield _hit_points(after, unit.name, unit.hp - was.hp)


def _of(state: State, name: str, news: str) -> str:
    """A rider's callout pops out of its machine, so it needs a name."""
    return f"{name}: {news.lower()}" if name in state.creatures and state.creatures[name].aboard else news


def _hit_points(state: State, name: str, change: int) -> Callout:
    of = partial(_of, state, name)
    if change > 0:
        return Callout(name, of(f"+{change}"), CLEAN, of("Repaired" if name in state.machines else "Healed"))
    if change < 0:
        return Callout(name, of(f"−{-change}"), TONES[Tone.DIRE], of("Hit"))
    return Callout(name, of("No damage"), MUTED)


def _callout(state: State, event: Event) -> Callout | None:
    dire = TONES[Tone.DIRE]
    match event:
        case events.Hurt(unit=unit, taken=taken):
            return _hit_points(state, unit, -taken)
        case events.Rolled(roll=Roll.CONTROL, by=by, passed=True):
            return Callout(by, "Clean", CLEAN)
        case events.Rolled(roll=Roll.ATTACK, by=by, passed=False):
            return Callout(by, "Miss", TEXT)
        case events.Rolled(roll=Roll.FIX | Roll.CHECK, by=by, passed=bool(passed)):
            return Callout(by, "Success", CLEAN) if passed else Callout(by, "Failed", SKID)
        case events.Rolled(roll=Roll.OVERHEAT | Roll.ENGINE, by=by, passed=False):
            return Callout(by, "Overheated" if event.roll is Roll.OVERHEAT else "Stalled", SKID)
        case events.Mishapped(machine, mishap):
            name, tone = terms.MISHAPS[mishap]
            return Callout(machine, f"{name}!", TONES[tone])
        case events.Malfunctioned(machine, malfunction, True):
            return Callout(machine, terms.malfunction_name(malfunction), SKID)
        case events.BrokeDown(machine):
            return Callout(machine, "Broken down", dire)
        case events.WreckPointsChanged(machine, change):
            return Callout(machine, "Wreck point", dire) if change > 0 else Callout(machine, "Cleared", CLEAN)
        case events.ConditionChanged(unit, Condition.DESTROYED):
            return Callout(unit, "Destroyed", dire)
        case events.Captured(machine):
            return Callout(machine, "Taken!", TEXT)
        case events.Acted(creature, use):
            return Callout(creature, terms.label(use), TEXT)
        case events.Heaved(machine, heaves, needed):
            return Callout(machine, f"Heave {heaves}/{needed}", TEXT, "Heave")
        case events.Refuelled(machine):
            return Callout(machine, "+1 gallon", CLEAN, "Refuelled")
        case events.Untethered(tether, snapped):
            return Callout(tether.rig, "Line parts" if snapped else "Released", TEXT)
    return None
