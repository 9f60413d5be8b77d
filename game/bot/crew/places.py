"""Changing place: an empty helm, a better gun, another machine, or the ground."""

from game.bot.crew.casting import power_prospects
from game.bot.crew.gunnery import promise, promise_aboard
from game.bot.crew.support import is_dry
from game.bot.decision import Decision, Proposal, if_allowed, plan_for
from game.bot.driving.crossfire import as_a_shooter
from game.bot.situation import Situation
from game.bot.worth.goals import is_holding_out, is_hunted
from game.bot.worth.prices import loss
from game.bot.worth.profiles import Profile, blows, can_fight, firepower, is_a_boarder, seated
from game.rules.combat.stations import is_armed
from game.rules.commands import Embark, Leave, Take
from game.rules.space.cover import cover_at, place_cover
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.crew import is_shut_out
from game.rules.units.designs import CLINGING, HELM, PASSENGER, Kind
from game.rules.units.stats import Cover
from game.rules.units.unit import Band, Creature, Machine

DISMOUNT = 45
"""Feet from an enemy within which a hand-to-hand fighter gets off to meet it."""


def take_the_helm(seen: Situation, machine: Machine, urgent: bool) -> Decision | None:
    """`urgent` asks whether driving comes before using the action where the rider is."""
    actor = seen.actor
    is_held = (helmsman := seen.helmsman(machine)) and not helmsman.is_helpless
    if is_held or machine.is_inert or is_dry(machine) or not actor.can_drive(machine):
        return None
    capture = machine.side not in (None, actor.side)
    if actor.side is None or not (seen.foes or seen.is_racing(actor.side)):
        return None
    pressing = capture or seen.is_racing(actor.side)
    if urgent and not (pressing or (machine.is_rig and machine.helm_round != seen.state.round)):
        return None
    if not (pressing or machine.is_rig) and (seen.state.turn.spent.action or seen.state.turn.walked):
        return None
    return if_allowed(
        seen.state, Take(HELM), f"Seizes {machine.name}" if capture else "Takes over the empty helm"
    )


def better_place(seen: Situation, machine: Machine, best: Proposal | None) -> Decision | None:
    """A change of place that would do more than `best`, which is the best action from here."""
    state, actor = seen.state, seen.actor
    if state.turn.spent.action:
        return None
    worth = best.worth if best else 0.0
    needed = actor.is_at_helm and not machine.is_inert and not is_dry(machine)
    if needed:
        return None
    if forcing := _force_the_hatch(seen, machine, worth):
        return forcing
    free = not _keeps_it_in_the_fight(seen, machine)
    return (
        man_a_gun(seen, machine, worth)
        or (_board(seen, machine, worth) if free else None)
        or _lean_out(seen, machine, worth)
        or (_get_off(seen, machine) if free and not best else None)
    )


def duck_inside(seen: Situation, machine: Machine) -> Decision | None:
    """Once it has shot, or has no gun. It can come out and shoot in its next turn, so it loses nothing."""
    state, actor = seen.state, seen.actor
    is_done = state.turn.spent.action or not is_armed(machine, actor.place)
    if not (is_done and seen.foes) or state.turn.attacks_left or actor.readied or actor.is_at_helm:
        return None
    if place_cover(state, actor) is Cover.TOTAL or cover_at(machine, PASSENGER) is not Cover.TOTAL:
        return None
    return if_allowed(state, Take(PASSENGER), "Ducks inside until the next shot")


def _force_the_hatch(seen: Situation, machine: Machine, worth: float) -> Decision | None:
    """For a boarder with nothing to do outside."""
    if (
        worth
        or seen.actor.place != CLINGING
        or not is_shut_out(machine, seen.crews[machine.name], seen.actor)
    ):
        return None
    for place in (PASSENGER, *(station.id for station in machine.design.stations)):
        plan = plan_for(seen.state, Take(place))
        if plan and plan.odds(seen.state).success:
            return Decision(Take(place), f"Tries to force the hatch of {machine.name}", plan)
    return None


def _keeps_it_in_the_fight(seen: Situation, machine: Machine) -> bool:
    """Whether the machine would count as disabled, for an enemy that wins by that, without this rider."""
    if not machine.hp or machine.is_overturned or machine.side != seen.side:
        return False
    drivers = [
        each for each in seen.crews[machine.name] if each.side == seen.side and each.can_drive(machine)
    ]
    return is_hunted(seen.state, seen.actor) and drivers == [seen.actor]


def man_a_gun(seen: Situation, machine: Machine, worth: float) -> Decision | None:
    """Move to a free station that would do more. A passenger with nothing to do takes any that works."""
    state, actor = seen.state, seen.actor
    if machine.side != actor.side and machine.side is not None and seen.helmsman(machine):
        return None
    held = [rider.place for rider in seen.crews[machine.name]]
    own = machine.design.station(actor.place)
    idle = (
        bool(seen.foes)
        and not worth
        and not actor.is_at_helm
        and not (own and (own.arm_reach or is_armed(machine, own.id)))
    )
    free = [
        station
        for station in machine.design.stations
        if station is not own
        and held.count(station.id) < station.seats
        and not machine.station_state(station.id).used_by
        and (is_armed(machine, station.id) or (station.arm_reach and machine.hp))
    ]
    for station in sorted(free, key=lambda each: -firepower(each.weapon)):
        if own and is_armed(machine, own.id) and firepower(own.weapon) >= firepower(station.weapon):
            continue
        better = idle or promise(seen, seated(actor, machine, station.id), machine, station.id) > 1.25 * worth
        if better and (taking := if_allowed(state, Take(station.id), f"Takes the {station.name}")):
            return taking
    return None


