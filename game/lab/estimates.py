"""Estimates with 95% intervals. All start from whole numbers, so no order of adding can move a digit."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval lies on that side of nought, and 0 if chance could explain it."""
        return 1 if self.low > 0 else -1 if self.high < 0 else 0

    def stands_out_among(self, tests: int) -> bool:
        """Whether chance cannot explain it, even as the largest of so many, by Bonferroni's correction."""
        widening = NormalDist().inv_cdf(1 - 0.025 / max(1, tests)) / _Z
        return abs(self.high + self.low) > widening * (self.high - self.low)

    def __neg__(self) -> "Estimate":
        # Plain negation would give -0.0.
        return Estimate(0 - self.value, 0 - self.high, 0 - self.low)


def share(hits: int, games: int) -> Estimate:
    """Wilson's score interval, which holds up near 0% and 100%."""
    centre = (hits + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(hits * (games - hits) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(hits / games, centre - margin if hits else 0.0, centre + margin if hits < games else 1.0)


def paired_shares(before: NDArray[np.bool_], after: NDArray[np.bool_]) -> Estimate:
    """The change in a share, game for game, by Bonett and Price's interval.

    Only the games that came out differently widen it, and it keeps some width when none did.
    """
    gained, lost, games = int((after & ~before).sum()), int((before & ~after).sum()), len(before)
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    margin = _Z * sqrt((up + down - (up - down) ** 2) / (games + 2))
    return Estimate((gained - lost) / games, max(-1.0, up - down - margin), min(1.0, up - down + margin))


def mean(values: NDArray[np.integer]) -> Estimate:
    """The normal interval. One value alone has none to speak of."""
    wide = values.astype(np.int64)
    count, total, squares = len(wide), int(wide.sum()), int(wide @ wide)
    margin = _Z * sqrt((count * squares - total**2) / max(1, count - 1)) / count
    return Estimate(total / count, total / count - margin, total / count + margin)
