"""Finding a plain setting of some dials at which a side wins as often as asked. It knows nothing of games."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from math import erfc, sqrt

import numpy as np

from game.lab.searches.win_model import Floats, Likeness, WinModel, chance_of, log_odds
from game.lab.verdicts import TOLERANCE

Notches = Mapping[int, float]
"""A dial's settings but 0, each with a guess at the log-odds that it takes from the side."""

Setting = tuple[int, ...]
"""A notch of each dial."""

_NEAR = 0.025
"""The search aims nearer than it promises, since the games that confirm it have luck of their own."""
_SURE, _HOPELESS = 0.85, 0.0005
_FIRST_GAMES, _LEAST_GAMES, _MOST_GAMES = 100, 40, 200
_SLOPE_DOUBT, _NOTCH_DOUBT = 0.6, 0.3


class Dialling:
    """It plays whichever setting is likeliest to be on target, after a toll for each change."""

    def __init__(self, dials: Sequence[Notches], target: float) -> None:
        self._dials, self._target = dials, target
        self.untouched: Setting = (0,) * len(dials)
        self.forecast = WinModel(self._likeness)

    def search(self, play: Callable[[Setting, int], int], budget: int) -> Setting:
        """`play` gives the wins in so many new games. It is asked for no more than `budget` in all."""
        first = self.untouched, min(_FIRST_GAMES, max(1, budget // 4))
        setting, games = self._next() if self.forecast.games else first
        while games := min(games, budget):
            self.forecast.record(setting, play(setting, games), games)
            budget -= games
            setting, games = self._next()
        return self._best()

    def _next(self) -> tuple[Setting, int]:
        """And the games to give it: none if the search is over."""
        options = list(
            dict.fromkeys(
                (*tried[:number], notch, *tried[number + 1 :])
                for tried in self.forecast.games
                for number, dial in enumerate(self._dials)
                for notch in (0, *dial)
            )
        ) or [self.untouched]
        chances = self._chances(options)
        best = int((chances * np.exp(-self._tolls(options))).argmax())
        if chances[best] >= _SURE or chances.max() < _HOPELESS:
            return options[best], 0
        return options[best], min(max(self.forecast.games[options[best]], _LEAST_GAMES), _MOST_GAMES)

    def _chances(self, options: Sequence[Setting]) -> Floats:
        """Of each being near the target."""
        mean, doubt = self.forecast.of(options)
        low, high = log_odds(np.clip([self._target - _NEAR, self._target + _NEAR], 1e-6, 1 - 1e-6))
        above = np.vectorize(lambda edge: erfc(edge / sqrt(2)) / 2)
        chances: Floats = above((low - mean) / doubt) - above((high - mean) / doubt)
        return chances

    def _best(self) -> Setting:
        """Of those played, the one that is expected to miss by least. A change must earn its place."""
        played = list(self.forecast.games)
        mean, doubt = self.forecast.of(played)
        misses = np.hypot(*(chance_of(mean + way * doubt) - self._target for way in (-1, 1))) / sqrt(2)
        best = int((misses + 0.01 * self._tolls(played)).argmin())
        is_worthwhile = misses[best] <= TOLERANCE or misses[0] - misses[best] > TOLERANCE
        return played[best] if is_worthwhile else self.untouched

    def _tolls(self, options: Sequence[Setting]) -> Floats:
        """Few changes are better than many, small than large, and all one way than some each way."""

        def toll(setting: Setting) -> float:
            turns = [dial[notch] for dial, notch in zip(self._dials, setting, strict=True) if notch]
            ways = {turn > 0 for turn in turns}
            return 0.3 * len(turns) + 0.2 * len(ways) + 0.1 * sum(map(abs, turns))

        return np.array([toll(setting) for setting in options])

    def _likeness(self, setting: Setting) -> Likeness:
        """Each way of each dial has a slope of its own, and each notch on the way may stray from that."""
        traits: dict[Hashable, float] = {}
        lean = 0.0
        for number, (dial, notch) in enumerate(zip(self._dials, setting, strict=True)):
            if notch:
                lean -= dial[notch]
                traits[number, "up" if notch > 0 else "down"] = _SLOPE_DOUBT * dial[notch]
                passed = sorted((each for each in dial if 0 < each / notch <= 1), key=abs)
                for before, after in pairwise([0, *passed]):
                    traits[number, after] = _NOTCH_DOUBT * sqrt(abs(dial[after] - dial.get(before, 0)))
        return Likeness(traits, lean)
