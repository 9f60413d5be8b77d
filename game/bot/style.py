"""How boldly the computer plays."""

from dataclasses import dataclass

from game.rules.units.players import Style

__all__ = ["TEMPERS", "Style", "Temper"]


@dataclass(frozen=True, slots=True)
class Temper:
    """A style's weights. At 1, a risk counts for just what it is expected to cost."""

    mishaps: float
    harm: float
    """On harm that it does to itself and its friends."""
    danger: float
    """On what the enemy may do next."""
    burst: int
    """Rounds running for which it fires a weapon that heats."""


TEMPERS = {
    Style.CAUTIOUS: Temper(mishaps=2.0, harm=1.6, danger=1.2, burst=2),
    # Three rounds on and one off gives the Heavy Turret its most shots in the long run.
    Style.BALANCED: Temper(mishaps=1.0, harm=1.0, danger=0.8, burst=3),
    Style.RECKLESS: Temper(mishaps=0.35, harm=0.5, danger=0.2, burst=6),
}
