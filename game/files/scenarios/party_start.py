"""Putting a party in the place of one of a scenario's sides."""

from dataclasses import replace
from operator import mul

from game import limits
from game.files.errors import FileError, quoted, within
from game.files.schema.spelling import folded, match_name, numbered
from game.rules.downtime import Camp
from game.rules.downtime.membership import first_seat, on_foot, spare_seat, with_names
from game.rules.road.retargeting import arrivals, units_renamed
from game.rules.space.start_line import placed
from game.rules.state import State
from game.rules.turns.sides import Goal, Side
from game.rules.units import crew
from game.rules.units.designs import HELM, PASSENGER
from game.rules.units.players import Player
from game.rules.units.unit import Creature, Machine, Unit

_NO_SIDE = "Party"


def open_sides(start: State) -> list[str]:
    """Those whose place a party can take. A game has one party at most."""
    return [start.party_side.name] if start.party_side else start.side_names or [_NO_SIDE]


def with_party(start: State, party: Camp, side: str | None = None) -> State:
    """It takes the first side's place, unless told another. Raises a `FileError` if it cannot play."""
    if start.round:
        raise FileError("a party cannot join a game that is under way; name a scenario")
    side = open_sides(start)[0] if side is None else match_name("side", side, open_sides(start))
    machines = [replace(each, sides=(side,)) for each in party.machines.values() if party.sets_out(each)]
    members = _seated(
        [replace(each, side=side) for each in party.crew.values() if party.sets_out(each)], machines
    )
    if not members:
        advice = "give it a rest, or bring somebody back" if party.crew else "add a character to it"
        raise FileError(f"the party {quoted(party.name)} has nobody who is fit to play; {advice}")
    old = [unit for unit in start.units if unit.side == side]
    state = _others(start, side, party)
    strays = [each for each in state.creatures.values() if each.aboard and each.aboard not in state.machines]
    state.machines = {each.name: each for each in machines} | state.machines
    state.creatures = {each.name: each for each in members} | state.creatures
    state.creatures |= {each.name: on_foot(each) for each in strays}
    if len(state.machines) > limits.MACHINES or len(state.creatures) > limits.CREATURES:
        raise FileError(
            f"with the party it is past {limits.MACHINES} machines or {limits.CREATURES:,} creatures"
        )
    state.sides = _sides(start, side, party.name)
    walkers = [each.name for each in members if each.aboard is None] + [each.name for each in strays]
    marks = list({start.body(unit).name: start.body(unit) for unit in old}.values())
    with within(f"the party {quoted(party.name)}"):
        state = placed(state, [*(each.name for each in machines), *walkers], marks)
    state.creatures |= _with_initiative(state, members, old)
    return crew.muster(state)


def _sides(start: State, side: str, party: str) -> tuple[Side, ...]:
    """A person plays the party. If that leaves the only side that one did play, the computer takes it."""
    # A scenario that does not list the side has no goal for it.
    sides = start.sides if start.side(side) else (*start.sides, Side(side, Goal(all_down=False)))
    people = [each for each in sides if each.player is Player.HUMAN]
    if len(people) == 1:
        sides = tuple(replace(each, player=Player.COMPUTER) for each in sides)
    return tuple(
        replace(each, party=party, player=Player.HUMAN) if each.name == side else each for each in sides
    )


def _others(start: State, side: str, party: Camp) -> State:
    """Without the side. The party keeps its names, so a namesake in the scenario is numbered."""
    ours = {folded(name) for name in (*party.machines, *party.crew)}
    theirs = [unit.name for unit in start.units if unit.side != side]
    theirs += [add.name for add in arrivals(start.triggers)]
    taken, names = ours | set(map(folded, theirs)), {}
    for name in theirs:
        if folded(name) in ours:
            names[name] = numbered(name, taken)
            taken.add(folded(names[name]))
    machines, creatures = with_names(
        (each for each in start.machines.values() if each.side != side),
        (each for each in start.creatures.values() if each.side != side),
        names,
    )
    gone = [
        unit.name
        for unit in start.units
        if unit.side == side and unit.name not in (*party.machines, *party.crew)
    ]
    triggers = units_renamed(start.triggers, dict.fromkeys(gone) | names)
    return replace(start, machines=machines, creatures=creatures, triggers=triggers)


def _seated(members: list[Creature], machines: list[Machine]) -> list[Creature]:
    """Those whose machine stays behind find other seats, and a rider who can drive takes an empty helm."""
    rides = {each.name for each in machines}
    seated = {each.name: each for each in members}
    for each in members:
        if each.aboard and each.aboard not in rides:
            seated[each.name] = spare_seat(each, machines, seated.values())
    for machine in machines:
        riders = [each for each in seated.values() if each.aboard == machine.name]
        drivers = [each for each in riders if each.can_drive(machine)]
        if drivers and not any(each.is_at_helm for each in riders):
            relief = min(drivers, key=lambda each: each.place != PASSENGER)
            others = [each for each in riders if each is not relief]
            seated[relief.name] = first_seat(relief, machine, [HELM], others) or relief
    return list(seated.values())


def _with_initiative(state: State, members: list[Creature], old: list[Unit]) -> dict[str, Creature]:
    """If the scenario fixes the side's order, the party has it, helmsmen first. Any more go before."""

    def precedence(member: Creature) -> tuple[bool, int]:
        """The machine in front goes first, so that it is not in the way."""
        if not member.is_at_helm:
            return True, 0
        machine = state.machines[member.aboard or ""]
        return False, -sum(map(mul, machine.at, machine.facing.step))

    creatures = sorted((each for each in old if isinstance(each, Creature)), key=lambda c: not c.is_at_helm)
    numbers = [each.initiative for each in creatures] or [None]
    top, extra = numbers[0], range(len(members) - len(numbers), 0, -1)
    numbers[:0] = [None if top is None else min(limits.BONUS, top + more) for more in extra]
    order = zip(sorted(members, key=precedence), numbers, strict=False)
    return {each.name: replace(state.creatures[each.name], initiative=number) for each, number in order}
