"""Value iteration: a rig's expected rounds to a zone, from every spot and facing.

One sweep works backwards through the nodes of a helm turn, each an array over the whole map.
Values start at infinity and only fall, so a sweep may leave out whatever has settled.

A faster rig has more nodes. On a large map they would take too long, so there it moves in bounds of
several squares, and pays for the whole of a bound that it cuts short. Bounds take no notice of a hazard's
check.
"""

from collections import Counter
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.bot.tables.driver import KINDS, Driver
from game.bot.tables.ground import Flags, Floats, Indices, distances
from game.bot.tables.helm_graph import HelmGraph, HelmNode, by_band, helm_graph
from game.bot.tables.slicks import entries
from game.rules.driving.helm import TURNS
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.space.footing import Going
from game.rules.space.grid import FACINGS, SQUARE_FEET, Box, Diagonals

ROLLOVER_ROUNDS = 20
"""What a rollover costs. Righting a rig takes a crew, so it is priced as the loss of the race."""

SETTLED = 1e-3
"""A value that falls by less than this many rounds is not worth another sweep."""

EXACT_SPEED, EXACT_WORK = 180, 1_000_000
"""Lines are solved square by square up to this speed, or up to so many spots times squares a segment."""

_MOST_BOUNDS = 16
"""In a segment."""
_DEAREST_STEP = 15
"""Feet, on average, for a diagonal over difficult ground. A bound is a multiple of it."""

Rounds = TypeVar("Rounds", float, Floats)


def gamble(mishaps: Mishaps | Floats, onward: Rounds, spun: Rounds, lost: float) -> Rounds:
    """The rounds left after this one, for a turn with these odds. All must be finite.

    `onward` is left if the rig drives on; a wobble adds the rounds `lost` unless it has finished by then.
    `spun` is left from the spot of the turn, on a random facing.
    """
    _, wobble, skid, rollover = mishaps
    left: Rounds = (1 - skid - rollover) * onward + (skid + rollover) * spun
    left += wobble * lost * (onward > 0) + (skid * lost + rollover * ROLLOVER_ROUNDS)
    return left


class _Bend(NamedTuple):
    """The best of the turns from a straight or diagonal facing, with these odds."""

    diagonal: bool
    after: tuple[HelmNode, HelmNode]
    mishaps: Mishaps


_HALVES = _STRAIGHT, _DIAGONAL = np.s_[0::2], np.s_[1::2]
"""Of the facings."""
_Part = HelmNode | _Bend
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

    bound = _bound(driver.speed, len(spots))
    dcs = _hazard_dcs(driver)[..., spots] if driver.slicks and not bound else None
    graph = (
        _in_bounds(driver.graph, bound) if bound else driver.graph if dcs is None else by_band(driver.graph)
    )
    program = _Program(graph, driver)
    reach = driver.top_speed + 4 * SQUARE_FEET
    changed = np.flatnonzero(feet == 0)
    while changed.size:
        first, last = np.searchsorted(feet, [feet[changed[0]] - reach, feet[changed[-1]] + reach])
        window = rounds[:, first:last]
        onto, over = ahead[:, first:last] - first, going[:, first:last]
        checks = [] if dcs is None else [each[:, first:last] for each in dcs]
        slips = [[_Slips(driver, each[ways], onto[ways], over[ways]) for each in checks] for ways in _HALVES]
        swept = program.sweep(window, _lanes(onto, over, ground.lengths, bound), slips)
        changed = first + np.flatnonzero((swept < window - SETTLED).any(axis=0))
        np.minimum(window, swept, out=window)

    solved = np.full((8, ground.spots), np.inf, np.float32)
    solved[:, spots] = np.where(rounds < _FAR, rounds, np.inf)
    return solved


def _hazard_dcs(driver: Driver) -> NDArray[np.int16]:
    """By [whether the step before could slip too, facing, spot], the hardest check of the step from there.

    A hazard calls for one check in a turn. A rig that is on it and was already Fast has made that.
    """
    dcs = np.zeros((2, 8, driver.ground.spots), np.int16)
    for slick in driver.slicks:
        facing, spot, is_fresh = entries(driver.ground, slick)
        np.maximum.at(dcs[0], (facing, spot), slick.dc)
        np.maximum.at(dcs[1], (facing[is_fresh], spot[is_fresh]), slick.dc)
    return dcs


