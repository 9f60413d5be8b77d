"""Changes to a scenario's units and sides. Each gives a new state, or raises why it cannot."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from game import limits
from game.files import formats
from game.files.content.catalogue import Catalogue
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError, quoted
from game.files.scenarios.scenario import Scenario, ScenarioEntry
from game.files.scenarios.writing import scenario_text
from game.files.schema.spelling import folded, tidy
from game.files.storage.disk import parse_toml
from game.rules.refusal import Reason, Refusal
from game.rules.road import retargeting
from game.rules.space.board import Board
from game.rules.space.grid import Square
from game.rules.space.terrain import Terrain
from game.rules.state import DRAW, State
from game.rules.turns.sides import Side
from game.rules.units import crew, refits
from game.rules.units.designs import CLINGING, HELM, PASSENGER, Design
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit


def with_unit(state: State, unit: Unit) -> State:
    """With a unit added, or in place of the one of that name."""
    if isinstance(unit, Machine):
        return replace(state, machines=state.machines | {unit.name: unit})
    return replace(state, creatures=state.creatures | {unit.name: unit})


def newcomer(state: State, unit: Unit, side: str | None) -> Unit:
    """A unit for a side, under a name that no other has."""
    is_machine = isinstance(unit, Machine)
    if len(state.machines) >= limits.MACHINES if is_machine else len(state.creatures) >= limits.CREATURES:
        raise FileError(f"the limits are {limits.MACHINES} machines and {limits.CREATURES:,} creatures")
    name = _unused(unit.name, _names(state))
    return replace(siding(unit, side), name=name)


def placed(state: State, unit: Unit, at: Square) -> State:
    """With a unit on the ground, as near to a square as the map's edges let it be."""
    span, board = unit.size.span, state.board
    at = max(0, min(at[0], board.width - span)), max(0, min(at[1], board.height - span))
    if isinstance(unit, Creature):
        unit = replace(unit, aboard=None, place=PASSENGER)
    return with_unit(state, replace(unit, at=at))


def seated(state: State, creature: Creature, machine: Machine, place: str | None = None) -> State:
    """With a creature aboard. With no place named, it takes the first that is free and suits it."""
    riders = [rider for rider in state.riders(machine) if rider.name != creature.name]
    for station in () if place else machine.design.stations:
        if station.id != HELM or creature.can_drive(machine):
            with suppress(Refusal):
                return with_unit(state, crew.seat(machine, riders, creature, station.id))
    return with_unit(state, crew.seat(machine, riders, creature, place or PASSENGER))


def hired(state: State, machine: Machine, ready: ReadyCreature, place: str | None = None) -> State:
    """With a new creature aboard a machine, and on its side."""
    creature = newcomer(state, ready.creature(), machine.side)
    assert isinstance(creature, Creature)
    return seated(state, creature, machine, place)


def relieved(state: State, rider: Creature, ready: ReadyCreature) -> State:
    """With a new creature in a rider's seat."""
    machine = state.machines[rider.aboard or ""]
    state = removed(state, rider.name)
    creature = newcomer(state, ready.creature(), rider.side)
    assert isinstance(creature, Creature)
    return seated(state, creature, machine, PASSENGER if rider.place == CLINGING else rider.place)


def crewed(state: State, machine: Machine, catalogue: Catalogue) -> State:
    """With a driver at an empty helm, and gunners in the other empty seats while crew slots last."""
    for station in machine.design.stations:
        ready = catalogue.creatures["driver" if station.id == HELM else "gunner"]
        for _ in range(station.seats - sum(rider.place == station.id for rider in state.riders(machine))):
            with suppress(Refusal):
                state = hired(state, machine, ready, station.id)
    return state


def refitted(state: State, machine: Machine, design: Design) -> State:
    """With a machine built anew, under its old picture."""
    return refits.refitted(state, machine, replace(design, picture=machine.design.picture))


def conditions_of(unit: Unit) -> list[Condition]:
    """Those that it starts with, as a file lists them."""
    held = sorted(unit.conditions - {Condition.DESTROYED})
    if isinstance(unit, Machine):
        held += [Condition.RUPTURED_ARMOR] * unit.ruptures
        held += [Condition.DAMAGED_WEAPON for station in unit.stations.values() if station.damaged]
    return held


