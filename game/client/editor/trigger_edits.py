"""Changes to a scenario's triggers. Each gives a new state, or raises why it cannot."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from game import limits
from game.client.editor import map_edits, unit_edits
from game.files.content.loading import stock_catalogue
from game.files.errors import FileError
from game.files.scenarios.trigger_content import TriggerContent
from game.files.schema.spelling import as_id, folded
from game.rules.commands import GmAdd, GmBuild, GmCommand, GmHide
from game.rules.game_master.groundworks import Groundwork, worked
from game.rules.game_master.placements import newcomer
from game.rules.refusal import Refusal
from game.rules.road import retargeting
from game.rules.road.knowledge import revealing
from game.rules.space.grid import Box
from game.rules.state import State, Trigger
from game.rules.turns.sides import Side
from game.rules.units import crew
from game.rules.units.designs import CLINGING, PASSENGER
from game.rules.units.unit import Creature, Machine, Unit

_OWN_ZONE = "trigger-zone"
_AREAS_TO_A_LINE = limits.LINE_LENGTH // 20
"""A trigger's move is one line of its file."""


def with_new(state: State) -> State:
    if len(state.triggers) >= limits.TRIGGERS:
        raise FileError(f"a scenario holds at most {limits.TRIGGERS} triggers")
    taken = {folded(each.name) for each in state.triggers}
    name = next(name for name in (f"Trigger {number}" for number in count(1)) if folded(name) not in taken)
    return replace(state, triggers=(*state.triggers, Trigger(name, (), 2)))


def changed(state: State, trigger: Trigger, **changes: Any) -> State:
    new = replace(trigger, **changes)
    if len(new.rulings) > limits.TRIGGER_MOVES:
        raise FileError(f"a trigger makes at most {limits.TRIGGER_MOVES} moves")
    return replace(state, triggers=tuple(new if each.name == new.name else each for each in state.triggers))


def renamed(state: State, trigger: Trigger, given: str) -> State:
    name = unit_edits.valid_name(given, [each.name for each in state.triggers if each.name != trigger.name])
    return replace(state, triggers=retargeting.trigger_renamed(state.triggers, trigger.name, name))


def removed(state: State, trigger: Trigger) -> State:
    triggers = retargeting.trigger_renamed(state.triggers, trigger.name, None)
    return _tidied(replace(state, triggers=triggers), trigger.zone)


def timed(state: State, trigger: Trigger) -> State:
    """With it waiting for a round, and no longer for a zone."""
    return _tidied(changed(state, trigger, zone=None, side=None, round=max(2, trigger.round)), trigger.zone)


def watching(state: State, trigger: Trigger, zone: str | Box) -> State:
    """With it waiting for one of the map's zones, or for a new one. At first that is for the first side."""
    if trigger.zone is None:
        trigger = replace(trigger, round=1, side=next(iter(state.side_names), None))
    if isinstance(zone, str):
        return _tidied(changed(state, trigger, zone=zone), trigger.zone)
    state = _tidied(changed(state, trigger, zone=None), trigger.zone)
    name = map_edits.new_zone_name(state.board, _OWN_ZONE, _OWN_ZONE)
    return changed(map_edits.with_zone(state, name, zone), trigger, zone=name)


def with_groundwork(state: State, trigger: Trigger, moves: Iterable[Groundwork]) -> State:
    return changed(state, trigger, rulings=(*trigger.rulings, *_in_lines(moves)))


def with_reveal_switched(state: State, trigger: Trigger, unit: str) -> State:
    reveal = GmHide(unit, hidden=False)
    others = tuple(each for each in trigger.rulings if each != reveal)
    return changed(state, trigger, rulings=others if reveal in trigger.rulings else (*others, reveal))


def without_move(state: State, trigger: Trigger, number: int) -> State:
    """A machine that no longer comes takes its crew with it."""
    ruling = trigger.rulings[number]
    if isinstance(ruling, GmAdd):
        return unit_edits.removed(state, ruling.name)
    return changed(state, trigger, rulings=trigger.rulings[:number] + trigger.rulings[number + 1 :])


