"""A rider: which place to hold, what to do there, and when to get off."""

from game.bot.chores import best_chore, is_dry
from game.bot.decision import Decision, Option, if_allowed
from game.bot.gunnery import best_attack, promise
from game.bot.helmsman import best_run
from game.bot.on_foot import can_be_righted
from game.bot.profiles import firepower, seated
from game.bot.situation import Situation
from game.bot.worth import is_working
from game.rules.commands import BreakLoose, Dodge, Embark, End, Leave, Release, Stand, Take
from game.rules.cover import place_cover
from game.rules.designs import CLINGING, HELM, PASSENGER, Kind
from game.rules.grid import SQUARE_FEET
from game.rules.stats import Condition, Cover
from game.rules.tethers import leashes
from game.rules.units import Band, Machine

DISMOUNT = 45
"""Feet from an enemy within which a hand-to-hand fighter gets off to meet it."""


def decide_aboard(seen: Situation, machine: Machine) -> Decision:
    state, actor = seen.state, seen.actor
    if state.tethers and (freeing := _cast_off(seen, machine)):
        return freeing
    if actor.is_at_helm and (driving := _drive(seen, machine)):
        return driving
    # Changing place costs half a move, so this leaves room to stand as well, and for no dithering.
    settled = state.turn.walked > (actor.stats.speed // 2) or state.turn.spent.band > 0
    if not settled and (moving := _take_the_helm(seen, machine, urgent=True)):
        return moving
    if Condition.PRONE in actor.conditions and (rising := if_allowed(state, Stand(), "Gets up")):
        return rising
    if not settled and can_be_righted(seen, machine) and not state.turn.spent.action:
        leaving = if_allowed(state, Leave(), f"Climbs out to right {machine.name}")
        if leaving:
            return leaving
    best = _best_action(seen)
    if not settled and (moving := _better_place(seen, machine, best)):
        return moving
    if best:
        return best.decision
    if not settled and (moving := _take_the_helm(seen, machine, urgent=False)):
        return moving
    if not state.turn.spent.action and seen.foes and place_cover(state, actor) is not Cover.TOTAL:
        return Decision(Dodge(), "No target in reach, so keeps their head down")
    return Decision(End(), _why_done(seen, machine))


def _best_action(seen: Situation) -> Option | None:
    attack = best_attack(seen)
    if seen.state.turn.spent.action:
        return attack
    return best_chore(seen, attack.worth if attack else 0) or attack


def _drive(seen: Situation, machine: Machine) -> Decision | None:
    state, turn = seen.state, seen.state.turn
    racing = seen.is_racing(machine.side)
    held = racing and not machine.is_inert and any(each.target == machine.name for each in state.tethers)
    if (
        held
        and leashes(state, machine)
        and (freeing := if_allowed(state, BreakLoose(), "Guns the engine to snap the line"))
    ):
        return freeing
    if turn.attacks_left and (attack := best_attack(seen)):
        return attack.decision
    alone = not any(
        rider.place == PASSENGER and rider.side == seen.side for rider in seen.crews[machine.name]
    )
    if (
        alone
        and not (racing or machine.is_rig or turn.spent.action or turn.walked)
        and (gun := _man_a_gun(seen, machine, 1.0))
    ):
        return gun
    run = best_run(seen, machine)
    if run is None:
        return None
    if run.keeps_action and not run.rams and seen.foes:
        # The line leaves the action free, so shoot now if the range is about to open.
        boxes = [state.box(foe) for foe in seen.foes]
        opens = min(max(run.end.gap(box)) for box in boxes) > min(max(seen.box.gap(box)) for box in boxes)
        if opens and (attack := best_attack(seen)):
            return attack.decision
    return run.decision


def _cast_off(seen: Situation, machine: Machine) -> Decision | None:
    state = seen.state
    for tether in state.tethers:
        if (tether.rig, tether.station) == (machine.name, seen.actor.place):
            target = state.unit(tether.target) if tether.target else None
            if target is None or not seen.is_hostile(target):
                return Decision(Release(), "Casts off a line that only holds us back")
            caught = seen.is_mobile(target) if isinstance(target, Machine) else target.hp and target.aboard
            if not caught or (seen.is_racing(machine.side) and target.size >= machine.size):
                return Decision(Release(), f"Has no more use for the line on {target.name}")
    return None


def _take_the_helm(seen: Situation, machine: Machine, urgent: bool) -> Decision | None:
    """`urgent` asks whether driving comes before using the action where the rider is."""
    actor = seen.actor
    if machine.is_inert or is_dry(machine) or seen.helmsman(machine) or not actor.can_drive(machine):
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


def _better_place(seen: Situation, machine: Machine, best: Option | None) -> Decision | None:
    state, actor = seen.state, seen.actor
    if state.turn.spent.action:
        return None
    worth = best.worth if best else 0.0
    needed = actor.is_at_helm and not machine.is_inert and not is_dry(machine)
    if needed:
        return None
    free = not _keeps_it_in_the_fight(seen, machine)
    return (
        _man_a_gun(seen, machine, worth)
        or (_board(seen, machine, worth) if free else None)
        or _lean_out(seen, machine, worth)
        or (_get_off(seen, machine) if free and not best else None)
    )


def _keeps_it_in_the_fight(seen: Situation, machine: Machine) -> bool:
    """Whether the machine would count as disabled, for an enemy that wins by that, without this rider."""
    if not machine.hp or machine.is_overturned or machine.side != seen.side:
        return False
    drivers = [
        each for each in seen.crews[machine.name] if each.side == seen.side and each.can_drive(machine)
    ]
    hunted = any(side.goal.disable and side.name != seen.side for side in seen.state.sides)
    return hunted and drivers == [seen.actor]


def _man_a_gun(seen: Situation, machine: Machine, worth: float) -> Decision | None:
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
        and not (own and (own.arm_reach or is_working(machine, own)))
    )
    free = [
        station
        for station in machine.design.stations
        if station is not own
        and held.count(station.id) < station.seats
        and (is_working(machine, station) or (station.arm_reach and machine.hp))
    ]
    for station in sorted(free, key=lambda each: -firepower(each.weapon)):
        if own and is_working(machine, own) and firepower(own.weapon) >= firepower(station.weapon):
            continue
        better = idle or promise(seen, seated(actor, machine, station.id), machine, station.id) > 1.25 * worth
        if better and (taking := if_allowed(state, Take(station.id), f"Takes the {station.name}")):
            return taking
    return None


