"""Weighing weapons against powers, for the action and for what comes beside it."""

from game.bot.crew.casting import best_power
from game.bot.crew.gunnery import best_attack
from game.bot.decision import Decision, Proposal, if_allowed, plan_for
from game.bot.situation import Situation
from game.bot.worth.prices import loss
from game.bot.worth.reserves import USE, is_limited, reserve_price
from game.rules.commands import Shove, UsePower
from game.rules.powers.payloads import is_loose
from game.rules.powers.using import PowerPlan
from game.rules.powers.vocabulary import Grant, Power, Timing
from game.rules.space.grid import FACINGS, SQUARE_FEET, footprint
from game.rules.turns.multiattack import attacks_bought
from game.rules.units.unit import Band
from game.rules.values import replace

_ACTION, _QUICK = (Timing.ACTION,), (Timing.BONUS, Timing.FREE)

WORTH_A_THOUGHT = 0.5
"""Points that a bonus action must gain."""


def best_deed(seen: Situation, cantrips_only: bool = False) -> Proposal | None:
    """The best attack, shove or power that the action can pay for from here."""
    if not (seen.has_action or seen.state.turn.attacks_left):
        return None
    best = best_attack(seen)
    if seen.state.machines:
        best = _best_shove(seen, best.worth if best else 0.0) or best
    if seen.actor.stats.actions:
        best = best_power(seen, _ACTION, best.worth if best else 0.0, cantrips_only) or best
    return best


def _best_shove(seen: Situation, to_beat: float) -> Proposal | None:
    """An enemy goes overboard. From a machine that is not at speed it would only climb back."""
    state, actor, best = seen.state, seen.actor, None
    shoves = 1 if actor.stats.multiattack else attacks_bought(actor)
    for foe in seen.foes:
        ride = state.ride(foe)
        if not ride or ride.pace < Band.FAST or seen.box.steps_to(ride.box) > 1 or not is_loose(state, foe):
            continue
        if plan := plan_for(state, Shove(foe.name)):
            (stake,) = plan.odds(state).stakes
            once = loss(stake, foe.hp, seen.price(foe))
            worth = once * sum((1 - stake.afflictions[0][1]) ** tries for tries in range(shoves))
            if worth > to_beat:
                reason = f"Tries to shove {foe.name} off {ride.name}"
                best, to_beat = Proposal(worth, Decision(Shove(foe.name), reason, plan)), worth
    return best


def quick_power(seen: Situation, deed: Proposal | None) -> Decision | None:
    """A power that leaves the action alone, and is to come before the best `deed`."""
    powers = seen.actor.stats.actions
    if not powers:
        return None
    for power in powers:
        if power.teleport and (leap := _teleport(seen, power)):
            return leap
        if deed is None and power.grants[:1] == (Grant.ACTION,) and (surge := _surge(seen, power)):
            return surge
    quick = best_power(seen, _QUICK, WORTH_A_THOUGHT)
    if quick is None:
        return None
    if deed and _rules_out(quick, deed):
        lesser = best_deed(seen, cantrips_only=True)
        if deed.worth > quick.worth + (lesser.worth if lesser else 0):
            return None
    return quick.decision


def _rules_out(quick: Proposal, deed: Proposal) -> bool:
    """Beside a bonus-action spell, only a cantrip can be cast."""
    first, second = quick.decision.plan, deed.decision.plan
    if not (isinstance(first, PowerPlan) and isinstance(second, PowerPlan)):
        return False
    return first.power.is_a_spell and first.power.cost is Timing.BONUS and bool(second.power.level)


def _surge(seen: Situation, power: Power) -> Decision | None:
    """A further action, once the turn's own is gone and there is a good use for another."""
    state = seen.state
    is_endless = power.cost is Timing.FREE and not is_limited(power)
    if seen.has_action or state.turn.attacks_left or is_endless:
        return None
    surge = if_allowed(state, UsePower(power.id), f"Uses {power.name} to act again")
    if surge is None:
        return None
    after = state.copy()
    after.turn = replace(state.turn, spare_actions=1)
    deed = best_deed(Situation(after, seen.actor, seen.temper))
    return surge if deed and deed.worth > USE * reserve_price(state, power, power.level) else None


def _teleport(seen: Situation, power: Power) -> Decision | None:
    """Back aboard a machine that is leaving without the actor, or out of a hold."""
    state, actor = seen.state, seen.actor
    if actor.aboard or (power.cost is Timing.FREE and not is_limited(power)):
        return None
    for machine in state.machines.values() if seen.is_racing(actor.side) else ():
        if machine.side == actor.side and seen.is_mobile(machine) and not seen.is_hostile(machine):
            reason = f"Gets aboard {machine.name} with {power.name}"
            if leap := if_allowed(state, UsePower(power.id, (machine.name,)), reason):
                return leap
    if not (seen.foes and any(each.effect.holds for each in actor.effects)):
        return None
    steps = min(power.range, 30) // SQUARE_FEET
    squares = [(seen.box.x + steps * way.step[0], seen.box.y + steps * way.step[1]) for way in FACINGS]
    boxes = [state.box(foe) for foe in seen.foes]
    for at in sorted(squares, key=lambda at: -min(map(footprint(at, actor.size).steps_to, boxes))):
        if leap := if_allowed(state, UsePower(power.id, corner=at), f"Slips free with {power.name}"):
            return leap
    return None