def with_sides_kept(before: State, after: State) -> State:
    """A side that is not listed goes with its last unit, unless a trigger names it. Then all are listed."""
    gone = [name for name in before.side_names if name not in after.side_names]
    if all(retargeting.side_renamed(after.triggers, name, None) == after.triggers for name in gone):
        return after
    return replace(after, sides=tuple(after.side(name) or Side(name) for name in (*after.side_names, *gone)))


def foreseen(start: State, trigger: Trigger) -> State:
    """The start with a trigger's ground changed, its units brought in and its ambush shown."""
    state = start.copy()
    for ruling in trigger.rulings:
        with suppress(Refusal):
            if isinstance(ruling, Groundwork):
                state.board = worked(state.board, [ruling])
            elif isinstance(ruling, GmAdd):
                state = _arrived(state, ruling)
            elif isinstance(ruling, GmHide) and not ruling.hidden:
                for event in revealing(state, state.unit(ruling.target)):
                    event.apply(state)
    return crew.muster(state)


def recorded(start: State, number: int, before: State, after: State) -> State:
    """The start, with one trigger bringing in the units that an edit of its `foreseen` state has left."""
    own = {add.name for add in retargeting.arrivals([start.triggers[number]])}
    others = {unit.name: unit for unit in before.units if unit.name not in own}
    units = {unit.name: unit for unit in after.units}
    is_kept = all(units.get(name) == unit for name, unit in others.items())
    if not is_kept or (before.board, before.sides) != (after.board, after.sides):
        raise FileError("a trigger is recording; click Done to change how the game starts")
    trigger = after.triggers[number]
    rulings = list(trigger.rulings)
    places = {each.name: place for place, each in enumerate(rulings) if isinstance(each, GmAdd)}
    for name, unit in units.items():
        if name in others or unit in before.units:
            continue
        if name in places and places.get(unit.aboard or "", -1) < places[name]:
            rulings[places[name]] = _adding(unit)
        else:
            rulings.append(_adding(unit))
    # A rider who has moved to a machine that comes later has just been listed again, after it.
    last = {each.name: each for each in rulings if isinstance(each, GmAdd)}
    kept = tuple(each for each in rulings if not isinstance(each, GmAdd) or each is last[each.name])
    triggers = changed(after, trigger, rulings=kept).triggers
    return replace(start, triggers=TriggerContent(triggers, stock_catalogue()).triggers)


def _arrived(state: State, add: GmAdd) -> State:
    unit = newcomer(add)
    if isinstance(unit, Creature) and add.machine:
        return unit_edits.seated(state, unit, state.machine(add.machine), add.place)
    return unit_edits.with_unit(state, unit)


def _adding(unit: Unit) -> GmAdd:
    if isinstance(unit, Machine):
        return GmAdd(unit.name, unit.design.id, unit.design, unit.side, unit.at, unit.facing)
    place = None if unit.aboard is None else PASSENGER if unit.place == CLINGING else unit.place
    add = GmAdd(unit.name, as_id(unit.name), unit.stats, unit.side, unit.at)
    return replace(add, machine=unit.aboard, place=place, initiative=unit.initiative)


def _in_lines(moves: Iterable[Groundwork]) -> Iterator[GmCommand]:
    for move in moves:
        if isinstance(move, GmBuild):
            yield move
            continue
        for first in range(0, len(move.areas), _AREAS_TO_A_LINE):
            yield replace(move, areas=move.areas[first : first + _AREAS_TO_A_LINE])


def _tidied(state: State, zone: str | None) -> State:
    """Without a zone that was dragged out for a trigger, once nothing wants it."""
    if zone and zone.startswith(_OWN_ZONE) and zone not in retargeting.zones_wanted(state):
        return map_edits.renamed_zone(state, zone, None)
    return state
