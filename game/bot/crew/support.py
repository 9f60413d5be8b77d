"""Uses for an action other than an attack: lines, the Salvage Arm, repairs, first aid, Help and escape."""

from collections.abc import Iterator

from game.bot.crew.marks import first_aid
from game.bot.crew.walking import ground_with_doors_open
from game.bot.decision import Decision, Proposal, plan_for
from game.bot.situation import Situation
from game.bot.tables.ground import distances, ground_of
from game.bot.worth.prices import GUN, boon
from game.bot.worth.profiles import firepower
from game.rules.combat.tethers import holds_back, leashes, line_of
from game.rules.commands import (
    BreakLoose,
    ClearWreck,
    Command,
    Drag,
    Escape,
    Fire,
    Fix,
    Help,
    Pry,
    Pull,
    Refuel,
    Right,
    Stabilise,
)
from game.rules.driving import malfunctions
from game.rules.driving.course import fuel_feet
from game.rules.space.doors import corner_of
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.designs import Station
from game.rules.units.stats import TOOLS, Condition, Proficiency
from game.rules.units.unit import Creature, Machine, Unit

CALLING_THE_BENDS = 1.5
"""Points for helping a runner's helmsman, who may have no check to make."""

Support = tuple[float, Command, str]
"""The points if it succeeds, the command and the reason."""


def best_support(seen: Situation, to_beat: float) -> Proposal | None:
    """The best such use that is worth more than so many points."""
    best = None
    for points, command, reason in sorted(_supports(seen), key=lambda support: -support[0]):
        if points <= to_beat:
            break
        if (plan := plan_for(seen.state, command)) is None:
            continue
        success = plan.odds(seen.state).success
        worth = points * (1.0 if success is None else success)
        if worth > to_beat:
            best, to_beat = Proposal(worth, Decision(command, reason, plan)), worth
    return best


def _supports(seen: Situation) -> Iterator[Support]:
    state, actor, ride = seen.state, seen.actor, seen.ride
    if state.tethers:
        yield from _lines(seen)
    yield from _aid(seen)
    station = ride.design.station(actor.place) if ride else None
    if ride and station and station.weapon and station.weapon.tethers:
        yield from _grapples(seen, ride, station.weapon.longest)
    if ride and station and station.arm_reach:
        yield from _arm(seen, ride, station)
    for machine in state.machines.values():
        if machine.side == actor.side and not machine.is_destroyed and seen.box.steps_to(machine.box) <= 1:
            yield from _repairs(seen, machine)


def _aid(seen: Situation) -> Iterator[Support]:
    state, actor, ride = seen.state, seen.actor, seen.ride
    for active in actor.effects:
        if active.effect.holds or active.effect.escape_dc:
            is_stranded = ride is None and actor.is_held and seen.nearest_foe > actor.stats.reach
            yield 5 * is_stranded - boon(active.effect, seen.price(actor)), Escape(), "Tries to break free"
            break
    for friend in state.creatures.values() if seen.forces.has_death_saves else ():
        if friend.is_dying and seen.is_friendly(friend):
            yield first_aid(friend), Stabilise(friend.name), f"Gives {friend.name} first aid"
    if ride and ride.is_rig and seen.is_racing(ride.side) and not ride.is_inert and actor.can_drive(ride):
        helmsman = seen.helmsman(ride)
        is_wanted = (
            helmsman
            and helmsman is not actor
            and seen.is_friendly(helmsman)
            and not (state.loses_helm_turn(ride) or ride.overloaded)
        )
        if helmsman and is_wanted and not any(each.effect.id == "help" for each in helmsman.effects):
            yield CALLING_THE_BENDS, Help(helmsman.name), f"Calls the bends for {helmsman.name}"


def _lines(seen: Situation) -> Iterator[Support]:
    state, actor, ride = seen.state, seen.actor, seen.ride
    for tether in state.tethers:
        if tether.target is None:
            continue
        target = state.unit(tether.target)
        if target is actor and seen.is_hostile(state.machines[tether.rig]):
            yield seen.price(actor).whole * (0.3 if ride else 0.1), BreakLoose(), "Cuts the line"
        elif target is ride and not ride.is_inert and leashes(state, ride):
            share = 0.4 if seen.is_racing(ride.side) else 0.05
            yield share * seen.importance(ride), BreakLoose(), f"Tries to free {ride.name} from the line"
        elif tether is line_of(state, actor) and seen.is_hostile(target):
            if isinstance(target, Creature) and target.aboard:
                yield _unseating(seen, target), Pull(), f"Hauls {target.name} off {target.aboard}"
            elif ride and state.distance(ride, target) > SQUARE_FEET and not seen.is_racing(actor.side):
                yield 3.0, Pull(), f"Reels {target.name} in"


