"""The moves that are open to the acting creature."""

from collections.abc import Iterator

from game.rules import commands, referee
from game.rules.commands import Command
from game.rules.driving import malfunctions
from game.rules.driving.course import Course
from game.rules.driving.helm import TURNS, Resource
from game.rules.powers.readying import is_readiable
from game.rules.powers.strength import weapon_of
from game.rules.powers.vocabulary import Means, Power, Readied
from game.rules.refusal import Reason, Refusal
from game.rules.space.doors import corner_of
from game.rules.space.footpaths import footpaths
from game.rules.space.free_spaces import spaces_beside
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.state import State
from game.rules.turns.economy import is_beside
from game.rules.units.designs import CLINGING, HELM, LOOSE_PLACES, PASSENGER, Design, Station
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.rules.values import replace

ACTIONS: tuple[Command, ...] = (commands.Dash(), commands.Disengage(), commands.Dodge())
"""Those that any creature has."""

READY_FEET = 30

_DOORS_WITHIN = 8
MOST_SIGHT_LINES = 30
"""Sight lines are dear. With more blocked shots than this, `is_idle` leaves the turn to the player."""


def legal_moves(state: State) -> list[Command]:
    """Every move that the rules allow, but the game master's. Areas are aimed only at units' corners."""
    allowed = [command for command in _candidates(state) if referee.refusal(state, command) is None]
    return [*allowed, *_steps_on_foot(state)]


def moves_against(state: State, actor: Creature, target: Unit) -> Iterator[Command]:
    """The ways in which a creature's station and attacks might be turned on a unit, allowed or not."""
    station = station_of(state, actor)
    if station and station.weapon and station.weapon.area:
        yield from (commands.FireAt(corner) for corner in state.box(target).corners())
    elif station and station.weapon:
        yield commands.Fire(target.name)
    if station and station.arm_reach:
        yield commands.Drag(target.name)
    yield from (commands.Attack(target.name, weapon.name) for weapon in actor.stats.attacks)
    yield from (
        commands.UsePower(power.id, (target.name,)) for power in actor.stats.actions if is_harmful(power)
    )


def is_harmful(power: Power) -> bool:
    return not power.helps and bool(power.payload.damage or power.payload.afflicts)


def _other_moves(state: State, actor: Creature) -> Iterator[Command]:
    """Each power takes one target, and Ready is for the usual distance."""
    yield from (commands.UsePower(power.id) for power in actor.stats.actions)
    for unit in state.units:
        name = unit.name
        yield from (
            commands.UsePower(power.id, (name,)) for power in actor.stats.actions if not is_harmful(power)
        )
        if isinstance(unit, Creature):
            yield from (commands.Shove(name), commands.Shove(name, prone=True), commands.Grapple(name))
            yield commands.Help(name)
        if are_enemies(actor, unit):
            yield from (commands.Ready(replace(each, target=name)) for each in readiable(state, actor))


def readiable(state: State, actor: Creature) -> Iterator[Readied]:
    """Each thing that a creature might ready, with no target yet."""
    station = station_of(state, actor)
    if station and station.weapon:
        yield Readied(min(READY_FEET, station.weapon.longest), "", Means.FIRE)
    for weapon in sorted(actor.stats.attacks, key=lambda each: each.range is None):
        yield Readied(min(READY_FEET, weapon.longest), "", Means.ATTACK, weapon.name)
    for power in filter(is_readiable, actor.stats.actions):
        yield Readied(
            min(READY_FEET, weapon_of(actor.stats, power, power.level).longest), "", Means.POWER, power.id
        )


def is_idle(state: State) -> bool:
    """Whether the acting creature is a rider with nothing to do, whose turn can be skipped."""
    actor = state.actor
    ride = state.ride(actor) if actor else None
    if actor is None or ride is None or state.result:
        return False
    if actor.is_at_helm or ride.hp == 0 or ride.is_overturned:
        return actor.is_helpless
    wanted: list[Command] = [each for each in chores(state, actor) if not isinstance(each, commands.Embark)]
    wanted += station_moves(station_of(state, actor))
    if actor.can_drive(ride):
        wanted.append(commands.Take(HELM))
    if actor.place == PASSENGER:
        wanted += (commands.Take(station.id) for station in ride.design.stations[1:])
    for enemy in state.units:
        if are_enemies(actor, enemy):
            wanted += (*moves_against(state, actor, enemy), commands.Embark(enemy.name))
    if _is_called_for(state, actor, ride):
        return False
    blocked = 0
    for command in wanted:
        refused = referee.refusal(state, command)
        if refused is None:
            return False
        if refused.reason in (Reason.TOTAL_COVER, Reason.NO_CLEAR_LINE):
            blocked += 1
        if blocked > MOST_SIGHT_LINES:
            return False
    return True


