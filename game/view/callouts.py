"""What pops out of a unit when something happens to it."""

from collections.abc import Iterator
from typing import NamedTuple

from game.match.seats import Seat
from game.rules import events
from game.rules.events import Event, Mishap
from game.rules.road.witness import Glimpsed
from game.rules.state import State
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.powers import effect_tone, power_name
from game.words.text import TextLine, Tone, line, signed, unit_name


class Callout(NamedTuple):
    unit: str
    text: str
    tone: Tone = Tone.PLAIN
    note: TextLine | None = None
    """Under a loss or a gain of hit points: whose they are, and how many are left."""


def callouts_of(before: State, event: Event, after: State, seat: Seat) -> tuple[Callout, ...]:
    """A seat that may not know a unit's numbers is told only what kind of thing happened."""
    if isinstance(event, events.TakenBack | Glimpsed):
        return ()
    own = _callout(after, event, seat)
    return (own,) if own else tuple(_changes(before, after, seat))


def _changes(before: State, after: State, seat: Seat) -> Iterator[Callout]:
    """What can be told of an event that has no callout of its own."""
    for unit in after.units:
        was = before.find(unit.name)
        if was is unit:
            continue
        if was is None:
            yield Callout(unit.name, _of(unit, "Joins"))
        elif was.side != unit.side:
            yield Callout(unit.name, _of(unit, "Changes side"))
        elif was.hp != unit.hp:
            yield _hit_points(unit, unit.hp - was.hp, seat)


def _waits(creature: Creature, power: str) -> bool:
    """Whether it is a reaction, which has been called out already."""
    return any(each.name == power for each in creature.stats.reactions)


def _of(unit: Unit, news: str, keeps_case: bool = False) -> str:
    """A rider's callout pops out of its machine, so it needs a name."""
    return f"{unit.name}: {news if keeps_case else news.lower()}" if unit.aboard else news


def _hit_points(unit: Unit, change: int, seat: Seat) -> Callout:
    if not change:
        return Callout(unit.name, _of(unit, "No damage"), Tone.MUTED)
    vague, tone = "Hit", Tone.DIRE
    if change > 0:
        vague, tone = "Repaired" if isinstance(unit, Machine) else "Healed", Tone.GOOD
    name = unit_name(unit)
    if not unit.hp and not isinstance(unit, Machine):
        note = line(name, " is down", tone=Tone.STRONG)
    elif seat.knows(unit.side):
        note = line(name, f": {unit.hp} HP" + (" left" if change < 0 else ""), tone=Tone.STRONG)
    else:
        note = line(name)
    return Callout(unit.name, signed(change) if seat.knows(unit.side) else vague, tone, note)


def _callout(state: State, event: Event, seat: Seat) -> Callout | None:
    match event:
        case events.Hurt(unit=name, taken=taken):
            return _hit_points(state.unit(name), -taken, seat)
        case events.ConditionChanged(machine, Condition.OVERTURNED, True):
            return Callout(machine, "Overturned", Tone.DIRE)
        case events.Mishapped(machine, Mishap.WOBBLE | Mishap.SKID as mishap):
            name, tone = terms.MISHAPS[mishap]
            return Callout(machine, f"{name}!", tone)
        case events.Malfunctioned(machine, malfunction, True) if malfunction is not Condition.OVERTURNED:
            return Callout(machine, terms.malfunction_name(malfunction), Tone.BAD)
        case events.BrokeDown(machine):
            return Callout(machine, "Broken down", Tone.DIRE)
        case events.WreckPointsChanged(machine, change) if change > 0:
            return Callout(machine, "Wreck point", Tone.DIRE)
        case events.WreckPointsChanged(machine):
            return Callout(machine, "Cleared", Tone.GOOD)
        case events.ConditionChanged(name, Condition.DESTROYED, True):
            return Callout(name, "Destroyed", Tone.DIRE)
        case events.PowerUsed(name, power) if not _waits(state.creatures[name], power):
            return Callout(name, _of(state.unit(name), power, keeps_case=True), Tone.STRONG)
        case events.Reacted(name, _, reaction):
            creature = state.creatures[name]
            return Callout(
                name, _of(creature, f"{power_name(creature, reaction.power)}!", keeps_case=True), Tone.STRONG
            )
        case events.Sprang(name):
            return Callout(name, _of(state.unit(name), "Ready!"), Tone.STRONG)
        case events.Concealed(name, False) if not state.unit(name).aboard:
            return Callout(name, "Revealed!", Tone.STRONG)
        case events.PatchMet(name, hazard):
            return Callout(name, f"{hazard}!", Tone.WARNING)
        case events.Foiled(name):
            return Callout(name, "Foiled", Tone.GOOD)
        case events.EffectBegan(name, active) if active.source != name:
            unit = state.unit(name)
            return Callout(
                name, _of(unit, active.effect.name, keeps_case=True), effect_tone(state, unit, active)
            )
        case events.ConditionChanged(name, Condition.STABLE | Condition.DEAD as condition, True):
            tone = Tone.GOOD if condition is Condition.STABLE else Tone.DIRE
            return Callout(name, _of(state.unit(name), terms.label(condition)), tone)
        case events.Captured(machine):
            return Callout(machine, "Taken!")
        case events.Acted(creature, use):
            return Callout(creature, terms.label(use))
        case events.Heaved(machine, heaves, needed):
            is_known = seat.knows(state.machines[machine].side)
            return Callout(machine, f"Heave {heaves}/{needed}" if is_known else "Heave")
        case events.Refuelled(machine):
            is_known = seat.knows(state.machines[machine].side)
            return Callout(machine, "+1 gallon" if is_known else "Refuelled", Tone.GOOD)
        case events.Untethered(tether, snapped):
            return Callout(tether.rig, "Line parts" if snapped else "Released")
    return None