def _unseating(seen: Situation, rider: Creature) -> float:
    """What a rider's side loses if it is put on the ground."""
    return 0.7 * seen.price(rider).whole if rider.aboard != seen.actor.aboard else 0.0


def _grapples(seen: Situation, rig: Machine, length: int) -> Iterator[Support]:
    state = seen.state
    for target, feet in seen.targets:
        if feet > length or any(each.target == target.name for each in state.tethers):
            continue
        if isinstance(target, Creature):
            if target.aboard:
                yield (
                    0.3 * _unseating(seen, target),
                    Fire(target.name),
                    f"Hooks {target.name}, to drag them off",
                )
        elif seen.is_mobile(target) and not (seen.is_racing(rig.side) and holds_back(state, target, rig)):
            holds = holds_back(state, rig, target)
            share = (0.35 if holds else 0.05) if seen.is_racing(target.side) else 0.05 if holds else 0.0
            yield (
                share * seen.importance(target),
                Fire(target.name),
                f"Grapples {target.name} so it cannot run",
            )


def _arm(seen: Situation, rig: Machine, station: Station) -> Iterator[Support]:
    state = seen.state
    within: list[Unit] = [unit for unit in state.units if state.distance(rig, unit) <= station.arm_reach]
    for unit in within:
        if isinstance(unit, Machine):
            if unit.is_overturned and unit.hp and unit.side == seen.side:
                yield seen.importance(unit), Right(unit.name), f"Sets {unit.name} back on its wheels"
        elif unit.hp and seen.is_hostile(unit):
            if unit.aboard:
                yield _unseating(seen, unit), Drag(unit.name), f"Plucks {unit.name} from {unit.aboard}"
            elif rig.design.spikes:
                yield rig.design.spikes.mean / 3, Drag(unit.name), f"Drags {unit.name} onto the spikes"
    closed = [door for door in state.board.doors if door.closed]
    if closed and _doors_are_in_the_way(seen, rig):
        yield from ((20.0, Pry(corner_of(door)), "Pries the door open") for door in closed)


def _doors_are_in_the_way(seen: Situation, rig: Machine) -> bool:
    state = seen.state
    zone = state.zone_of(rig)
    if zone is None:
        return not any(seen.chart.sees(seen.box, state.box(foe)) for foe in seen.foes)
    shut, opened = ground_of(state, rig), ground_with_doors_open(state, rig)
    spot = shut.spot(rig.at)
    return bool(distances(opened, zone)[spot] < distances(shut, zone)[spot])


def _repairs(seen: Situation, machine: Machine) -> Iterator[Support]:
    actor, name = seen.actor, machine.name
    if machine.wreck_points and seen.crews[name] and actor.is_proficient(Proficiency.MACHINIST):
        yield 1.0 * machine.wreck_points, ClearWreck(name), f"Keeps {name} from falling apart"
    if machine.is_rig or not machine.hp:
        return
    if is_dry(machine) and actor.at:
        yield seen.importance(machine), Refuel(name), f"Refuels {name}"
    if TOOLS.isdisjoint(actor.stats.carries):
        return
    for trouble in seen.state.conditions(machine):
        if trouble in malfunctions.FIXES:
            words = trouble.value.replace("-", " ")
            yield _cost_of(seen, machine, trouble), Fix(trouble, name), f"Works on {name}'s {words}"


def is_dry(machine: Machine) -> bool:
    """Whether it lacks the fuel to be sure of a single step."""
    return fuel_feet(machine) < 2 * SQUARE_FEET


def _cost_of(seen: Situation, vehicle: Machine, trouble: Condition) -> float:
    stations = vehicle.design.stations
    if trouble is Condition.DAMAGED_WEAPON:
        return GUN * max(
            firepower(each.weapon) for each in stations if vehicle.station_state(each.id).damaged
        )
    if trouble is Condition.BLOWN_CONSOLE:
        return 5 + sum(firepower(each.weapon) for each in stations)
    if trouble is Condition.RUPTURED_ARMOR:
        return 0.05 * seen.price(vehicle).whole
    return seen.importance(vehicle) * (0.5 if seen.is_racing(vehicle.side) else 0.1)