def _is_called_for(state: State, rider: Creature, ride: Machine) -> bool:
    """Whether a passenger could get off and fight, or an arm or a line has anything to take hold of."""
    station = ride.design.station(rider.place)
    others = [unit for unit, _ in state.blockers() if unit.name != ride.name]
    if station and station.arm_reach:
        return any(referee.refusal(state, commands.Drag(unit.name)) is None for unit in others)
    if station:
        has_line = station.weapon and station.weapon.tethers
        hulks = [unit for unit in others if has_line and (unit.side is None or not unit.hp)]
        return any(referee.refusal(state, commands.Fire(unit.name)) is None for unit in hulks)
    reach = max((weapon.longest + rider.speed for weapon in rider.stats.attacks), default=0)
    return any(
        unit.hp and are_enemies(rider, unit) and state.distance(rider, unit) <= reach for unit in state.units
    )


def chores(state: State, actor: Creature) -> Iterator[Command]:
    """The moves that a creature's surroundings may call for, allowed or not. None needs aiming."""
    yield from (commands.Stand(), commands.BreakLoose(), commands.Escape())
    yield from (commands.Stabilise(each.name) for each in state.creatures.values() if each.is_dying)
    for name, machine in state.machines.items():
        yield commands.Right(name)
        if is_beside(state, actor, machine):
            yield from (commands.Embark(name), commands.ClearWreck(name))
            if actor.aboard is None or actor.place == CLINGING:
                yield commands.Refuel(name)
            yield from (
                commands.Fix(each, name) for each in state.conditions(machine) if each in malfunctions.FIXES
            )
    for door in state.board.doors:
        corner = corner_of(door)
        if max(state.box(actor).gap(Box.around(corner))) <= _doors_within(state, actor):
            yield commands.Pry(corner) if actor.aboard else commands.UseDoor(corner, not door.closed)


def _doors_within(state: State, actor: Creature) -> int:
    """In squares."""
    station = station_of(state, actor)
    return _DOORS_WITHIN + (station.arm_reach // SQUARE_FEET if station else 0)


def station_of(state: State, creature: Creature) -> Station | None:
    ride = state.ride(creature)
    return ride.design.station(creature.place) if ride else None


def station_moves(station: Station | None) -> Iterator[Command]:
    """What can be done at a station besides aiming it, allowed now or not."""
    if station and station.weapon and station.weapon.needs_loading:
        yield commands.Load()
    if station and station.weapon and station.weapon.tethers:
        yield from (commands.Pull(), commands.Release())


def places(design: Design) -> list[str]:
    """Every place aboard: the stations, and then any others."""
    return [*(station.id for station in design.stations), *LOOSE_PLACES[design.kind]]


def _steps_on_foot(state: State) -> Iterator[Command]:
    """Each walk or way off. They come from the searches that would check them, so one check does for all."""
    try:
        actor = referee.able_actor(state)
    except Refusal:
        return
    ride = state.ride(actor)
    if ride is None:
        yield from map(commands.Walk, footpaths(state, actor))
    elif referee.refusal(state, commands.Leave()) is None:
        yield from map(commands.Leave, spaces_beside(state, actor, ride))


def _candidates(state: State) -> Iterator[Command]:
    yield commands.End()
    try:
        actor = referee.able_actor(state)
    except Refusal:
        return
    yield from (*ACTIONS, *chores(state, actor), *station_moves(station_of(state, actor)))
    yield from dict.fromkeys(move for unit in state.units for move in moves_against(state, actor, unit))
    yield from _other_moves(state, actor)
    ride = state.ride(actor)
    if ride is None:
        return
    yield from map(commands.Take, places(ride.design))
    try:
        course = Course(state, actor)
    except Refusal:
        return
    yield from (commands.Segment(resource) for resource in Resource)
    yield from (commands.Steer(degrees) for degrees in TURNS)
    clear, ramming = course.lane(), course.lane(ramming=True)
    yield from (commands.Drive(clear.feet(stride)) for stride in clear.strides)
    yield from (commands.Ram(ramming.feet(stride)) for stride in ramming.strides[len(clear.strides) :])
