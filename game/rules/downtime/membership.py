"""Who and what belongs to a party, and who sits where."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from game.rules.downtime.camp import Camp
from game.rules.refusal import Refusal
from game.rules.state import State
from game.rules.units import crew
from game.rules.units.designs import HELM, PASSENGER
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Proficiency
from game.rules.units.unit import Creature, Machine, Unit


def party_of(state: State, side: str | None, name: str) -> Camp:
    """A new party: one side of a game, as it stands and as it is seated."""
    camp = Camp.after(state)
    machines = {each.name: each for each in camp.machines.values() if each.side == side}
    members = {each.name: each for each in camp.crew.values() if each.side == side}
    return parked(Camp(machines, members, name=name))


def parked(party: Camp) -> Camp:
    """As it is kept: on no map and no side, with everyone in a seat that exists or else on foot."""
    machines = {name: replace(each, at=(0, 0), sides=()) for name, each in party.machines.items()}
    members: dict[str, Creature] = {}
    for name, each in party.crew.items():
        ride = machines.get(each.aboard or "")
        places = [each.place, PASSENGER] if ride and ride.design.station(each.place) else [PASSENGER]
        seated = first_seat(each, ride, places, members.values()) if ride else None
        members[name] = replace(seated or on_foot(each), side=None)
    captured = party.captured & {*machines, *members}
    return replace(party, machines=machines, crew=members, captured=captured, hours=0)


def on_foot(creature: Creature) -> Creature:
    return replace(creature, at=(0, 0), aboard=None, place=PASSENGER)


def first_seat(
    creature: Creature, machine: Machine, places: Iterable[str], others: Iterable[Creature]
) -> Creature | None:
    """A creature in the first of some places that is free. One who is down holds a seat like any other."""
    riders = [replace(each, hp=1) for each in others if each.aboard == machine.name]
    for place in places:
        with suppress(Refusal):
            return crew.seat(machine, riders, creature, place)
    return None


def spare_seat(creature: Creature, machines: Iterable[Machine], others: Iterable[Creature]) -> Creature:
    """A creature at an empty helm, or else a weapon, or else in a passenger's seat, or else on foot."""
    others = [each for each in others if each.name != creature.name]
    seats = []
    for machine in machines:
        design, riders = machine.design, [each for each in others if each.aboard == machine.name]
        places = [HELM] if creature.can_drive(machine) else []
        places += [station.id for station in design.stations if station.weapon and station.id != HELM]
        passengers = sum(each.place == PASSENGER for each in riders)
        has_room = passengers < design.passenger_slots if machine.is_rig else len(riders) < design.capacity
        if has_room:
            places.append(PASSENGER)
        if seat := first_seat(creature, machine, places, riders):
            seats.append(seat)
    return min(
        seats, key=lambda each: (not each.is_at_helm, each.place == PASSENGER), default=on_foot(creature)
    )


def joined(party: Camp, unit: Unit) -> Camp:
    """With a newcomer. A rig is built from the spares where it can be, and those on foot get aboard it."""
    if isinstance(unit, Creature):
        member = spare_seat(unit, party.machines.values(), party.crew.values())
        return replace(party, crew=party.crew | {unit.name: member})
    members = dict(party.crew)
    for name, each in party.crew.items():
        if each.aboard is None and party.is_present(name):
            members[name] = spare_seat(each, [unit], members.values())
    spares = Counter(party.parts) - Counter(unit.design.components)
    machines = party.machines | {unit.name: unit}
    return replace(party, machines=machines, crew=members, parts=tuple(spares.elements()))


def dismissed(party: Camp, name: str) -> Camp:
    """A machine leaves its components among the spares."""
    machine = party.machines.get(name)
    return replace(without(party, name), parts=party.parts + (machine.design.components if machine else ()))


def without(party: Camp, name: str) -> Camp:
    machine = party.machines.get(name)
    return replace(
        party,
        machines={key: each for key, each in party.machines.items() if key != name},
        crew={key: each for key, each in party.crew.items() if key != name},
        ledger=party.ledger.losing(machine) if machine else party.ledger,
    )


def renamed(party: Camp, old: str, new: str) -> Camp:
    """Earlier games have a rig under its old name, and its parts cannot be taken from there."""
    machines, members = with_names(party.machines.values(), party.crew.values(), {old: new})
    ledger = party.ledger.losing(party.machines[old]) if old in party.machines else party.ledger
    captured = frozenset(new if name == old else name for name in party.captured)
    return replace(party, machines=machines, crew=members, captured=captured, ledger=ledger)


def with_names(
    machines: Iterable[Machine], creatures: Iterable[Creature], names: dict[str, str]
) -> tuple[dict[str, Machine], dict[str, Creature]]:
    """Units by name, after some have been given new ones. Riders stay aboard."""

    def now(name: str) -> str:
        return names.get(name, name)

    return (
        {now(each.name): replace(each, name=now(each.name)) for each in machines},
        {
            now(each.name): replace(each, name=now(each.name), aboard=each.aboard and now(each.aboard))
            for each in creatures
        },
    )


def moved(party: Camp, name: str, machine: str | None, place: str = PASSENGER) -> Camp:
    """With a member in another seat, or on foot. Whoever had that seat changes places with them.

    A rig's new helmsman gains proficiency with land vehicles. Raises `Refusal` if there is no such seat.
    """
    mover, members = party.creature(name), dict(party.crew)
    if machine is None:
        return replace(party, crew=members | {name: on_foot(mover)})
    ride = party.machine(machine)
    riders = [each for each in members.values() if each.aboard == machine and each is not mover]
    holder = next((each for each in riders if each.place == place), None)
    if holder and not first_seat(mover, ride, [place], riders):
        riders.remove(holder)
        members[holder.name] = replace(holder, at=mover.at, aboard=mover.aboard, place=mover.place)
    members[name] = crew.seat(ride, [replace(each, hp=1) for each in riders], mover, place)
    return replace(party, crew={key: _licensed(each, party) for key, each in members.items()})


def restatted(party: Camp, name: str, stats: StatBlock) -> Camp:
    """With other numbers for a member, as after a new level."""
    member = _licensed(with_stats(party.creature(name), stats), party)
    return replace(party, crew=party.crew | {name: replace(member, is_stock=False)})


def with_stats(creature: Creature, stats: StatBlock) -> Creature:
    """As wounded as it was, but no nearer to being down, and with what it has spent of all that it keeps."""
    if stats == creature.stats:
        return creature
    hp = max(1, stats.hp - (creature.max_hp - creature.hp)) if creature.hp else 0
    slots = Counter(creature.slots_spent) & Counter(dict(enumerate(stats.slots, 1)))
    uses = tuple(id for id in creature.uses_spent if any(power.id == id for power in stats.powers))
    return replace(creature, stats=stats, hp=hp, slots_spent=tuple(slots.elements()), uses_spent=uses)


def _licensed(creature: Creature, party: Camp) -> Creature:
    if not creature.is_at_helm or creature.can_drive(party.machines[creature.aboard or ""]):
        return creature
    skills = creature.stats.proficiencies | {Proficiency.LAND_VEHICLES}
    return replace(creature, stats=replace(creature.stats, proficiencies=skills))
