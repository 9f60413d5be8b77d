"""The moves that are open to the acting creature."""

from collections.abc import Iterator

from game.rules import commands, referee
from game.rules.commands import Command
from game.rules.driving import malfunctions
from game.rules.driving.course import Course
from game.rules.driving.helm import TURNS, Resource
from game.rules.refusal import Reason, Refusal
from game.rules.space.doors import corner_of
from game.rules.space.free_spaces import spaces_beside
from game.rules.space.walking import footpaths
from game.rules.state import State
from game.rules.units.designs import CLINGING, HELM, PASSENGER
from game.rules.units.unit import Creature, Machine, Unit, are_enemies

MOST_SIGHT_LINES = 30
"""Sight lines are dear. With more blocked shots than this, `is_idle` leaves the turn to the player."""


def legal_moves(state: State) -> list[Command]:
    """Every move that the rules allow, but the game master's. Areas are aimed only at units' corners."""
    allowed = [command for command in _candidates(state) if referee.refusal(state, command) is None]
    return [*allowed, *_steps_on_foot(state)]


def moves_against(state: State, actor: Creature, target: Unit) -> Iterator[Command]:
    """The ways in which a creature's station and attacks might be turned on a unit, allowed or not."""
    ride = state.ride(actor)
    station = ride.design.station(actor.place) if ride else None
    if station and station.weapon and station.weapon.area:
        yield from (commands.FireAt(corner) for corner in state.box(target).corners())
    elif station and station.weapon:
        yield commands.Fire(target.name)
    if station and station.arm_reach:
        yield commands.Drag(target.name)
    yield from (commands.Attack(target.name, weapon.name) for weapon in actor.stats.attacks)


def is_idle(state: State) -> bool:
    """Whether the acting creature is a rider with nothing to do, whose turn can be skipped."""
    actor = state.actor
    ride = state.ride(actor) if actor else None
    if actor is None or ride is None or state.result:
        return False
    if actor.is_at_helm or ride.hp == 0 or ride.is_overturned:
        return actor.is_helpless
    wanted = [*_chores(state), *([commands.Take(HELM)] if actor.can_drive(ride) else [])]
    wanted += (commands.Take(station.id) for station in ride.design.stations[1:] if actor.place == PASSENGER)
    for enemy in state.units:
        if are_enemies(actor, enemy):
            wanted += (*moves_against(state, actor, enemy), commands.Embark(enemy.name))
    if _is_called_for(state, actor, ride):
        return False
    hidden = 0
    for command in wanted:
        refused = referee.refusal(state, command)
        if refused is None:
            return False
        hidden += refused.reason in (Reason.TOTAL_COVER, Reason.NO_CLEAR_LINE)
        if hidden > MOST_SIGHT_LINES:
            return False
    return True


def _is_called_for(state: State, rider: Creature, ride: Machine) -> bool:
    """Whether a passenger could get off and fight, or an arm has anything at all to take hold of."""
    station = ride.design.station(rider.place)
    if station:
        others = (unit for unit, _ in state.blockers() if unit.name != ride.name and station.arm_reach)
        return any(referee.refusal(state, commands.Drag(unit.name)) is None for unit in others)
    reach = max((weapon.longest + rider.stats.speed for weapon in rider.stats.attacks), default=0)
    return any(
        unit.hp and are_enemies(rider, unit) and state.distance(rider, unit) <= reach for unit in state.units
    )


def _chores(state: State) -> Iterator[Command]:
    yield from (commands.Stand(), commands.Load(), commands.Pull(), commands.Release(), commands.BreakLoose())
    yield from (commands.Pry(corner_of(door)) for door in state.board.doors)
    for name, machine in state.machines.items():
        yield from (commands.Right(name), commands.ClearWreck(name), commands.Refuel(name))
        yield from (
            commands.Fix(each, name) for each in state.conditions(machine) if each in malfunctions.FIXES
        )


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
    yield from (commands.Dash(), commands.Disengage(), commands.Dodge(), *_chores(state))
    yield from (commands.Embark(name) for name in state.machines)
    yield from dict.fromkeys(move for unit in state.units for move in moves_against(state, actor, unit))
    ride = state.ride(actor)
    if ride is None:
        yield from (commands.UseDoor(corner_of(door), not door.closed) for door in state.board.doors)
        return
    yield from (
        commands.Take(place) for place in (*(each.id for each in ride.design.stations), PASSENGER, CLINGING)
    )
    try:
        course = Course(state, actor)
    except Refusal:
        return
    yield from (commands.Segment(resource) for resource in Resource)
    yield from (commands.Steer(degrees) for degrees in TURNS)
    clear, ramming = course.lane(), course.lane(ramming=True)
    yield from (commands.Drive(clear.feet(stride)) for stride in clear.strides)
    yield from (commands.Ram(ramming.feet(stride)) for stride in ramming.strides[len(clear.strides) :])
