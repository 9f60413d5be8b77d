"""Hazards that call for a check, as a driver minds them: a DC and some squares."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.bot.caches import by_count, by_identity
from game.bot.tables.ground import Flags, Ground, Indices, is_lasting
from game.rules.powers.vocabulary import Patch
from game.rules.space.board import Board
from game.rules.space.footing import entering
from game.rules.space.grid import FACINGS, Box


class Slick(NamedTuple):
    dc: int
    areas: tuple[Box, ...]
    bounds: Box


def slicks_of(patches: Iterable[Patch]) -> tuple[Slick, ...]:
    """Of those that are known."""
    known = (each for each in patches if each.hazard.control_dc and not each.hidden)
    return tuple(sorted(Slick(each.hazard.control_dc, each.areas, each.bounds) for each in known))


@by_identity(32)
def lasting_slicks(board: Board) -> tuple[Slick, ...]:
    return slicks_of(filter(is_lasting, board.patches))


class Entries(NamedTuple):
    """The steps by which a footprint newly covers any of a slick."""

    facing: Indices
    spot: Indices
    """Where each starts."""
    is_fresh: Flags
    """It starts clear of the slick."""


@by_count(1 << 10)
def entries(ground: Ground, slick: Slick) -> Entries:
    window = slick.bounds.grown(ground.span)
    covered, touched = np.zeros((2, window.height, window.width), bool)
    for area in slick.areas:
        for mask, (x, y, width, height) in ((covered, area), (touched, area.approaches(ground.span))):
            mask[y - window.y :, x - window.x :][:height, :width] = True
    facing, row, column = np.array([entering(covered, ground.span, way) for way in FACINGS]).nonzero()
    across, down = column + window.x, row + window.y
    spot = down * ground.width + across
    is_a_step = (across >= 0) & (across < ground.width) & (down >= 0) & (down < ground.height)
    is_a_step[is_a_step] = ground.going[facing[is_a_step], spot[is_a_step]] > 0
    return Entries(facing[is_a_step], spot[is_a_step], ~touched[row, column][is_a_step])
