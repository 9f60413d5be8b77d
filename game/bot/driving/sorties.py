"""Driving so that the crew's readied shots go off."""

import numpy as np

from game.bot.driving.crossfire import FARTHEST, squares_apart, volley
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates
from game.bot.tables.ground import Flags, Floats
from game.bot.worth.goals import sortie_feet
from game.bot.worth.prices import DECISIVE
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.unit import Machine


def for_held_shots(seen: Situation, machine: Machine, lines: Candidates, closed: Flags) -> Floats | None:
    """Points for each line that sets one off. A vehicle darts in, if it would have the feet to come back."""
    state, points = seen.state, None
    for holder in seen.crews[machine.name]:
        readied = holder.readied
        target = state.find(readied.target) if readied and seen.is_friendly(holder) else None
        if not (readied and target and target.hp and holder.can_react):
            continue
        body, squares = state.body(target), min(FARTHEST - 1, readied.feet // SQUARE_FEET)
        is_near = squares_apart(lines, body.box) <= squares
        if body is machine or is_near[0]:
            continue
        springs = lines.along(is_near & lines.steps) > 0
        worth = springs * volley(seen.forces, holder.name, body.name)[squares]
        if sortie_feet(state, machine) and np.count_nonzero(darts := springs & ~closed):
            shortest = int(np.where(darts, lines.feet, np.inf).argmin())
            if 2 * lines.feet[shortest] <= machine.design.speed - state.turn.travelled:
                worth[shortest] += DECISIVE
        points = worth if points is None else points + worth
    return points
