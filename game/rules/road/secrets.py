"""Hiding and revealing units, and moves that are made in ignorance of them."""

from collections.abc import Callable, Iterable

from game.rules import commands
from game.rules.events import Concealed, Halted, with_unit_at
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution, stating
from game.rules.road.knowledge import is_known, known_to, revealing, sightings
from game.rules.space.grid import Square, footprint
from game.rules.state import State
from game.rules.units.unit import Creature, Unit, are_enemies


def plan_hide(state: State, command: commands.GmHide) -> Plan:
    unit = state.unit(command.target)
    if not command.hidden:
        if not state.is_hidden(unit):
            raise Refusal(Reason.NOT_HIDDEN, target=unit.name)
        return stating(*revealing(state, unit))
    hiding, after = Concealed(unit.name, True), state.copy()
    hiding.apply(after)
    for finder, found in sightings(after):
        if found.name == unit.name:
            raise Refusal(Reason.IN_PLAIN_SIGHT, target=unit.name, finder=finder.name)
    return stating(hiding)


def reveal(play: Resolution, unit: Unit) -> None:
    for event in revealing(play.state, play.state.unit(unit.name)):
        play.emit(event)


def reveal_those_seen(play: Resolution, mover: str | None = None) -> bool:
    """Says whether the mover has come upon any of them itself, and so halts."""
    if not play.has_secrets:
        return False
    state, halts = play.state, False
    for finder, found in list(sightings(state, mover)):
        reveal(play, found)
        if not halts and state.body(finder).name == mover:
            play.emit(Halted(state.body(finder).name, found.name))
            halts = True
    return halts


def first_sighting(state: State, mover: str, path: Iterable[Square]) -> int | None:
    """The number of the first step at which the mover finds a hidden unit, or is found."""
    moving = state.unit(mover)
    others = [unit.box for unit in state.units if unit.at and unit.name != mover]
    for step, at in enumerate(path):
        box = footprint(at, moving.size)
        is_near = any(box.steps_to(other) <= 1 for other in others)
        if is_near and any(sightings(with_unit_at(state, mover, at), mover)):
            return step
    return None


def acts_on_an_enemy(state: State, actor: Creature, command: commands.Command, plan: Plan) -> bool:
    names: set[object] = {stake.unit for stake in plan.odds(state).stakes}
    names |= {
        getattr(command, "target", None),
        getattr(command, "machine", None),
        *getattr(command, "targets", ()),
    }
    return any(unit.name in names and are_enemies(actor, unit) for unit in state.units)


def stumble(state: State, actor: Creature, planner: Callable[[State], Plan]) -> Plan:
    """For a move that only something hidden prevents. It spends nothing, and finds what was in the way."""
    unknown = [unit for unit in state.units if unit.hidden and not is_known(state, unit, (actor.side,))]
    seen = state.copy()
    for unit in unknown:
        for event in revealing(seen, seen.unit(unit.name)):
            event.apply(seen)
        try:
            planner(known_to(seen, (actor.side,)))
        except Refusal:
            return stating(*revealing(state, unit), Halted(actor.name, unit.name))
    return stating()
