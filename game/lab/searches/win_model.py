"""The chance of winning with options that have seldom or never been played, going by those like them.

It is a Gaussian process on the log-odds of a win. So every game tells something of every option, and a
search can weigh thousands of them with a few thousand games.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

K = TypeVar("K", bound=Hashable)
Floats = NDArray[np.float64]

_LEVEL, _INTERPLAY, _QUIRK = 2.0, 0.5, 0.12
"""In log-odds, the doubt about the scenario as a whole, about how traits combine, and about one option."""
_NEWTON_STEPS = 25


class Likeness(NamedTuple):
    """What is supposed of an option before it is played."""

    traits: Mapping[Hashable, float]
    """For each, the log-odds by which it may well help or hinder."""
    lean: float = 0
    """The log-odds that it is expected to add."""


class Belief(NamedTuple):
    """Log-odds, with an item for each option."""

    mean: Floats
    doubt: Floats
    """A standard deviation."""


class WinModel(Generic[K]):
    def __init__(self, likeness: Callable[[K], Likeness]) -> None:
        self._likeness = cache(likeness)
        self.wins, self.games = Counter[K](), Counter[K]()

    def record(self, option: K, wins: int, games: int) -> None:
        self.wins[option] += wins
        self.games[option] += games

    def of(self, options: Sequence[K]) -> Belief:
        """By Laplace's approximation, which copes with an option that has won every game or none."""
        played = list(self.games)
        known, asked = np.s_[: len(played)], np.s_[len(played) :]
        likenesses = [self._likeness(each) for each in (*played, *options)]
        leans, traits = np.array([each.lean for each in likenesses]), _matrix(likenesses)
        sizes, shared = (traits**2).sum(axis=1), traits @ traits[known].T
        nearness = np.exp(shared - (sizes[:, None] + sizes[known]) / 2)
        same = np.array([[one == other for other in played] for one in (*played, *options)])
        covariance = _LEVEL**2 + shared + _INTERPLAY**2 * nearness + _QUIRK**2 * same

        wins, games = (np.array([each[option] for option in played]) for each in (self.wins, self.games))
        fitted = log_odds((wins + 0.5) / (games + 1))
        for _ in range(_NEWTON_STEPS):
            chance = chance_of(fitted)
            noise = 1 / (games * chance * (1 - chance) + 1e-6)
            precision = np.linalg.inv(covariance[known] + np.diag(noise))
            weights = precision @ (fitted + (wins - games * chance) * noise - leans[known])
            # Whole steps can overshoot for ever.
            fitted += (leans[known] + covariance[known] @ weights - fitted) / 2

        explained = (covariance[asked] @ precision * covariance[asked]).sum(axis=1)
        variance = _LEVEL**2 + sizes[asked] + _INTERPLAY**2 + _QUIRK**2 - explained
        # Rounding keeps the last digits of a sum from breaking a tie.
        mean = leans[asked] + covariance[asked] @ weights
        return Belief(mean.round(6), np.sqrt(variance.clip(1e-6)).round(6))


def log_odds(chance: Floats) -> Floats:
    logs: Floats = np.log(chance / (1 - chance))
    return logs


def chance_of(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chance


def _matrix(likenesses: Sequence[Likeness]) -> Floats:
    names = dict.fromkeys(trait for each in likenesses for trait in each.traits)
    columns = {trait: number for number, trait in enumerate(names)}
    matrix = np.zeros((len(likenesses), len(columns)))
    for row, each in zip(matrix, likenesses, strict=True):
        row[[columns[trait] for trait in each.traits]] = list(each.traits.values())
    return matrix