def _board(seen: Situation, machine: Machine, worth: float) -> Decision | None:
    state, actor = seen.state, seen.actor
    station = machine.design.station(actor.place)
    if state.turn.walked:
        return None
    for other in state.machines.values():
        if other is machine or max(other.box.gap(seen.box)) > 1 or other.design.kind is Kind.SIEGE_WEAPON:
            continue
        if not seen.is_hostile(other):
            continue
        odds = 0.55 if max(machine.pace, other.pace) >= Band.FAST else 1.0
        prize = not other.is_inert and seen.helmsman(other) is None and actor.can_drive(other)
        gain = promise(seen, seated(actor, other, PASSENGER), other, PASSENGER, only_aboard=True)
        # A boarder goes on fighting there, round after round, wherever the machine goes.
        spare = actor.place in (PASSENGER, CLINGING) or not machine.hp
        gunner = station is not None and is_working(machine, station)
        gain = gain * (2.5 if spare else 0 if gunner else 1) + (seen.importance(other) / 2 if prize else 0)
        if odds * gain > worth + 4 * (1 - odds) * seen.temper.harm + 0.5:
            why = "to take its helm" if prize else "to get at its crew"
            if boarding := if_allowed(state, Embark(other.name), f"Boards {other.name} {why}"):
                return boarding
    return None


def _lean_out(seen: Situation, machine: Machine, worth: float) -> Decision | None:
    """Nobody shoots from inside a vehicle, so a passenger with a good shot climbs outside."""
    actor = seen.actor
    if machine.design.kind is not Kind.VEHICLE or place_cover(seen.state, actor) is not Cover.TOTAL:
        return None
    station = machine.design.station(actor.place)
    if station and is_working(machine, station):
        return None
    gain = promise(seen, seated(actor, machine, CLINGING), machine, CLINGING)
    if gain <= worth + 2 * seen.temper.danger:
        return None
    return if_allowed(seen.state, Take(CLINGING), "Climbs outside to get a shot")


def _get_off(seen: Situation, machine: Machine) -> Decision | None:
    """For a rider that can do nothing from where it is."""
    state, actor = seen.state, seen.actor
    goal, crew = seen.goal(actor.side), seen.crews[machine.name]
    if is_dry(machine) and machine.hp and not machine.is_overturned and machine.side == actor.side:
        return if_allowed(state, Leave(), f"Gets out to refuel {machine.name}")
    if (
        not (seen.foes and actor.stats.attacks)
        or machine.pace >= Band.FAST
        or any(map(seen.is_hostile, crew))
    ):
        return None
    station = machine.design.station(actor.place)
    armed = (
        station is not None
        and station.weapon is not None
        and (is_working(machine, station) or machine.station_state(station.id).cooling > 0)
    )
    if seen.is_mobile(machine) and machine.side == actor.side:
        near = any(
            max(seen.box.gap(box)) * SQUARE_FEET <= DISMOUNT and seen.chart.sees(seen.box, box)
            for body, box in seen.enemies
            if not (isinstance(body, Machine) and seen.is_mobile(body))
        )
        if (
            station
            or not near
            or seen.is_racing(actor.side)
            or any(seen.is_racing(foe.side) for foe in seen.foes)
        ):
            return None
        return if_allowed(state, Leave(), "Gets off to fight")
    coming = any(not foe.aboard or seen.is_mobile(state.machines[foe.aboard]) for foe in seen.foes)
    siege = machine.design.kind is Kind.SIEGE_WEAPON and bool(machine.hp)
    if (goal.survive is not None and not goal.disable) or (armed and (coming or siege)):
        return None
    return if_allowed(state, Leave(), f"{machine.name} is going nowhere, so goes on foot")


def _why_done(seen: Situation, machine: Machine) -> str:
    turn = seen.state.turn
    if seen.actor.is_at_helm and turn.halt and not turn.travelled:
        return f"{machine.name} cannot move this turn"
    if turn.spent.action or turn.travelled:
        return "Nothing more to do this turn"
    return "Holds position" if seen.actor.is_at_helm else "Sits tight"
