"""A creature on the ground: righting and boarding machines, and fighting."""

from contextlib import suppress
from math import dist

from game.bot.crew.ambush import best_ready
from game.bot.crew.casting import power_prospects
from game.bot.crew.deeds import best_deed, quick_power
from game.bot.crew.gunnery import promise, promise_aboard, prospects
from game.bot.crew.support import best_support, is_dry
from game.bot.crew.walking import is_within, out_of_harm, walk_towards
from game.bot.decision import DONE, HEAD_DOWN, Decision, Proposal, get_up, if_allowed
from game.bot.driving.forecast import forecast, place_to_search
from game.bot.situation import Situation
from game.bot.worth.goals import is_holding_out, is_hunted
from game.bot.worth.profiles import can_fight, fights_from_afar, is_a_boarder, profile_of, seated
from game.rules import referee
from game.rules.commands import Dash, Dodge, Embark, End, Right, Walk
from game.rules.driving.helm import Use
from game.rules.refusal import Refusal
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.turns.economy import is_beside, movement_left
from game.rules.turns.multiattack import is_prepaid
from game.rules.units.crew import can_ride, is_shut_out
from game.rules.units.designs import Kind
from game.rules.units.unit import Band, Creature, Machine, Unit

WORTH_THE_WALK = 90
"""The feet that a creature will go to right a machine or to crew one, when no goal hangs on it."""

STANDING_OFF = 40
"""The feet from a runner's next stop at which a creature waits, if it can shoot."""

BEAST = 3
"""The highest Intelligence that leaves machines alone."""


def decide_on_foot(seen: Situation) -> Decision:
    """The next move of an actor who rides nothing."""
    decision = _next_move(seen)
    if not isinstance(decision.command, End | Dodge):
        return decision
    state = seen.state
    away = out_of_harm(seen) if state.board.patches else None
    return away or (_clear_of_spikes(seen) if state.machines else None) or decision


def _next_move(seen: Situation) -> Decision:
    state, actor = seen.state, seen.actor
    if rising := get_up(state, actor):
        return rising
    is_spent = not (seen.has_action or state.turn.attacks_left or actor.stats.actions)
    if is_spent and not state.machines and _is_engaged(seen):
        return DONE
    attack = best_deed(seen)
    if quick := quick_power(seen, attack):
        return quick
    is_needed = seen.has_action and (state.machines or actor.effects or seen.forces.has_death_saves)
    if is_needed and (support := best_support(seen, attack.worth if attack else 0)):
        return support.decision
    if actor.readied:
        return DONE
    if not state.machines:
        return _fight(seen, attack) or _search(seen) or DONE
    busy = _tend_a_machine(seen, attack) or _fight(seen, attack)
    return busy or _search(seen) or DONE


def _search(seen: Situation) -> Decision | None:
    place = place_to_search(seen, seen.actor) if not seen.foes and can_fight(seen.actor) else None
    return place and walk_towards(seen, place, SQUARE_FEET, "Looks for the enemy")


def _is_beast(creature: Creature) -> bool:
    """The rules would let a hound work a gun, but no game master would."""
    return creature.abilities.intelligence <= BEAST


def can_be_righted(seen: Situation, machine: Machine) -> bool:
    """Whether our side has the hands near an overturned machine, and somebody to drive it."""
    if not (machine.is_overturned and machine.hp and machine.side == seen.side):
        return False
    state = seen.state
    hands = [
        each
        for each in state.creatures.values()
        if each.side == seen.side
        and not each.is_incapacitated
        and (each.aboard == machine.name or (each.at and state.distance(each, machine) <= WORTH_THE_WALK))
    ]
    return len(hands) >= machine.design.righting_crew and any(each.can_drive(machine) for each in hands)


def _tend_a_machine(seen: Situation, attack: Proposal | None) -> Decision | None:
    state = seen.state
    for machine in sorted(state.machines.values(), key=lambda each: each.box.steps_to(seen.box)):
        name = machine.name
        beside = is_beside(state, seen.actor, machine)
        if can_be_righted(seen, machine) and state.distance(seen.actor, machine) <= WORTH_THE_WALK:
            if beside:
                return if_allowed(state, Right(name), f"Heaves to right {name}") or DONE
            return _go(seen, machine.box, SQUARE_FEET, f"Runs to right {name}")
        why = _why_board(seen, machine, attack)
        if why and beside:
            if boarding := if_allowed(state, Embark(name), f"Boards {name} {why}"):
                return boarding
            if attack and not (_is_spiked(machine) and _can_board_now(seen, machine)):
                return attack.decision
            scramble = not seen.actor.is_held and if_allowed(state, Dash(), f"Scrambles for {name}")
            return scramble or DONE
        if why and (going := walk_towards(seen, machine.box, SQUARE_FEET, f"Makes for {name} {why}")):
            return going
        if why and not attack and (dashing := _dash(seen, f"Dashes for {name}")):
            return dashing
    return None


