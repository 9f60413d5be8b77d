"""The lines that decide a game which is won by a lead, since that is measured as this round ends."""

import numpy as np

from game.bot.driving.forecast import forecast
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates
from game.bot.tables.ground import Floats
from game.bot.worth.prices import DECISIVE
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.units.unit import Machine, Unit


def for_the_lead(seen: Situation, lines: Candidates) -> Floats | None:
    """Points for each line that wins it, or that denies it to the enemy. None if no lead is at stake."""
    for side in seen.state.sides:
        if side.goal.lead is not None and seen.enemies:
            if side.name == seen.side:
                return _opening(seen, lines, side.goal.lead)
            return _denying(seen, lines, side.name, side.goal.lead)
    return None


def _opening(seen: Situation, lines: Candidates, lead: int) -> Floats:
    margins = [_feet(lines, box) - _feet_to_come(seen, body) for body, box in seen.enemies]
    return np.asarray(DECISIVE * (np.min(margins, axis=0) >= lead), np.float32)


def _denying(seen: Situation, lines: Candidates, side: str, lead: int) -> Floats | None:
    state, points = seen.state, None
    ours = {
        each.aboard or each.name for each in state.creatures.values() if each.hp and seen.is_friendly(each)
    }
    friends = [box for unit, box in seen.blockers if unit.name in ours]
    for runner, box in seen.enemies:
        if isinstance(runner, Machine) and runner.side == side and seen.is_mobile(runner):
            ahead = forecast(seen, runner) if _feet_to_come(seen, runner) else None
            end = ahead.stops[0] if ahead else box
            if all(state.feet(friend, end) >= lead for friend in friends):
                lost = np.asarray(-DECISIVE * (_feet(lines, end) >= lead), np.float32)
                points = lost if points is None else np.minimum(points, lost)
    return points


def _feet(lines: Candidates, box: Box) -> Floats:
    return np.maximum(lines.gaps(box), lines.ranges(box)) * np.float32(SQUARE_FEET)


def _feet_to_come(seen: Situation, body: Unit) -> int:
    """The farthest that it could still go in this round."""
    to_come = seen.state.to_come
    if not isinstance(body, Machine):
        return 2 * body.speed if body.name in to_come else 0
    helmsman = seen.helmsman(body)
    if helmsman is None or helmsman.name not in to_come or body.is_inert or seen.state.loses_helm_turn(body):
        return 0
    return body.design.speed * (3 if body.is_rig else 1)