def _bound(speed: int, spots: int) -> int | None:
    """The feet of a bound. None to go square by square."""
    if speed <= EXACT_SPEED or spots * speed // SQUARE_FEET <= EXACT_WORK:
        return None
    return _DEAREST_STEP * ceil(speed / _MOST_BOUNDS / _DEAREST_STEP)


def _in_bounds(graph: HelmGraph, bound: int) -> HelmGraph:
    """The nodes of a slower rig, whose steps stand for this one's bounds."""
    return helm_graph(
        graph.handling._replace(speed=graph.handling.speed // bound * SQUARE_FEET), Diagonals.EVEN
    )


class _Steps:
    """Where a step leads on the four straight facings, or on the four diagonal ones, within a window."""

    def __init__(self, ahead: Indices, difficult: Flags) -> None:
        count = ahead.shape[1]
        inside = (ahead >= 0) & (ahead < count)
        flat = ahead + count * np.arange(4)[:, None]
        self.clear = np.where(inside & ~difficult, flat, 0)
        self.barred = np.where(inside & ~difficult, np.float32(0), _FAR)
        self.rough = np.flatnonzero(inside & difficult)
        self.rough_ahead = flat.take(self.rough)

    def onward(self, clear: Floats, difficult: Floats | None) -> Floats:
        """The value a step ahead, given the values after a step onto each kind of ground."""
        ahead = clear.take(self.clear, mode="clip")
        ahead += self.barred
        if difficult is not None and self.rough.size:
            ahead.ravel()[self.rough] = difficult.take(self.rough_ahead)
        return ahead


class _Bounds:
    """Like `_Steps`, for moves of up to so many feet."""

    def __init__(self, ahead: Indices, costs: Floats, bound: int) -> None:
        count = ahead.shape[1]
        self._ahead = ahead + count * np.arange(4)[:, None]
        self._costs = np.where((ahead >= 0) & (ahead < count), costs, np.float32(np.inf))
        self._whole = self._farthest(bound)
        # Each part is twice the last, so that some of them together make any shorter move.
        self._parts, part = [], SQUARE_FEET
        while bound > 0:
            self._parts.append(self._farthest(min(part, bound)))
            bound, part = bound - part, 2 * part

    def _farthest(self, feet: int) -> Indices:
        at = np.arange(self._ahead.size).reshape(self._ahead.shape)
        left = np.full(at.shape, feet, np.float32)
        for _ in range(feet // SQUARE_FEET):
            left -= self._costs.take(at)
            at = np.where(left >= 0, self._ahead.take(at), at)
        return at

    def onward(self, clear: Floats, difficult: Floats | None) -> Floats:
        """The least value within a bound. That has paid for any difficult ground."""
        least = clear.copy()
        for part in self._parts:
            np.minimum(least, least.take(part, mode="clip"), out=least)
        return np.minimum(least, clear.take(self._whole, mode="clip"), out=least)


class _Slips:
    """The steps within a window that call for a hazard's check, on the straight facings or the diagonal."""

    def __init__(
        self, driver: Driver, dcs: NDArray[np.int16], ahead: Indices, going: NDArray[np.uint8]
    ) -> None:
        self._steps = np.flatnonzero((dcs > 0) & (ahead >= 0) & (ahead < ahead.shape[1]))
        self._ahead, self._is_rough = ahead.take(self._steps), going.take(self._steps) == Going.DIFFICULT
        kinds, which = np.unique(dcs.take(self._steps), return_inverse=True)
        odds = np.array([driver.slip(dc).mishaps for dc in kinds.tolist()], np.float32).reshape(-1, 4)
        self._odds, self._wobble = odds[which].T, driver.wobble

    def charge(self, onward: Floats, spun: Floats, only_rough: bool) -> None:
        """Add to the values a step ahead what those checks may cost."""
        safe = onward.take(self._steps)
        risked = np.maximum(safe, gamble(self._odds, safe, spun.take(self._ahead), self._wobble))
        onward.put(self._steps, np.where(self._is_rough, risked, safe) if only_rough else risked)


_Lanes = _Steps | _Bounds


def _lanes(ahead: Indices, going: NDArray[np.uint8], lengths: Floats, bound: int | None) -> list[_Lanes]:
    """For the straight facings, and for the diagonal ones."""
    if bound:
        return [_Bounds(ahead[ways], going[ways] * lengths[ways, None], bound) for ways in _HALVES]
    return [_Steps(ahead[ways], going[ways] == Going.DIFFICULT) for ways in _HALVES]


class _Program:
    """A helm turn's nodes in an order in which each comes after all that it may lead to."""

    def __init__(self, graph: HelmGraph, driver: Driver) -> None:
        self._fresh, self._wobble, risks = graph.fresh, driver.wobble, driver.risks
        self._needs: dict[_Part, list[_Part]] = {}
        for node in graph.whole_turn:
            turns = [_Bend(node.diagonal, bend.after, risks[KINDS.index(bend.kind)]) for bend in node.bends]
            for turn in turns:
                self._needs.setdefault(turn, list(turn.after))
            self._needs[node] = [*filter(None, node.after), *turns]
        self._readers = Counter(need for needs in self._needs.values() for need in needs)

    def sweep(self, rounds: Floats, lanes: list[_Lanes], slips: list[list[_Slips]]) -> Floats:
        """The rounds from each spot and facing with one more helm turn of foresight."""
        straight, diagonal = ((rounds[half].copy(), each) for half, each in zip(_HALVES, lanes, strict=True))
        # Until every facing has a value, no gamble on a skid has one.
        spun = np.where(rounds.max(axis=0) < _FAR, rounds.mean(axis=0), 100 * _FAR)
        values: dict[_Part, Floats] = {}
        readers = self._readers.copy()
        for part, needs in self._needs.items():
            if isinstance(part, HelmNode):
                stop, ways = diagonal if part.diagonal else straight
                onward = _step(part, ways, values, slips[part.diagonal], spun)
                values[part] = _drive(stop, onward, values, needs)
            else:
                values[part] = _turn(part, values, spun, self._wobble)
            for need in needs:
                readers[need] -= 1
                if not readers[need]:
                    del values[need]
        swept = np.empty_like(rounds)
        for half, node in zip(_HALVES, self._fresh, strict=True):
            swept[half] = np.where(values[node] < _FAR / 2, values[node] + 1, _FAR)
        return swept


def _step(
    node: HelmNode, lanes: _Lanes, values: dict[_Part, Floats], slips: list[_Slips], spun: Floats
) -> Floats | None:
    _, clear, difficult = node.after
    if clear is None:
        return None
    onward = lanes.onward(values[clear], values[difficult] if difficult else None)
    if clear.is_fast or (difficult and difficult.is_fast):
        slips[node.is_fast].charge(onward, spun, only_rough=not clear.is_fast)
    return onward


def _drive(stop: Floats, onward: Floats | None, values: dict[_Part, Floats], needs: list[_Part]) -> Floats:
    """The best of stopping, stepping and turning."""
    best = stop.copy() if onward is None else np.minimum(onward, stop, out=onward)
    for need in needs:
        if isinstance(need, _Bend):
            np.minimum(best, values[need], out=best)
    return best


def _turn(turn: _Bend, values: dict[_Part, Floats], spun: Floats, wobble: float) -> Floats:
    after = values[turn.after[0]], values[turn.after[1]]
    best = np.empty_like(after[0])
    for row, facing in zip(best, FACINGS[_DIAGONAL if turn.diagonal else _STRAIGHT], strict=True):
        first, second, *others = (after[way % 2][way // 2] for way in map(facing.turned, TURNS))
        np.minimum(first, second, out=row)
        for other in others:
            np.minimum(row, other, out=row)
    return best if turn.mishaps == NO_MISHAP else gamble(turn.mishaps, best, spun, wobble)
