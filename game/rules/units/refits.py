"""Giving a machine other parts, and seating its crew again."""

from collections.abc import Sequence
from contextlib import suppress

from game.rules.refusal import Reason, Refusal
from game.rules.state import State
from game.rules.units import crew
from game.rules.units.building import build_rig
from game.rules.units.designs import CLINGING, HELM, PASSENGER, Component, Design, Kind
from game.rules.units.unit import Creature, Machine, are_enemies
from game.rules.values import replace


def rebuilt(old: Design, frame: Design, level: int, parts: Sequence[Component]) -> Design:
    """A rig's design with other parts, under its old name. Raises `Refusal` as `build_rig` does."""
    return replace(build_rig(frame, level, parts), id=old.id, name=old.name, picture=old.picture)


def with_design(machine: Machine, design: Design) -> Machine:
    """A station that stays is as it was. Hit points that a new part allows are still to be repaired."""
    old = machine.design
    stations = {id: now for id, now in machine.stations.items() if design.station(id) == old.station(id)}
    return replace(machine, design=design, hp=min(machine.hp, design.hp), stations=stations)


def refitted(state: State, machine: Machine, design: Design) -> State:
    """As if a machine had been built that way all along: it is as damaged as it was, but no more broken."""
    hp = max(1, design.hp - (machine.max_hp - machine.hp)) if machine.hp else 0
    state = state.copy()
    state.machines[machine.name] = new = replace(with_design(machine, design), hp=hp)
    state.tethers = tuple(
        tether for tether in state.tethers if tether.rig != machine.name or design.station(tether.station)
    )
    state.creatures |= {rider.name: rider for rider in reseated(state, new, machine.design)}
    return state


def reseated(state: State, machine: Machine, before: Design) -> list[Creature]:
    """A machine's riders in their new places. Raises `Refusal` if one has none.

    Those whose stations stay keep them, and the rest of the crew take free ones, weapons first.
    Then passengers man the stations that are new. Whoever is left rides as a passenger.
    """

    def claim(rider: Creature) -> tuple[bool, bool, bool]:
        return rider.is_at_helm, bool(machine.design.station(rider.place)), bool(before.station(rider.place))

    seated: list[Creature] = []
    for rider in sorted(state.riders(machine), key=claim, reverse=True):
        crew.require_ridable(machine, rider)
        seated.append(_seated(machine, seated, rider, _places_for(rider, machine, before)))
    return seated


def _places_for(rider: Creature, machine: Machine, before: Design) -> list[str]:
    """In order of preference. Nobody is moved to the helm."""
    stations = sorted(machine.design.stations, key=lambda station: station.weapon is None)
    others = [station.id for station in stations if station.id != HELM]
    if machine.design.kind is Kind.SIEGE_WEAPON:
        return others
    if are_enemies(rider, machine) or rider.is_helpless or rider.place == CLINGING:
        return [rider.place, PASSENGER]
    if rider.place != PASSENGER:
        return [rider.place, *others, PASSENGER]
    new = [place for place in others if not before.station(place)]
    return [*new, PASSENGER] if rider.side == machine.side else [PASSENGER]


def _seated(machine: Machine, seated: list[Creature], rider: Creature, places: list[str]) -> Creature:
    for place in places:
        with suppress(Refusal):
            return crew.seat(machine, seated, rider, place)
    raise Refusal(Reason.TOO_FEW_SEATS, machine=machine.name, creature=rider.name)
