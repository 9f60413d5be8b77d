"""Value iteration: a rig's expected rounds to a zone, from every spot and facing.

One sweep works backwards through the stages of a helm turn, each an array over the whole map.
Values start at infinity and only fall, so a sweep may leave out whatever has settled.
"""

from collections import Counter
from typing import NamedTuple, TypeVar

import numpy as np

from game.bot.driver import KINDS, Driver
from game.bot.ground import Flags, Floats, Indices, distances
from game.bot.stages import Stage
from game.rules.footing import Going
from game.rules.grid import FACINGS, SQUARE_FEET, Box
from game.rules.helm import TURNS
from game.rules.odds import NO_MISHAP, Mishaps

ROLLOVER_ROUNDS = 20
"""What a rollover costs. Righting a rig takes a crew, so it is priced as the loss of the race."""

SETTLED = 1e-3
"""A value that falls by less than this many rounds is not worth another sweep."""

Rounds = TypeVar("Rounds", float, Floats)


def gamble(mishaps: Mishaps | Floats, onward: Rounds, spun: Rounds) -> Rounds:
    """The rounds left after this one, for a turn with these odds. All must be finite.

    `onward` is left if the rig drives on; a wobble adds one unless it has finished by then.
    `spun` is left from the spot of the turn, on a random facing.
    """
    _, wobble, skid, rollover = mishaps
    left: Rounds = (1 - skid - rollover) * onward + (skid + rollover) * spun
    left += wobble * (onward > 0) + (skid + rollover * ROLLOVER_ROUNDS)
    return left


class _Turn(NamedTuple):
    """The best of the turns from a straight or diagonal facing, with these odds."""

    diagonal: bool
    after: tuple[Stage, Stage]
    mishaps: Mishaps


_Node = Stage | _Turn
_FAR = np.float32(1e6)
"""Stands for infinity, which would not survive being multiplied by a chance of 0."""


def solve(driver: Driver, zone: Box) -> Floats:
    """By [facing, spot], the expected rounds to touch the zone from the start of a helm turn."""
    ground = driver.ground
    feet = distances(ground, zone)
    # Nearest first, so that the spots still changing are one slice.
    spots = np.argsort(feet, kind="stable")[: np.count_nonzero(np.isfinite(feet))]
    feet = feet[spots]
    place = np.full(ground.spots, -1)
    place[spots] = np.arange(len(spots))
    going = ground.going[:, spots]
    ahead = np.where(going, place.take(spots + ground.offsets[:, None], mode="clip"), -1)
    rounds = np.where(feet > 0, _FAR, np.float32(0)) * np.ones((8, 1), np.float32)

    program = _Program(driver)
    reach = driver.top_speed + 4 * SQUARE_FEET
    changed = np.flatnonzero(feet == 0)
    while changed.size:
        first, last = np.searchsorted(feet, [feet[changed[0]] - reach, feet[changed[-1]] + reach])
        window = rounds[:, first:last]
        swept = program.sweep(window, ahead[:, first:last] - first, going[:, first:last] == Going.DIFFICULT)
        changed = first + np.flatnonzero((swept < window - SETTLED).any(axis=0))
        np.minimum(window, swept, out=window)

    solved = np.full((8, ground.spots), np.inf, np.float32)
    solved[:, spots] = np.where(rounds < _FAR, rounds, np.inf)
    return solved


class _Lanes:
    """Where a step leads on the four straight facings, or on the four diagonal ones, within a window."""

    def __init__(self, ahead: Indices, difficult: Flags) -> None:
        count = ahead.shape[1]
        inside = (ahead >= 0) & (ahead < count)
        flat = ahead + count * np.arange(4)[:, None]
        self.clear = np.where(inside & ~difficult, flat, 0)
        self.barred = np.where(inside & ~difficult, np.float32(0), _FAR)
        self.rough = np.flatnonzero(inside & difficult)
        self.rough_ahead = flat.take(self.rough)


class _Program:
    """A helm turn's stages in an order in which each comes after all that it may lead to."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._needs: dict[_Node, list[_Node]] = {}
        for stage in driver.stages.fresh:
            self._add(stage)
        self._readers = Counter(need for needs in self._needs.values() for need in needs)

    def _add(self, node: _Node) -> None:
        if node in self._needs:
            return
        needs: list[_Node] = [stage for stage in node.after if stage]
        if isinstance(node, Stage):
            risks = self._driver.risks
            needs += (_Turn(node.diagonal, bend.after, risks[KINDS.index(bend.kind)]) for bend in node.bends)
        for need in needs:
            self._add(need)
        self._needs[node] = needs

    def sweep(self, rounds: Floats, ahead: Indices, difficult: Flags) -> Floats:
        """The rounds from each spot and facing with one more helm turn of foresight."""
        stop = rounds[0::2].copy(), rounds[1::2].copy()
        lanes = _Lanes(ahead[0::2], difficult[0::2]), _Lanes(ahead[1::2], difficult[1::2])
        # Until every facing has a value, no gamble on a skid has one.
        spun = np.where(rounds.max(axis=0) < _FAR, rounds.mean(axis=0), 100 * _FAR)
        values: dict[_Node, Floats] = {}
        readers = self._readers.copy()
        for node, needs in self._needs.items():
            if isinstance(node, Stage):
                values[node] = _drive(node, stop[node.diagonal], lanes[node.diagonal], values, needs)
            else:
                values[node] = _turn(node, values, spun)
            for need in needs:
                readers[need] -= 1
                if not readers[need]:
                    del values[need]
        swept = np.empty_like(rounds)
        for diagonal, stage in enumerate(self._driver.stages.fresh):
            swept[diagonal::2] = np.where(values[stage] < _FAR / 2, values[stage] + 1, _FAR)
        return swept


def _drive(
    stage: Stage, stop: Floats, lanes: _Lanes, values: dict[_Node, Floats], needs: list[_Node]
) -> Floats:
    """The best of stopping, stepping and turning."""
    _, clear, difficult = stage.after
    if clear:
        best = values[clear].take(lanes.clear, mode="clip")
        best += lanes.barred
        if difficult and lanes.rough.size:
            best.ravel()[lanes.rough] = values[difficult].take(lanes.rough_ahead)
        np.minimum(best, stop, out=best)
    else:
        best = stop.copy()
    for need in needs:
        if isinstance(need, _Turn):
            np.minimum(best, values[need], out=best)
    return best


def _turn(turn: _Turn, values: dict[_Node, Floats], spun: Floats) -> Floats:
    after = values[turn.after[0]], values[turn.after[1]]
    best = np.empty_like(after[0])
    for row, facing in zip(best, FACINGS[turn.diagonal :: 2], strict=True):
        first, second, *others = (after[way % 2][way // 2] for way in map(facing.turned, TURNS))
        np.minimum(first, second, out=row)
        for other in others:
            np.minimum(row, other, out=row)
    return best if turn.mishaps == NO_MISHAP else gamble(turn.mishaps, best, spun)
