"""The dials by which a scenario's opposition is made harder or easier. None touches anybody else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from math import log
from typing import NamedTuple

import numpy as np

from game.lab.searches import forces, handicaps
from game.lab.searches.dialling import Notches, Setting
from game.lab.searches.forces import Change, Foes, ForceChange
from game.lab.searches.handicaps import Changed
from game.lab.trial import Trial
from game.rules.state import State
from game.words.text import listed, sentence, signed

_MOST_NOTCHES = 12
"""Each way. A horde is changed by several units at a notch."""
_MOST_NAMED = 8

_FEET = (10, 20, 30, 45, 60, 90, 120, 180, 240, 360)
_PERCENTS = (-90, -80, -70, -60, -50, -40, -30, -20, -10, 10, 20, 30, 40, 50, 75, 100, 150, 200, 300)


class _Stepped(NamedTuple):
    """A dial whose notch is a number of steps."""

    name: str
    easier: Callable[[State, Foes], Iterator[ForceChange]]
    harder: Callable[[State, Foes], Iterator[ForceChange]]
    unit: str = ""

    def notches(self, state: State, foes: Foes) -> Notches:
        found: dict[int, float] = {}
        for way, steps in ((-1, self.easier), (1, self.harder)):
            weights = list(accumulate(step.weight for step in steps(state, foes)))
            counts = range(1, len(weights) + 1)
            if len(counts) > _MOST_NOTCHES:
                spread = np.linspace(1, len(counts) ** 0.5, _MOST_NOTCHES) ** 2
                found |= {way * round(count): way * weights[round(count) - 1] for count in spread}
            else:
                found |= {way * count: way * weights[count - 1] for count in counts}
        return found

    def turned(self, state: State, foes: Foes, notch: int) -> Changed:
        steps = list(islice((self.harder if notch > 0 else self.easier)(state, foes), abs(notch)))
        return steps[-1].state if steps else state, [step.change for step in steps]


class _Graded(NamedTuple):
    """A dial whose notch is an amount."""

    name: str
    turned: Callable[[State, Foes, int], Changed]
    amounts: Notches
    unit: str = ""

    def notches(self, state: State, foes: Foes) -> Notches:
        """Without those that do no more than a smaller one."""
        least: dict[tuple[Change, ...], int] = {(): 0}
        for amount in sorted(self.amounts, key=abs):
            least.setdefault(tuple(self.turned(state, foes, amount)[1]), amount)
        return {amount: self.amounts[amount] for amount in least.values() if amount}


_DIALS: tuple[_Stepped | _Graded, ...] = (
    _Stepped("units", forces.fewer_units, forces.more_units),
    _Stepped("riders", forces.fewer_riders, forces.more_riders),
    _Stepped("components", forces.fewer_components, forces.more_components),
    _Graded(
        "head start",
        handicaps.with_head_start,
        {way * feet: way * feet / 60 for feet in _FEET for way in (-1, 1)},
        " ft",
    ),
    _Graded("skill", handicaps.with_skill, {points: 0.5 * points for points in range(-6, 9) if points}),
    _Graded("hit points", handicaps.with_hit_points, {n: 2 * log(1 + n / 100) for n in _PERCENTS}, "%"),
    _Graded("repair", handicaps.with_repair, {n: 1.2 * log(1 + n / 100) for n in _PERCENTS}, "%"),
)
"""They are turned in this order, so that a copy is changed as its original is."""


class Opposition(NamedTuple):
    """Above 0, a dial makes it harder to beat."""

    trial: Trial
    foes: Foes

    def dials(self) -> list[Notches]:
        return [dial.notches(self.trial.start, self.foes) for dial in _DIALS]

    def trial_at(self, setting: Setting) -> Trial:
        return replace(self.trial, start=self._turned(setting)[0])

    def changes_at(self, setting: Setting) -> list[str]:
        """In sentences."""
        deeds: dict[str, list[str]] = {}
        for deed, what in self._turned(setting)[1]:
            deeds.setdefault(deed, []).append(what)
        return [f"{deed} {_some(things)}." for deed, things in deeds.items()]

    def _turned(self, setting: Setting) -> Changed:
        state, changes = self.trial.start, []
        for dial, notch in zip(_DIALS, setting, strict=True):
            if notch:
                state, made = dial.turned(state, self.foes, notch)
                changes += made
        return state, changes


def label(setting: Setting) -> str:
    """Such as "Units −1, head start +30 ft"."""
    turns = [f"{dial.name} {signed(n)}{dial.unit}" for dial, n in zip(_DIALS, setting, strict=True) if n]
    return sentence(", ".join(turns)) or "As it was"


def _some(things: Sequence[str]) -> str:
    if len(things) <= _MOST_NAMED:
        return listed(things)
    return listed([*things[:3], f"{len(things) - 3} more"])