def _why_board(seen: Situation, machine: Machine, attack: Proposal | None) -> str | None:
    """How the reason for boarding a machine would end. None if there is no reason to."""
    state, actor = seen.state, seen.actor
    if not can_ride(actor.stats) or machine.is_destroyed or actor.side is None or _is_beast(actor):
        return None
    feet, crew = state.distance(actor, machine), seen.crews[machine.name]
    friends = [rider for rider in crew if rider.side == actor.side]
    worth = attack.worth if attack else 0.0
    racing = seen.is_racing(actor.side)
    if feet > WORTH_THE_WALK and not racing:
        return None
    runs = not machine.is_inert and not is_dry(machine)
    undriven = seen.helmsman(machine) is None and not any(rider.can_drive(machine) for rider in friends)
    useful = machine.is_rig or racing or any(station.weapon for station in machine.design.stations)
    if runs and undriven and useful and actor.can_drive(machine) and not is_shut_out(machine, crew, actor):
        return "to take the helm"
    if feet > actor.speed or (_is_spiked(machine) and not _can_board_now(seen, machine)):
        return None
    held = {rider.place for rider in crew}
    has_room = len(friends) == len(crew) and len(crew) < machine.design.crew_slots
    for station in machine.design.stations if has_room else ():
        if station.weapon and station.id not in held:
            gun = promise(seen, seated(actor, machine, station.id), machine, station.id)
            if gun > 1.5 * worth + 1 or (runs and friends and feet <= SQUARE_FEET and not worth):
                return f"to work its {station.name}"
    if len(friends) < len(crew) and machine.design.kind is not Kind.SIEGE_WEAPON and is_a_boarder(actor):
        aboard = promise_aboard(seen, machine)
        if aboard * (0.6 if machine.pace >= Band.FAST else 1) > 1.2 * worth:
            return "to get at its crew"
    return None


def _is_spiked(body: Unit) -> bool:
    return isinstance(body, Machine) and body.design.spikes is not None and not body.is_destroyed


def _can_board_now(seen: Situation, machine: Machine) -> bool:
    """In this turn, with a Dash if need be."""
    state, actor = seen.state, seen.actor
    feet = movement_left(state, actor) + (0 if state.turn.spent.action else actor.speed)
    return state.distance(actor, machine) - SQUARE_FEET + actor.speed // 2 <= feet


def _spikes_after(seen: Situation, target: Unit, reach: int, left: int) -> float:
    """What it costs to walk up and strike, with no movement left for stepping back."""
    body = seen.state.body(target)
    if reach > SQUARE_FEET or seen.actor.is_aloft or seen.state.distance(seen.actor, body) <= left:
        return 0.0
    spikes = body.design.spikes if isinstance(body, Machine) and _is_spiked(body) else None
    return seen.price(seen.actor).whole * min(1.0, spikes.mean / seen.actor.hp) if spikes else 0.0


def _fight(seen: Situation, attack: Proposal | None) -> Decision | None:
    state, actor, turn = seen.state, seen.actor, seen.state.turn
    left, able = movement_left(state, actor), seen.has_action or turn.attacks_left > 0
    if not seen.foes or not (able or (left and _is_hurrying(seen))):
        return None
    engaged = _is_engaged(seen)
    if engaged and not able:
        return None
    if attack and engaged:
        return attack.decision
    if able and left:
        # A blow that a walk brings into range, or to a better range.
        worth = 1.15 * attack.worth if attack else 0.0
        profile = profile_of(state, actor)
        reachable = [
            (promised - _spikes_after(seen, target, blow.farthest, left), blow.farthest, target)
            for promised, blow, target in prospects(seen, profile, seen.box, None, left)
            if not (actor.stats.multiattack and turn.attacks_left)
            or is_prepaid(state, actor, blow.weapon.name)
        ]
        if actor.stats.actions:
            reachable += power_prospects(seen, profile, left)
        for promised, feet, target in sorted(reachable, key=lambda each: -each[0])[:3]:
            if promised <= worth:
                break
            box = state.box(target)
            deed = "Goes to help" if seen.is_friendly(target) else "Moves in on"
            going = walk_towards(seen, box, feet, f"{deed} {target.name}")
            if going and (not attack or _ends_within(seen, going, box, feet)):
                return going
    if attack:
        return (best_ready(seen, attack.worth) or attack).decision
    roams = not (engaged or _lies_low(seen))
    if roams and seen.is_chasing and (place := _meeting_place(seen)):
        return _head_off(seen, *place)
    if held := best_ready(seen, 0):
        return held.decision
    for quarry in _quarries(seen) if roams else ():
        body = state.body(quarry)
        feet = 2 * SQUARE_FEET if _is_spiked(body) else SQUARE_FEET
        if not able and is_within(seen, seen.box, body.box, max(feet, actor.stats.reach)):
            break
        if (going := _go(seen, body.box, feet, f"Closes on {body.name}")) and not _ends_on_spikes(
            seen, going
        ):
            return going
    return None if turn.spent.action else HEAD_DOWN


