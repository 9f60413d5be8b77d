"""Where to stop in a runner's way, given where the other pursuers have stopped already."""

from typing import NamedTuple

import numpy as np

from game.bot.caches import by_count
from game.bot.driving.forecast import Forecast
from game.bot.racing_line import RacingLine, racing_line
from game.bot.situation import Situation
from game.bot.tables.candidates import fresh_candidates
from game.bot.tables.ground import Floats
from game.rules.space.grid import Box, Facing, Square
from game.rules.units.unit import Machine

POSTS = 4
"""How many places on its way are weighed."""

MOST_DELAY = 2.0
"""Rounds. A runner with no way round rams, or waits."""


class Blockade(NamedTuple):
    path: tuple[Box, ...] = ()
    """The ground that the runner will cross when it next moves."""
    posts: tuple[tuple[Box, float], ...] = ()
    """Squares on it, each with the rounds that the runner loses if that one is shut too."""


def blockade(seen: Situation, machine: Machine, runner: Machine, ahead: Forecast, reach: int) -> Blockade:
    """For a machine that can still drive so many feet."""
    state, helmsman = seen.state, seen.helmsman(runner)
    if runner.can_drive_over(machine) or helmsman is None:
        return Blockade()
    is_near = any(state.feet(seen.box, box) <= reach for box in ahead.path)
    if not (is_near and runner.is_rig and seen.temper.weights.boxing_in):
        return Blockade(ahead.path)
    now, moves = state.order.index(seen.actor.name), state.order.index(helmsman.name)
    first = state.order[now:moves] if now < moves else state.order[now:] + state.order[:moves]
    standing = tuple(
        box
        for unit, box in seen.obstacles
        if isinstance(unit, Machine) and unit is not runner and not runner.can_drive_over(unit)
        if not (
            seen.is_mobile(unit)
            and any(each.name in first and each.is_at_helm for each in seen.crews[unit.name])
        )
        if any(box.steps_to(each) <= 2 * box.width for each in ahead.path)
    )
    race = racing_line(state, runner, ahead.zone, helmsman)
    return _blockade(race, runner.at, runner.facing, standing, machine.size.span)


@by_count(1 << 11)
def _blockade(race: RacingLine, at: Square, facing: Facing, standing: tuple[Box, ...], span: int) -> Blockade:
    driver, own = race.driver, race.driver.ground.span
    lines = fresh_candidates(driver, driver.ground.spot(at), facing)
    left = race.left_after(lines, driver)
    # Rounds come whole, and ground lost is a share of one.
    left += np.minimum(race.feet.take(lines.spot), 1e4) * np.float32(0.5 / driver.top_speed)

    def without(rounds: Floats, box: Box) -> Floats:
        return np.where(lines.along(lines.overlaps(box) & lines.steps) > 0, np.float32(np.inf), rounds)

    for box in standing:
        left = without(left, box)
    best = int(left.argmin())
    way = [lines.box(step) for step in lines.steps_of(best)]
    clear = way[own + span // 2 - 1 :]
    posts = []
    for box in clear[:: max(span, -(-len(clear) // POSTS))]:
        x, y = box.x + own // 2, box.y + own // 2
        shut = Box(max(0, x - span // 2), max(0, y - span // 2), span, span)
        posts.append((Box(x, y, 1, 1), min(MOST_DELAY, float(without(left, shut).min() - left[best]))))
    return Blockade(tuple(way[::own]), tuple(posts))
