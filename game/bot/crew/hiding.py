"""A hidden creature's patience."""

from game.bot.decision import Decision, plan_for
from game.bot.driving.forecast import forecast
from game.bot.driving.helmsman import line_ahead
from game.bot.situation import Situation
from game.rules.commands import Dash, Drive, End, Ram, Segment, Steer, Walk
from game.rules.road.secrets import acts_on_an_enemy
from game.rules.units.unit import Machine

FAIR_SHOT = 0.4
"""The least chance to hit that is worth being seen for."""

PATIENCE = 6
"""The round after which it waits for no enemy but a runner that is coming nearer."""


def in_hiding(seen: Situation, decision: Decision) -> Decision:
    """What it would do in the open, unless that spoils an ambush for too little."""
    state, command = seen.state, decision.command
    if isinstance(command, End) or not seen.foes or seen.is_racing(seen.side):
        return decision
    coming = _coming(seen)
    waiting = Decision(End(), f"Lies in wait for {coming.name}" if coming else "Stays hidden, and holds fire")
    if isinstance(command, Drive | Ram | Segment | Steer):
        ahead = line_ahead(seen, seen.ride) if seen.ride else None
        has_begun = state.turn.travelled or state.turn.spent.band or state.turn.spent.turned
        return waiting if coming and not (has_begun or (ahead and ahead.rams)) else decision
    if isinstance(command, Walk | Dash):
        return waiting if coming and _is_far(seen, coming) else decision
    plan = decision.plan or plan_for(state, command)
    if plan is None or not acts_on_an_enemy(state, seen.actor, command, plan):
        return decision
    hits = plan.odds(state).success
    will_improve = coming or (state.round <= PATIENCE and not _has_runners(seen))
    return waiting if hits is not None and hits < FAIR_SHOT and will_improve else decision


def _coming(seen: Situation) -> Machine | None:
    """The nearest enemy, if it is a runner whose next stop is nearer still."""
    body, box = min(seen.enemies, key=lambda enemy: seen.box.steps_to(enemy[1]), default=(None, seen.box))
    if not isinstance(body, Machine) or (ahead := forecast(seen, body)) is None:
        return None
    return body if seen.box.steps_to(ahead.stops[0]) < seen.box.steps_to(box) else None


def _is_far(seen: Situation, runner: Machine) -> bool:
    """Whether it is beyond a walk and a blow."""
    return seen.state.distance(seen.actor, runner) > seen.actor.speed + seen.actor.stats.reach


def _has_runners(seen: Situation) -> bool:
    return any(seen.is_racing(foe.side) for foe in seen.foes)