def _lies_low(seen: Situation) -> bool:
    """Whether its side has only to stay alive. If it would lose with its machines, they must be defended."""
    state, actor = seen.state, seen.actor
    if not is_holding_out(state, actor):
        return False
    return not (is_hunted(state, actor) and any(each.side == actor.side for each in state.machines.values()))


def _meeting_place(seen: Situation) -> tuple[Machine, Box, int] | None:
    """If the nearest enemy is a runner: the first place where it could be struck, and from how many feet."""
    state, speed = seen.state, seen.actor.speed
    runner = next((state.ride(quarry) for quarry in _quarries(seen)), None)
    if runner is None or (ahead := forecast(seen, runner)) is None:
        return None
    left, stats = movement_left(state, seen.actor), seen.actor.stats
    feet = STANDING_OFF if fights_from_afar(stats) else max(SQUARE_FEET, stats.reach)
    passing = min(ahead.path, key=seen.box.steps_to, default=None)
    if passing and seen.has_action and state.feet(seen.box, passing) <= left + feet:
        return runner, passing, feet
    now, feet = left + speed * seen.has_action, max(feet, 2 * SQUARE_FEET)
    for turns, stop in enumerate(ahead.stops):
        if state.feet(seen.box, stop) <= now + speed * (2 * turns + 1):
            return runner, stop, feet
    return runner, ahead.stops[-1], feet


def _head_off(seen: Situation, runner: Machine, stop: Box, feet: int) -> Decision | None:
    state, goes = seen.state, "Flies" if seen.actor.is_aloft else "Runs"
    if going := walk_towards(seen, stop, feet, f"{goes} to head off {runner.name}"):
        return None if _ends_on_spikes(seen, going) else going
    if state.feet(seen.box, stop) > feet + seen.actor.speed // 2 and (
        dashing := _dash(seen, f"{goes} on at full speed")
    ):
        return dashing
    held = best_ready(seen, 0)
    return held.decision if held else None if state.turn.spent.action else HEAD_DOWN


def _ends_within(seen: Situation, going: Decision, target: Box, feet: int) -> bool:
    command, span = going.command, seen.box.width
    return isinstance(command, Walk) and is_within(seen, Box(*command.to, span, span), target, feet)


def _ends_on_spikes(seen: Situation, going: Decision) -> bool:
    spiked = (each.box for each in seen.state.machines.values() if _is_spiked(each))
    return not seen.actor.is_aloft and any(_ends_within(seen, going, box, SQUARE_FEET) for box in spiked)


def _is_hurrying(seen: Situation) -> bool:
    """Whether it has dashed, fights only hand to hand, or is after a runner."""
    if seen.is_chasing and _meeting_place(seen):
        return True
    return not fights_from_afar(seen.actor.stats) or seen.state.turn.spent.action is Use.DASH


def _is_engaged(seen: Situation) -> bool:
    """Whether an enemy on foot stands beside it."""
    return any(map(seen.box.grown(1).overlaps, [foe.box for foe in seen.foes if foe.at]))


def _quarries(seen: Situation) -> list[Unit]:
    """The two nearest enemies. Somebody with no attack has none."""
    is_armed = can_fight(seen.actor)
    foes = [each for each in seen.targets if isinstance(each[0], Creature) and is_armed]
    return [foe for foe, _ in sorted(foes, key=lambda each: (each[1], each[0].hp))[:2]]


def _go(seen: Situation, target: Box, feet: int, reason: str) -> Decision | None:
    """Walk, and then Dash if that was not enough."""
    going = walk_towards(seen, target, feet, reason)
    if going or is_within(seen, seen.box, target, feet):
        return going
    return _dash(seen, "Too far to do anything else, so dashes")


def _dash(seen: Situation, reason: str) -> Decision | None:
    state, turn = seen.state, seen.state.turn
    spent = turn.walked and movement_left(state, seen.actor) < 3 * SQUARE_FEET
    return Decision(Dash(), reason) if spent and not (turn.spent.action or seen.actor.is_held) else None


def _clear_of_spikes(seen: Situation) -> Decision | None:
    state, span = seen.state, seen.box.width
    spiked = [each.box for each in state.machines.values() if _is_spiked(each)]
    if seen.actor.is_aloft:
        return None
    if not any(seen.box.steps_to(box) <= 1 for box in spiked) or not movement_left(state, seen.actor):
        return None
    cut = sum(stake.damage for stake in referee.odds(state, End()).stakes)
    clear = [
        at
        for at in seen.box._replace(width=1, height=1).grown(2).squares()
        if all(Box(*at, span, span).steps_to(box) > 1 for box in spiked)
    ]
    for to in sorted(clear, key=lambda at: dist(at, seen.box[:2]))[:4]:
        with suppress(Refusal):
            if sum(stake.damage for stake in referee.odds(state, Walk(to)).stakes) < cut:
                return Decision(Walk(to), "Steps away from the spikes")
    return None
