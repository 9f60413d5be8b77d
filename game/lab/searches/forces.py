"""Ways to make the opposition larger or smaller, or its rigs better or worse, one step after another."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from math import log
from typing import TYPE_CHECKING, NamedTuple

from game import limits
from game.files.schema.spelling import folded, numbered
from game.rules.commands import GmCommand, GmHide
from game.rules.refusal import Refusal
from game.rules.road.retargeting import arrivals, trigger_renamed, units_renamed
from game.rules.space.start_line import placed
from game.rules.state import State
from game.rules.units import crew, refits
from game.rules.units.designs import PASSENGER, Component
from game.rules.units.unit import Creature, Machine, Unit

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue

_FORCE = 4
"""The log-odds that go with a force's growing e times."""
_MOST_COPIES = 3


class Change(NamedTuple):
    """One thing done. Those with the same `deed` make one sentence."""

    deed: str
    what: str


class ForceChange(NamedTuple):
    state: State
    change: Change
    weight: float
    """A guess at the log-odds by which it moves the game."""


class Foes(NamedTuple):
    """The sides that may be changed, and what their rigs can be built from."""

    sides: tuple[str, ...]
    catalogue: "Catalogue"

    def bodies(self, state: State) -> list[Unit]:
        """Those on foot, and the machines with nobody else aboard. The weakest is first."""

        def is_theirs(unit: Unit) -> bool:
            sides = {each.side for each in _with_riders(state, unit) if isinstance(each, Creature)}
            return unit.side in self.sides and bool(sides) and sides <= set(self.sides)

        found = (unit for unit in state.units if unit.hp and not unit.aboard and is_theirs(unit))
        return sorted(found, key=lambda unit: _strength(state, unit))

    def machines(self, state: State) -> list[Machine]:
        return [each for each in self.bodies(state) if isinstance(each, Machine)]


def fewer_units(state: State, foes: Foes) -> Iterator[ForceChange]:
    """Reinforcements go first. Each side keeps its strongest machine, since goals are about those."""
    for add in reversed(arrivals(state.triggers)):
        if add.side in foes.sides and add.to:
            state = _without(state, [add.name])
            yield ForceChange(state, Change("Called off the arrival of", add.name), 0.3)
    bodies = foes.bodies(state)
    kept = {unit.side: unit for unit in sorted(bodies, key=lambda unit: isinstance(unit, Machine))}
    force = sum(_strength(state, unit) for unit in bodies)
    for unit in bodies:
        if unit is not kept[unit.side]:
            before, force = force, force - _strength(state, unit)
            state = _without(state, [each.name for each in _with_riders(state, unit)])
            what = f"{unit.name} with its crew" if isinstance(unit, Machine) else unit.name
            yield ForceChange(state, Change("Removed", what), _FORCE * log(before / force))


def more_units(state: State, foes: Foes) -> Iterator[ForceChange]:
    """Each is a copy of one that is there, and starts beside it."""
    bodies = foes.bodies(state)
    force = sum(_strength(state, unit) for unit in bodies)
    # The map may run out of room, or the scenario reach its limits.
    with suppress(Refusal, OverflowError):
        for unit in islice(cycle(bodies), _MOST_COPIES * len(bodies)):
            state, twin = _with_twins(state, _with_riders(state, unit))
            state = placed(state, [twin], [unit])
            before, force = force, force + _strength(state, unit)
            what = f"{twin} (a copy of {unit.name}{' and its crew' if isinstance(unit, Machine) else ''})"
            yield ForceChange(state, Change("Added", what), _FORCE * log(force / before))


def fewer_riders(state: State, foes: Foes) -> Iterator[ForceChange]:
    """Passengers go first, and never whoever makes a machine its side's."""
    riders = [
        rider
        for machine in foes.machines(state)
        if any(each.hp and crew.holds(machine, each.place) for each in state.riders(machine))
        for rider in state.riders(machine)
        if not crew.holds(machine, rider.place)
    ]
    for rider in sorted(riders, key=lambda rider: (rider.place != PASSENGER, rider.hp)):
        state = _without(state, [rider.name])
        yield ForceChange(state, Change("Removed", f"{rider.name} from {rider.aboard}"), 1.5 / len(riders))


def more_riders(state: State, foes: Foes) -> Iterator[ForceChange]:
    """Copies of each machine's last rider man its idle weapons, and then fill its passengers' seats."""
    machines = foes.machines(state)
    models = {each.name: max(reversed(state.riders(each)), key=lambda r: r.hp > 0) for each in machines}
    guns = [
        (m, gun.id) for m in machines for gun in m.design.stations if gun.weapon for _ in range(gun.seats)
    ]
    benches = [(m, PASSENGER) for n in range(_MOST_COPIES) for m in machines if n < m.design.passenger_slots]
    for machine, place in (*guns, *benches):
        riders, design = state.riders(machine), machine.design
        passengers = sum(rider.place == PASSENGER for rider in riders)
        if len(riders) >= design.capacity or (place == PASSENGER and passengers >= design.passenger_slots):
            continue
        model = models[machine.name]
        with suppress(Refusal, OverflowError):
            larger, twin = _with_twins(state, [model])
            larger.creatures[twin] = crew.seat(machine, riders, larger.creatures[twin], place)
            state = larger
            what = f"{twin} (a copy of {model.name}) aboard {machine.name}"
            yield ForceChange(state, Change("Put", what), 0.5 / len(machines))


