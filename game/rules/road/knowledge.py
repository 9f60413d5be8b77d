"""Who knows of whom, and what gives a hidden unit away."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from game.rules import events
from game.rules.events import Concealed, Event
from game.rules.space.cover import is_in_sight
from game.rules.state import State, Turn
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import replace

Sides = Collection[str | None]

# Every move asks, and this is several times quicker than a generator.
_IS_HIDDEN = attrgetter("hidden")


def has_hidden_units(state: State) -> bool:
    return any(map(_IS_HIDDEN, state.creatures.values())) or any(map(_IS_HIDDEN, state.machines.values()))


def is_known(state: State, unit: Unit, sides: Sides) -> bool:
    """A side knows of its own units, of any machine that it rides, and of all that is not hidden."""
    if unit.side in sides:
        return True
    if isinstance(unit, Machine):
        return not unit.hidden or any(rider.side in sides for rider in state.riders(unit))
    return not unit.hidden and (unit.aboard is None or is_known(state, state.body(unit), sides))


def unknown_to(state: State, sides: Sides) -> frozenset[str]:
    if not has_hidden_units(state):
        return frozenset()
    return frozenset(unit.name for unit in state.units if not is_known(state, unit, sides))


def is_unseen(creature: Creature, sides: Sides) -> bool:
    """An invisible stranger on foot can be named, but nobody is shown where it is."""
    return Condition.INVISIBLE in creature.conditions and not creature.aboard and creature.side not in sides


def unseen_by(state: State, sides: Sides) -> frozenset[str]:
    return frozenset(each.name for each in state.creatures.values() if is_unseen(each, sides))


def in_view_of(state: State, sides: Sides) -> State:
    """What they know, less the unseen: for measuring, and for whatever would point at a unit."""
    return _without(known_to(state, sides), unseen_by(state, sides))


def known_to(state: State, sides: Sides) -> State:
    """The game as some sides know it, with no trigger and nothing that is hidden from them.

    Where there is no such thing, it is the state that was given. While an unknown creature acts, nobody does.
    """
    return _without(state, unknown_to(state, sides))


def _without(state: State, unknown: frozenset[str]) -> State:
    if not (unknown or state.triggers or state.board.as_known is not state.board):
        return state
    known = state.copy()
    known.board, known.triggers = state.board.as_known, ()
    if not unknown:
        return known
    known.machines = {name: each for name, each in state.machines.items() if name not in unknown}
    known.creatures = {name: each for name, each in state.creatures.items() if name not in unknown}
    known.order = tuple(name for name in state.order if name not in unknown)
    known.tethers = tuple(
        each for each in state.tethers if each.rig not in unknown and each.target not in unknown
    )
    if state.queue is not None or state.turn.creature in unknown:
        known.queue = tuple(name for name in state.to_come if name not in unknown)
    if state.turn.creature in unknown:
        known.turn = Turn()
    for unit in known.units:
        if any(each.source in unknown for each in unit.effects):
            effects = tuple(
                replace(each, source=None, timed_by=None) if each.source in unknown else each
                for each in unit.effects
            )
            events.put(known, replace(unit, effects=effects))
    return known


def known_to_actor(state: State) -> State:
    """What the acting creature's moves are judged by."""
    has_secrets = state.triggers or state.board.as_known is not state.board or has_hidden_units(state)
    return known_to(state, (state.actor.side,)) if has_secrets and state.actor else state


def revealing(state: State, unit: Unit) -> list[Concealed]:
    """A rider that is revealed shows its machine, and a machine that is revealed shows all aboard."""
    body = state.body(unit)
    together: list[Unit] = (
        [body, *state.riders(body)] if isinstance(body, Machine) and body.hidden else [unit]
    )
    return [Concealed(each.name, False) for each in together if each.hidden]


def given_away(state: State, event: Event) -> list[Concealed]:
    """What must be told before an event, so that it makes sense to those who see it."""
    match event:
        case events.Hurt(unit=name, taken=taken) if taken:
            return revealing(state, state.unit(name))
        case events.Attacked(attacker=name) | events.Sprang(creature=name) | events.Foiled(creature=name):
            return revealing(state, state.unit(name))
        case events.Placed(unit=name) | events.Seated(creature=name):
            # One who gets off a hidden machine is no less hidden for that.
            unit = state.unit(name)
            return [Concealed(name, True)] if state.body(unit).hidden and not unit.hidden else []
    return []


def sightings(state: State, mover: str | None = None) -> Iterator[tuple[Creature, Unit]]:
    """Each creature that is up and next to a unit that it does not know of, with no wall between.

    One with no side is nobody's enemy, and counts only as it moves, lest it pass through what is hidden.
    """
    for unit in state.units:
        if not unit.hidden:
            continue
        box = state.box(unit)
        for finder in state.creatures.values():
            there = state.box(finder)
            if (
                finder.hp
                and (finder.side is not None or state.body(finder).name == mover)
                and there.steps_to(box) <= 1
                and not is_known(state, unit, (finder.side,))
                and is_in_sight(state.board_between(finder, unit), there, box)
            ):
                yield finder, unit
