"""Driving so that the crew's readied shots go off."""

import numpy as np

from game.bot.driving.crossfire import FARTHEST, squares_apart, volley
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates
from game.bot.tables.ground import Flags, Floats
from game.bot.worth.goals import sortie_feet
from game.bot.worth.prices import DECISIVE
from game.rules.powers.readying import springs
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.unit import Creature, Machine


def for_held_shots(seen: Situation, machine: Machine, lines: Candidates, closed: Flags) -> Floats | None:
    """Points for each line that sets one off. A vehicle darts out, if it would have the feet to come back."""
    state, points = seen.state, None
    for holder in seen.crews[machine.name]:
        if (worth := _shot_worth(seen, machine, lines, holder)) is None:
            continue
        best = worth.max(where=~closed, initial=0)
        if best and sortie_feet(state, machine):
            shortest = int(np.where(~closed & (worth > 0.99 * best), lines.feet, np.inf).argmin())
            if not _sets_off(seen, machine, lines, shortest, holder):
                continue
            if 2 * lines.feet[shortest] <= machine.design.speed - state.turn.travelled:
                worth[shortest] += DECISIVE
        points = worth if points is None else points + worth
    return points


def _shot_worth(seen: Situation, machine: Machine, lines: Candidates, holder: Creature) -> Floats | None:
    """For each line, by the range at its first step within the feet that were named."""
    state, readied = seen.state, holder.readied
    target = state.find(readied.target) if readied and seen.is_friendly(holder) else None
    if not (readied and target and target.hp and holder.can_react) or (body := state.body(target)) is machine:
        return None
    apart = squares_apart(lines, body.box)
    is_near = lines.steps & (apart <= min(FARTHEST - 1, readied.feet // SQUARE_FEET))
    is_first = is_near & (lines.along(is_near) == 1)
    return lines.along(is_first * volley(seen.forces, holder.name, body.name).take(apart, mode="clip"))


def _sets_off(seen: Situation, machine: Machine, lines: Candidates, line: int, holder: Creature) -> bool:
    """By the core. On the tables alone, it would dart to and fro for a shot that cannot be made."""
    path = (lines.box(step)[:2] for step in lines.steps_of(line))
    return any(each.holder.name == holder.name for each in springs(seen.state, machine.name, path))
