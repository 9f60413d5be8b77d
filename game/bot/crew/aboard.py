"""A rider's turn: driving, changing place and acting, in that order of claim."""

from game.bot.crew.ambush import best_ready
from game.bot.crew.deeds import best_deed, quick_power
from game.bot.crew.on_foot import can_be_righted
from game.bot.crew.places import better_place, duck_inside, man_a_gun, take_the_helm
from game.bot.crew.support import best_support
from game.bot.decision import DONE, DUCKS, HEAD_DOWN, Decision, Proposal, get_up, if_allowed
from game.bot.driving.crossfire import dodge_worth
from game.bot.driving.helmsman import line_ahead
from game.bot.situation import Situation
from game.rules import referee
from game.rules.combat.tethers import holds_back, leashes, line_of
from game.rules.commands import BreakLoose, End, Leave, Release
from game.rules.space.cover import place_cover
from game.rules.units.designs import PASSENGER
from game.rules.units.stats import Cover
from game.rules.units.unit import Machine


def decide_aboard(seen: Situation, machine: Machine) -> Decision:
    """The next move of an actor who rides that machine."""
    state, actor = seen.state, seen.actor
    if state.tethers and (freeing := _cast_off(seen, machine)):
        return freeing
    if actor.is_at_helm and (driving := _drive(seen, machine)):
        return driving
    # Changing place costs half a move, so this leaves room to stand as well, and for no dithering.
    settled = state.turn.walked > (actor.speed // 2) or state.turn.spent.band > 0
    if not settled and (moving := take_the_helm(seen, machine, urgent=True)):
        return moving
    if rising := get_up(state, actor):
        return rising
    if not settled and can_be_righted(seen, machine) and not state.turn.spent.action:
        leaving = if_allowed(state, Leave(), f"Climbs out to right {machine.name}")
        if leaving:
            return leaving
    best = _best_action(seen)
    # A helmsman has done its driving by now, so no power takes a segment from it.
    if quick := quick_power(seen, best):
        return quick
    if not settled and (moving := better_place(seen, machine, best)):
        return moving
    if actor.is_at_helm and best and not state.turn.spent.action and dodge_worth(seen, seen.box) > best.worth:
        return DUCKS
    if best:
        return (best_ready(seen, best.worth) or best).decision
    if not settled and (moving := take_the_helm(seen, machine, urgent=False)):
        return moving
    if held := best_ready(seen, dodge_worth(seen, seen.box) if actor.is_at_helm and seen.has_action else 0):
        return held.decision
    if ducking := duck_inside(seen, machine):
        return ducking
    if not state.turn.spent.action and seen.foes and place_cover(state, actor) is not Cover.TOTAL:
        return HEAD_DOWN
    return _end(seen, machine)


def _best_action(seen: Situation) -> Proposal | None:
    deed = best_deed(seen)
    if not seen.has_action:
        return deed
    return best_support(seen, deed.worth if deed else 0) or deed


def _drive(seen: Situation, machine: Machine) -> Decision | None:
    state, turn = seen.state, seen.state.turn
    racing = seen.is_racing(machine.side)
    held = racing and any(each.target == machine.name for each in state.tethers) and leashes(state, machine)
    if held and not machine.is_inert:
        snapping = if_allowed(state, BreakLoose(), "Guns the engine to snap the line")
        if snapping:
            return snapping
    if turn.attacks_left and (deed := best_deed(seen)) and _is_paid_for(seen, deed):
        return deed.decision
    if not (racing or machine.is_rig or turn.spent.action or turn.walked):
        # With nobody else to fill an empty seat, and no held shot to drive for, it does more by shooting.
        friends = [each for each in seen.crews[machine.name] if each.side == seen.side]
        is_needed = any(each.place == PASSENGER or each.readied for each in friends)
        if not is_needed and (gun := man_a_gun(seen, machine, 1.0)):
            return gun
    ahead = line_ahead(seen, machine)
    if ahead is None:
        return None
    if ahead.keeps_action and not ahead.rams and seen.foes:
        # The line leaves the action free, so shoot now if the range is about to open.
        boxes = [state.box(foe) for foe in seen.foes]
        opens = min(ahead.end.steps_to(box) for box in boxes) > min(seen.box.steps_to(box) for box in boxes)
        if opens and (deed := best_deed(seen)) and deed.worth > dodge_worth(seen, ahead.end):
            return deed.decision
    return ahead.decision


def _is_paid_for(seen: Situation, deed: Proposal) -> bool:
    """After a spare action's first attack, the turn's own may still be wanted at the helm."""
    state = seen.state
    return bool(state.turn.spent.action) or referee.check(state, deed.decision.command).cost(state).is_prepaid


def _cast_off(seen: Situation, machine: Machine) -> Decision | None:
    state = seen.state
    tether = line_of(state, seen.actor)
    if tether is None:
        return None
    target = state.unit(tether.target) if tether.target else None
    if target is None or not seen.is_hostile(target):
        return Decision(Release(), "Casts off a line that only holds us back")
    caught = seen.is_mobile(target) if isinstance(target, Machine) else target.hp and target.aboard
    if not caught or (seen.is_racing(machine.side) and holds_back(state, target, machine)):
        return Decision(Release(), f"Has no more use for the line on {target.name}")
    return None


def _end(seen: Situation, machine: Machine) -> Decision:
    turn = seen.state.turn
    if seen.actor.is_at_helm and turn.halt and not turn.travelled:
        return Decision(End(), f"{machine.name} cannot move this turn")
    if turn.spent.action or turn.travelled:
        return DONE
    return Decision(End(), "Holds position" if seen.actor.is_at_helm else "Sits tight")