def _board(seen: Situation, machine: Machine, worth: float) -> Decision | None:
    state, actor = seen.state, seen.actor
    if state.turn.walked or _has_a_blast(machine):
        return None
    for other in state.machines.values():
        if other is machine or other.box.steps_to(seen.box) > 1 or other.design.kind is Kind.SIEGE_WEAPON:
            continue
        if not seen.is_hostile(other):
            continue
        odds = 0.55 if max(machine.pace, other.pace) >= Band.FAST else 1.0
        prize = not other.is_inert and seen.helmsman(other) is None and actor.can_drive(other)
        gain = promise_aboard(seen, other) if is_a_boarder(actor) else 0.0
        prize = prize and not is_shut_out(other, seen.crews[other.name], actor)
        # A boarder goes on fighting there, round after round, wherever the machine goes.
        spare = actor.place in (PASSENGER, CLINGING) or not machine.hp
        gunner = is_armed(machine, actor.place)
        gain = gain * (2.5 if spare else 0 if gunner else 1) + (seen.importance(other) / 2 if prize else 0)
        if odds * gain > worth + (4 * (1 - odds) * seen.temper.harm + 0.5) * seen.caution:
            why = "to take its helm" if prize else "to get at its crew"
            if boarding := if_allowed(state, Embark(other.name), f"Boards {other.name} {why}"):
                return boarding
    return None


def _has_a_blast(machine: Machine) -> bool:
    """Whether its own gun would catch a boarder along with the enemy."""
    armed = (each.weapon for each in machine.design.stations if is_armed(machine, each.id))
    return any(weapon and weapon.area for weapon in armed)


def _lean_out(seen: Situation, machine: Machine, worth: float) -> Decision | None:
    """Nobody shoots from inside a vehicle, so a passenger with a good shot climbs outside."""
    actor = seen.actor
    if machine.design.kind is not Kind.VEHICLE or place_cover(seen.state, actor) is not Cover.TOTAL:
        return None
    if is_armed(machine, actor.place):
        return None
    outside = seated(actor, machine, CLINGING)
    gain = promise(seen, outside, machine, CLINGING)
    for promised, _, target in power_prospects(seen, outside):
        if (
            promised > gain
            and seen.is_hostile(target)
            and seen.chart_to(target).sees(seen.box, seen.state.box(target))
        ):
            gain = promised
    if gain <= worth + 1 or gain <= worth + 1 + seen.temper.weights.leaning * _exposure(seen, outside):
        return None
    return if_allowed(seen.state, Take(CLINGING), "Climbs outside to get a shot")


def _exposure(seen: Situation, outside: Profile) -> float:
    """What a blast at the hull would do to it besides, and a little for each shot that it may draw."""
    actor, total = seen.actor, 0.0
    for foe, feet in seen.targets:
        if isinstance(foe, Creature) and not foe.is_at_helm:
            harms = (
                loss(blow.stake, actor.hp, seen.price(actor)) * (0.7 if blow.weapon.area else 0.1)
                for blow in blows(as_a_shooter(seen.forces, foe.name), outside, seen.forces.rules)
                if feet <= blow.farthest + DISMOUNT
            )
            total += max(harms, default=0.0)
    return total * seen.temper.danger


def _get_off(seen: Situation, machine: Machine) -> Decision | None:
    """For a rider that can do nothing from where it is."""
    state, actor = seen.state, seen.actor
    crew = seen.crews[machine.name]
    if is_dry(machine) and machine.hp and not machine.is_overturned and machine.side == actor.side:
        return if_allowed(state, Leave(), f"Gets out to refuel {machine.name}")
    if not (seen.foes and can_fight(actor)) or machine.pace >= Band.FAST or any(map(seen.is_hostile, crew)):
        return None
    station = machine.design.station(actor.place)
    armed = bool(station and (is_armed(machine, station.id) or machine.station_state(station.id).cooling))
    if seen.is_mobile(machine) and machine.side == actor.side:
        if station or seen.forces.racing:
            return None
        near = any(
            seen.box.steps_to(box) * SQUARE_FEET <= DISMOUNT and seen.chart.sees(seen.box, box)
            for body, box in seen.enemies
            if not (isinstance(body, Machine) and seen.is_mobile(body))
        )
        is_blind = not any(seen.chart.sees(seen.box, box) for _, box in seen.enemies)
        stuck = machine.moved_round < state.round - (1 if is_blind else 3)
        return if_allowed(state, Leave(), "Gets off to fight") if near or stuck else None
    coming = any(not foe.aboard or seen.is_mobile(state.machines[foe.aboard]) for foe in seen.foes)
    siege = machine.design.kind is Kind.SIEGE_WEAPON and bool(machine.hp)
    if is_holding_out(state, actor) or (armed and (coming or siege)):
        return None
    return if_allowed(state, Leave(), f"{machine.name} is going nowhere, so goes on foot")
