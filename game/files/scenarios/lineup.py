"""Putting a user's own machines and creatures in the places of a scenario's."""

from dataclasses import replace

from game.files.content.catalogue import Build, Catalogue
from game.files.content.ready_creatures import ReadyCreature
from game.files.schema.spelling import folded, numbered
from game.rules.downtime import require_roadworthy
from game.rules.events import put
from game.rules.refusal import Reason, Refusal
from game.rules.road.retargeting import arrivals, units_renamed
from game.rules.space.grid import Facing, footprint
from game.rules.state import State
from game.rules.units import crew
from game.rules.units.designs import CLINGING, PASSENGER
from game.rules.units.refits import reseated
from game.rules.units.unit import Creature, Machine, Unit

Entrant = Machine | Build | ReadyCreature
"""A machine from an earlier game, a design or a creature."""

Swaps = dict[str, Entrant]
"""By the name of the unit that each stands in for."""


def lined_up(start: State, swaps: Swaps, catalogue: Catalogue) -> State:
    """A scenario's start with some units replaced, in the same order. A `Refusal` says what does not fit."""
    names = _names(start, swaps)
    state = replace(start, machines={}, creatures={}, triggers=units_renamed(start.triggers, names))
    for slot, name in names.items():
        old = unit = start.unit(slot)
        if slot in swaps:
            unit = _in_place_of(old, newly_built(swaps[slot], catalogue), name)
        if isinstance(unit, Machine):
            state.machines[name] = unit
        else:
            state.creatures[name] = replace(unit, aboard=unit.aboard and names[unit.aboard])
    for slot in swaps:
        _make_room(state, state.unit(names[slot]), start.unit(slot))
    for slot, machine in start.machines.items():
        if slot in swaps or any(rider.name in swaps for rider in start.riders(machine)):
            new = state.machines[names[slot]]
            riders = reseated(state, new, machine.design)
            _require_fit(new, riders, may_overload=start.is_overloaded(machine))
            state.creatures |= {rider.name: rider for rider in riders}
    return crew.muster(state)


def newly_built(entrant: Entrant, catalogue: Catalogue) -> Unit:
    """An entrant as a unit, with no place yet."""
    if isinstance(entrant, ReadyCreature):
        return entrant.creature()
    if isinstance(entrant, Build):
        design = catalogue.built(entrant)
        return Machine(entrant.name, design, (0, 0), Facing.E, design.hp)
    return entrant


def _names(start: State, swaps: Swaps) -> dict[str, str]:
    """Each unit's name from now on. Twins are numbered, but a party's machine is one of a kind."""
    names = {unit.name: unit.name for unit in start.units}
    taken = {folded(name) for name in names if name not in swaps}
    taken |= {folded(add.name) for add in arrivals(start.triggers)}
    for slot, entrant in sorted(swaps.items(), key=lambda swap: not isinstance(swap[1], Machine)):
        if isinstance(entrant, Machine) and folded(entrant.name) in taken:
            raise Refusal(Reason.NAME_TAKEN, name=entrant.name)
        names[slot] = numbered(entrant.name, taken)
        taken.add(folded(names[slot]))
    return names


def _in_place_of(old: Unit, new: Unit, name: str) -> Unit:
    if isinstance(old, Machine) and isinstance(new, Machine):
        require_roadworthy(new)
        laden = old.overloaded and new.is_rig
        new = replace(new, name=name, at=old.at, facing=old.facing, sides=old.sides)
        return replace(new, overloaded=laden, hidden=old.hidden)
    if isinstance(old, Creature) and isinstance(new, Creature):
        return replace(old, name=name, stats=new.stats, hp=new.hp, conditions=frozenset(), is_stock=False)
    raise Refusal(Reason.NOT_A_MACHINE, name=old.name if isinstance(old, Creature) else new.name)


def _make_room(state: State, unit: Unit, old: Unit) -> None:
    """A larger footprint may grow in any direction, so long as it covers the old one."""
    if unit.at is None:
        return
    (x, y), growth = unit.at, range(max(0, unit.size.span - old.size.span) + 1)
    footing = state.board.footing(unit.size, unit.gait)
    others = [box for other, box in state.blockers() if other is not unit]
    for at in sorted(((x - dx, y - dy) for dx in growth for dy in growth), key=sum, reverse=True):
        box = footprint(at, unit.size)
        if footing.stands(at) and not any(map(box.overlaps, others)):
            put(state, replace(unit, at=at))
            return
    raise Refusal(Reason.NO_FOOTING, unit=unit.name, span=unit.size.span)


def _require_fit(machine: Machine, riders: list[Creature], may_overload: bool) -> None:
    """A swap leaves nobody without room, and nobody at a helm who cannot drive."""
    design = machine.design
    if not machine.is_rig:
        excess = [rider for rider in riders if rider.place != CLINGING][design.capacity :]
    elif may_overload:
        excess = []
    else:
        excess = [rider for rider in riders if rider.place == PASSENGER][design.passenger_slots :]
    if excess:
        raise Refusal(Reason.TOO_FEW_SEATS, machine=machine.name, creature=excess[0].name)
    for rider in riders:
        if rider.is_at_helm and not rider.can_drive(machine):
            raise Refusal(Reason.NOT_PROFICIENT, creature=rider.name)