def afflicted(unit: Unit, conditions: list[Condition], catalogue: Catalogue) -> Unit:
    """A unit that starts with just these conditions."""
    if isinstance(unit, Creature):
        return replace(unit, conditions=frozenset(conditions))
    # What each does to a machine, and how often it can be had, is for the scenario reader to say.
    alone = Scenario(State(Board((Terrain.GROUND,)), {unit.name: unit}, {}))
    table = formats.SCENARIO.upgraded(parse_toml(scenario_text(alone, catalogue)))
    table["machines"] = [table["machines"][0] | {"conditions": conditions}]
    read = ScenarioEntry.read(table).scenario(Path(), catalogue, draft=True).start.machines[unit.name]
    return replace(unit, conditions=read.conditions, ruptures=read.ruptures, stations=read.stations)


def pictured(unit: Unit, key: str | None) -> Unit:
    if isinstance(unit, Machine):
        return replace(unit, design=replace(unit.design, picture=key))
    return replace(unit, stats=replace(unit.stats, portrait=key))


def removed(state: State, name: str) -> State:
    """Without a unit, any who ride it, or the triggers' moves that name them."""
    machines = {key: each for key, each in state.machines.items() if key != name}
    creatures = {key: each for key, each in state.creatures.items() if name not in (key, each.aboard)}
    gone = {name} | (state.creatures.keys() - creatures.keys())
    triggers = retargeting.units_renamed(state.triggers, dict.fromkeys(gone))
    return replace(state, machines=machines, creatures=creatures, triggers=triggers)


def renamed(state: State, old: str, given: str) -> State:
    new = valid_name(given, [name for name in _names(state) if name != old])

    def now(name: str) -> str:
        return new if name == old else name

    machines = {now(name): replace(each, name=now(name)) for name, each in state.machines.items()}
    creatures = {
        now(name): replace(each, name=now(name), aboard=each.aboard and now(each.aboard))
        for name, each in state.creatures.items()
    }
    triggers = retargeting.units_renamed(state.triggers, {old: new})
    return replace(state, machines=machines, creatures=creatures, triggers=triggers)


def sided(state: State, unit: Unit, side: str | None) -> State:
    """With a unit on a side. A machine takes its own side's riders with it."""
    riders = state.riders(unit) if isinstance(unit, Machine) else []
    for each in (unit, *(rider for rider in riders if rider.side in (unit.side, None))):
        state = with_unit(state, siding(each, side))
    return state


def with_new_side(state: State) -> State:
    names = state.side_names
    sides = (state.side(name) or Side(name) for name in (*names, _unused("Side", [*names, "Side"])))
    return replace(state, sides=tuple(sides))


def with_side(state: State, number: int, **changes: Any) -> State:
    sides = list(state.sides)
    sides[number] = replace(sides[number], **changes)
    return replace(state, sides=tuple(sides))


def with_other_dice(state: State, side: str) -> State:
    """With a side rolling real dice if it did not, and the game's if it did."""
    return replace(state, real_dice=state.real_dice ^ {side})


def renamed_side(state: State, number: int, given: str | None) -> State:
    """Units and triggers follow their side. With no name it is removed, and they have none."""
    old, others = state.sides[number].name, (*state.sides[:number], *state.sides[number + 1 :])
    new = None if given is None else valid_name(given, [DRAW, *(side.name for side in others)])
    state = with_side(state, number, name=new) if new else replace(state, sides=others)
    state = replace(state, triggers=retargeting.side_renamed(state.triggers, old, new))
    if old in state.real_dice:
        state = replace(state, real_dice=state.real_dice - {old} | ({new} if new else set()))
    for unit in state.units:
        if unit.side == old:
            state = with_unit(state, siding(unit, new))
    return state


def siding(unit: Unit, side: str | None) -> Unit:
    if isinstance(unit, Machine):
        return replace(unit, sides=(side,) if side else ())
    return replace(unit, side=side)


def _names(state: State) -> list[str]:
    """Of every unit, and of those that triggers would bring."""
    return [unit.name for unit in state.units] + [add.name for add in retargeting.arrivals(state.triggers)]


def _unused(name: str, taken: list[str]) -> str:
    used, stem = set(map(folded, taken)), name[: limits.NAME_LENGTH - 5].strip()
    # Twins get letters first, since a number would run into the initiative that is shown after a name.
    twins = (f"{stem} {mark}" for mark in chain(ascii_uppercase[1:], count(27)))
    return next(each for each in chain([name], twins) if folded(each) not in used)


def valid_name(given: str, taken: list[str]) -> str:
    name = tidy(given)
    if not name or not name.isprintable():
        raise FileError(f"{quoted(name)} cannot serve as a name" if name else "it needs a name")
    if folded(name) in map(folded, taken):
        raise Refusal(Reason.NAME_TAKEN, name=name)
    return name
