"""What a search found, in the one shape that the terminal, the window, the plot and the exports all read."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from game.lab.estimates import Estimate
from game.lab.trial import game_seed
from game.lab.verdicts import Verdict
from game.words.text import Tone


class OptionScore(NamedTuple):
    """How one option did."""

    name: str
    games: int
    wins: Estimate
    tone: Tone = Tone.MUTED


class SearchSummary(NamedTuple):
    name: str
    conditions: str
    verdict: Verdict
    notes: list[str]
    caveat: str
    heading: str
    """What the outcomes are."""
    outcomes: list[OptionScore]
    band: tuple[float, float] | None = None
    """The wins that were aimed at."""


class SearchResult(ABC):
    @property
    @abstractmethod
    def summary(self) -> SearchSummary: ...

    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...


def batch_seeds(seed: int) -> Iterator[int]:
    """A new one for each batch of a search, so that no game is counted twice."""
    return (game_seed(seed, -number) for number in count(1))
