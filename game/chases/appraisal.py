"""What makes a rig's best line worth driving: real choices, and no short cut through a lake."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.bot.racing_line import Line, RacingLine
from game.bot.tables.candidates import Candidates, fresh_candidates
from game.bot.tables.driver import KINDS
from game.rules.driving.helm import TurnKind
from game.rules.space.grid import SQUARE_FEET, Box, Facing, Square

LEAST_CHOICES = 2

_TIE = 0.0501
"""Lines within so many rounds are as good. It is clear of a d20's 0.05, so that rounding decides nothing."""


class Appraisal(NamedTuple):
    choices: int
    """The rounds in which it turns, and has a real choice between a careful turn and a Fast one."""
    wades: bool
    """Whether any part of the rig touches a lake."""

    @property
    def is_worth_driving(self) -> bool:
        return self.choices >= LEAST_CHOICES and not self.wades


def appraise(race: RacingLine, at: Square, facing: Facing, lakes: set[Square]) -> Appraisal:
    """Of the best line from there, with every check passed."""
    ground = race.driver.ground
    choices, passed = 0, list[Square]()
    for line in race.route(at, facing):
        lines = fresh_candidates(race.driver, ground.spot(at), facing)
        if line.turn and _is_real_choice(race, lines):
            choices += 1
        passed += _squares(at, facing, line)
        at, facing = line.at, line.facing
    hull = list(Box(0, 0, ground.span, ground.span).squares())
    return Appraisal(choices, any((x + dx, y + dy) in lakes for x, y in passed for dx, dy in hull))


def _is_real_choice(race: RacingLine, lines: Candidates) -> bool:
    """Whether the best Fast turn beats the best careful one if it is clean, and loses to it with a wobble."""
    left = race.table.take(lines.pose)
    careful, fast = (
        float(left[lines.kind == KINDS.index(kind)].min(initial=np.inf))
        for kind in (TurnKind.CAREFUL, TurnKind.FAST)
    )
    # A wobble takes the next round, which is no loss to a rig that has finished.
    wobbling = fast + 1 if fast else fast
    return fast + _TIE < careful < wobbling - _TIE


def _squares(start: Square, facing: Facing, line: Line) -> Iterator[Square]:
    """Those touched on a line, which goes straight on until its end lies along its last facing."""
    (x, y), (dx, dy) = start, line.facing.step
    for _ in range(line.feet // SQUARE_FEET):
        if (x, y) == line.at:
            return
        is_in_line = (line.at[0] - x) * dy == (line.at[1] - y) * dx
        step = line.facing.step if is_in_line else facing.step
        # A diagonal step clips the squares on either side.
        yield from ((x + step[0], y), (x, y + step[1]))
        x, y = x + step[0], y + step[1]
        yield x, y
