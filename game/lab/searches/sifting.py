"""Finding the sets of parts that win most, in heats of fewer and fewer. It knows nothing of games."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random

import numpy as np

from game.lab.searches.win_model import Likeness, WinModel

Parts = tuple[str, ...]
"""Ids, in order, with one for each time that a part is fitted."""

HEATS = (48, 32, 20, 12, 6)
"""The sets that play in each. Every heat has the same number of games to share out."""

_LEADERS = 8
"""Every single change to so many of the best sets is a candidate for the next heat."""
_RANDOM_SETS = 300
_STOPPING = 0.06
"""The chance that a random set leaves its next slot empty, and the rest."""
_PART_DOUBT = 0.5
_PART_TOLL = 0.02
"""In log-odds, so that a part that does nothing is left off."""


class Sifting:
    def __init__(self, ids: Sequence[str], is_legal: Callable[[Parts], bool], seed: int) -> None:
        self._ids, self._is_legal, self._luck = ids, is_legal, Random(seed)
        self.forecast = WinModel(_likeness)

    def search(
        self, own: Parts, play: Callable[[Sequence[Parts], int], Sequence[tuple[int, int]]], games: int
    ) -> list[Parts]:
        """The sets of the last heat, the best first. A heat has about so many `games`.

        `play` gives each of some sets about so many games on the same new seeds: its wins, and its games.
        """
        drawn = (self._random_set() for _ in range(_RANDOM_SETS))
        options = dict.fromkeys(filter(self._is_legal, (own, *drawn)))
        if not options:
            return []
        entrants = list(options)[: HEATS[0]]
        for places in (*HEATS[1:], HEATS[-1]):
            results = play(entrants, max(1, games // len(entrants)))
            for parts, (wins, played) in zip(entrants, results, strict=True):
                self.forecast.record(parts, wins, played)
            ranked = self._ranked(entrants, daring=0)
            for leader in self._ranked(list(self.forecast.games), daring=0)[:_LEADERS]:
                options |= dict.fromkeys(filter(self._is_legal, self._changes_to(leader)))
            entrants = self._ranked(list(options), daring=places / HEATS[2])[:places]
        return ranked

    def trimmed(self, parts: Parts, play_alike: Callable[[Parts, Parts], bool]) -> Parts:
        """Without its idle parts, which a heat's luck cannot tell from useful ones."""
        for id in parts:
            fewer = parts[: parts.index(id)] + parts[parts.index(id) + 1 :]
            if self._is_legal(fewer) and play_alike(parts, fewer):
                parts = fewer
        return parts

    def _ranked(self, options: Sequence[Parts], daring: float) -> list[Parts]:
        """The best first. `daring` gives each a random benefit of the doubt, so that a heat is varied."""
        mean, doubt = self.forecast.of(options)
        benefits = daring * doubt * np.array([self._luck.random() for _ in options])
        return [options[each] for each in np.argsort(-mean - benefits, kind="stable")]

    def _random_set(self) -> Parts:
        parts: Parts = ()
        while self._luck.random() > _STOPPING:
            shuffled = sorted(self._ids, key=lambda _: self._luck.random())
            larger = next(filter(self._is_legal, (in_order(*parts, id) for id in shuffled)), None)
            if larger is None:
                break
            parts = larger
        return parts

    def _changes_to(self, parts: Parts) -> Iterator[Parts]:
        """With a part added, removed or swapped."""
        for rest in (parts, *(parts[:number] + parts[number + 1 :] for number in range(len(parts)))):
            yield rest
            yield from (in_order(*rest, id) for id in self._ids)


def in_order(*ids: str) -> Parts:
    return tuple(sorted(ids))


def _likeness(parts: Parts) -> Likeness:
    """A second of a kind is a trait of its own, and usually a lesser one."""
    traits: dict[Hashable, float] = {
        (id, nth): _PART_DOUBT / nth**0.5
        for id, count in Counter(parts).items()
        for nth in range(1, count + 1)
    }
    return Likeness(traits, -_PART_TOLL * len(parts))
