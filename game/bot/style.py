"""How boldly the computer plays."""

from typing import NamedTuple

from game.bot.weights import FITTED, Weights
from game.rules.units.players import Strength, Style

__all__ = ["TEMPERS", "Fears", "Strength", "Style", "Temper"]


class Temper(NamedTuple):
    """A style's factors on the weights."""

    mishaps: float
    harm: float
    """On harm that it does to itself and its friends."""
    danger: float
    """On what the enemy may do next."""
    burst: int
    """Rounds running for which it fires a weapon that heats."""
    weights: Weights = FITTED
    whim: float = 0.0
    """The most points by which it misjudges a place to stop."""
    fancy: int = 0
    """Which places those are."""


class Fears(NamedTuple):
    """What risks count for in one position. At 1, each is just what it is expected to cost."""

    mishaps: float
    rams: float
    fire: float


TEMPERS = {
    Style.CAUTIOUS: Temper(mishaps=2.0, harm=1.6, danger=1.5, burst=2),
    # Three rounds on and one off gives the Heavy Turret its most shots in the long run.
    Style.BALANCED: Temper(mishaps=1.0, harm=1.0, danger=1.0, burst=3),
    Style.RECKLESS: Temper(mishaps=0.35, harm=0.5, danger=0.25, burst=6),
}
