"""The odds of each candidate line, with its turn and the hazards on it."""

from typing import NamedTuple

import numpy as np

from game.bot.caches import CANDIDATES
from game.bot.tables.candidates import Candidates
from game.bot.tables.driver import Driver
from game.bot.tables.ground import Floats

_NEVER = 1e-12
"""Stands for a chance of 0, which has no logarithm."""


class _Slipping(NamedTuple):
    mishaps: Floats
    stopped_by_step: Floats
    """The chance that a line gets as far as its last step, and is stopped by that step's check."""
    stopped_by_turn: Floats

    @property
    def nbytes(self) -> int:
        return 6 * self.stopped_by_step.nbytes


def mishaps_of(lines: Candidates, driver: Driver) -> Floats:
    """By [mishap, line], the chance that it is the worst."""
    if lines.slips and not driver.steers_freely:
        return _slipping(lines, driver).mishaps
    return driver.odds.take(lines.kind, axis=1)


def where_stopped(lines: Candidates, driver: Driver, by_spot: Floats) -> Floats:
    """For each of a rig's lines, the mean of some amount over the places where a mishap may stop it."""
    at_turn = by_spot.take(lines.spot.take(lines.fork))
    if not lines.slips:
        return at_turn
    mishaps, by_step, by_turn = _slipping(lines, driver)
    total = lines.along(by_step * by_spot.take(lines.spot)) + by_turn * at_turn
    mean: Floats = total / np.maximum(mishaps[2] + mishaps[3], np.float32(1e-6))
    return mean


def malfunctions_of(lines: Candidates, driver: Driver) -> Floats:
    """For each of a vehicle's lines, the chance of one."""
    return 1 - _through(lines, [1 - driver.slip(dc).malfunction for dc, _ in lines.slips])


def _through(lines: Candidates, chances: list[float]) -> Floats:
    """For each line, the product of a chance for each of the `slips` that is on it."""
    logs = np.zeros(len(lines.spot), np.float32)
    for (_, steps), chance in zip(lines.slips, chances, strict=True):
        logs[steps] += np.log(max(chance, _NEVER))
    product: Floats = np.exp(lines.along(logs))
    return product


@CANDIDATES.keeps
def _slipping(lines: Candidates, driver: Driver) -> _Slipping:
    """`mishaps.in_turn`, for every line at once."""
    risks = [driver.slip(dc) for dc, _ in lines.slips]
    turn = driver.odds.take(lines.kind, axis=1)
    turn_stops = turn[2] + turn[3]
    past = _through(lines, [each.goes_on for each in risks])
    going, clean = past * (1 - turn_stops), turn[0] * _through(lines, [each.mishaps[0] for each in risks])
    # The line before one that ends with a step is the same but for that step.
    arriving = np.roll(going, 1)
    skids, rolls = np.zeros((2, len(going)), np.float32)
    for (_, steps), risk in zip(lines.slips, risks, strict=True):
        skids[steps] += arriving[steps] * risk.mishaps[2]
        rolls[steps] += arriving[steps] * risk.mishaps[3]
        arriving[steps] *= risk.goes_on
    turning = past.take(lines.fork)
    skid, rollover = lines.along(skids) + turning * turn[2], lines.along(rolls) + turning * turn[3]
    mishaps = np.stack([clean, going - clean, skid, rollover]).clip(0, 1)
    return _Slipping(mishaps, skids + rolls, turning * turn_stops)