def fewer_components(state: State, foes: Foes) -> Iterator[ForceChange]:
    """The rigs take turns. Weapons go last, since their crews would be left idle."""
    rigs = foes.machines(state)
    for name in _in_turns(rigs, max((len(rig.design.components) for rig in rigs), default=0)):
        rig = state.machines[name]
        for part in sorted(rig.design.components, key=lambda part: part.station is not None):
            parts = list(rig.design.components)
            parts.remove(part)
            if refitted := _refitted(state, foes, rig, rig.design.level, parts):
                state = refitted
                yield ForceChange(state, Change(f"Stripped {name} of", part.name), 0.8 / len(rigs))
                break


def more_components(state: State, foes: Foes) -> Iterator[ForceChange]:
    """The rigs take turns to gain a part that needs no crew. A level is raised only to make room."""
    rigs = foes.machines(state)
    useful = [part for part in foes.catalogue.components.values() if any(_merits(part)) and not part.station]
    useful.sort(key=_merits, reverse=True)
    for name in _in_turns(rigs, _MOST_COPIES + 1):
        rig = state.machines[name]
        own, fitted = rig.design.level, rig.design.components
        levels = [own, *sorted(level for level, _ in rig.design.slots_by_level if level > own)]
        for level, part in ((level, part) for level in levels for part in useful if part not in fitted):
            if refitted := _refitted(state, foes, rig, level, [*fitted, part]):
                state = refitted
                what = part.name if level == own else f"{part.name} (raising it to level {level})"
                yield ForceChange(state, Change(f"Fitted {name} with", what), 0.6 / len(rigs))
                break


def _in_turns(machines: Sequence[Machine], turns: int) -> list[str]:
    return [machine.name for machine in machines if machine.is_rig] * turns


def _merits(part: Component) -> tuple[bool, ...]:
    """In the order in which they tell in a chase."""
    return part.speed > 0, bool(part.ram_dice), part.all_terrain, part.ac > 0, bool(part.spikes), part.hp > 0


def _refitted(state: State, foes: Foes, rig: Machine, level: int, parts: Sequence[Component]) -> State | None:
    with suppress(Refusal):
        design = refits.rebuilt(rig.design, foes.catalogue.frame_of(rig.design), level, parts)
        return refits.refitted(state, rig, design)
    return None


def _with_riders(state: State, body: Unit) -> list[Unit]:
    return [body, *state.riders(body)] if isinstance(body, Machine) else [body]


def _strength(state: State, body: Unit) -> int:
    return sum(each.hp for each in _with_riders(state, body))


def _without(state: State, names: Sequence[str]) -> State:
    """A trigger that is left with nothing to do goes too."""
    state = state.copy()
    for name in names:
        state.machines.pop(name, None)
        state.creatures.pop(name, None)
    state.triggers = units_renamed(state.triggers, dict.fromkeys(names))
    while idle := next((each for each in state.triggers if not each.rulings), None):
        state.triggers = trigger_renamed(state.triggers, idle.name, None)
    return state


def _with_twins(state: State, units: Sequence[Unit]) -> tuple[State, str]:
    """With a copy of each, still in its original's place, and the first one's name.

    A copy is hidden and revealed with its original. Raises `OverflowError` past a scenario's limits.
    """
    state, coming = state.copy(), arrivals(state.triggers)
    taken, twins = {folded(each.name) for each in state.units} | {folded(add.name) for add in coming}, {}
    for unit in units:
        stem, _, number = unit.name.rpartition(" ")
        twins[unit.name] = name = numbered(
            stem if stem and number.isdigit() else unit.name, taken | {folded(stem)}
        )
        taken.add(folded(name))
        if isinstance(unit, Machine):
            state.machines[name] = replace(unit, name=name)
        else:
            state.creatures[name] = replace(unit, name=name, aboard=twins.get(unit.aboard or "", unit.aboard))

    def doubled(rulings: Sequence[GmCommand]) -> Iterator[GmCommand]:
        for ruling in rulings:
            yield ruling
            if isinstance(ruling, GmHide) and ruling.target in twins:
                yield replace(ruling, target=twins[ruling.target])

    state.triggers = tuple(replace(each, rulings=tuple(doubled(each.rulings))) for each in state.triggers)
    if (
        len(state.machines) + len(coming) > limits.MACHINES
        or len(state.creatures) + len(coming) > limits.CREATURES
        or any(len(each.rulings) > limits.TRIGGER_MOVES for each in state.triggers)
    ):
        raise OverflowError
    return state, twins[units[0].name]
