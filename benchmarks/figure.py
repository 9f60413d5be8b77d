"""A measurement beside its goal, and what every benchmark is told."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    folder: Path
    """For scratch files. It stands in for the user's folder too."""
    seed: int
    thorough: bool
    peer: list[str] | None
    monsters: Path | None = None


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    goal: float | None = None
    """None where no goal has been set."""
    at_least: bool = False
    """Whether the goal is a floor, and not a ceiling."""

    @property
    def holds(self) -> bool:
        return self.goal is None or (self.value >= self.goal if self.at_least else self.value <= self.goal)

    def __str__(self) -> str:
        shown = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        goal = "" if self.goal is None else f"{'≥' if self.at_least else '≤'} {self.goal:,g} {self.unit}"
        verdict = "" if self.goal is None else "holds" if self.holds else "MISSED"
        return f"{self.name:<72} {shown:>7} {self.unit:<7} {goal:<13} {verdict}".rstrip()


def show(figures: Iterable[Figure]) -> list[Figure]:
    """Print each figure as it is measured, and return those that miss their goals."""
    missed = []
    for figure in figures:
        print(figure, flush=True)
        missed += [] if figure.holds else [figure]
    return missed
