"""Variants set against a baseline, game for game on the same seeds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from game.lab import estimates
from game.lab.estimates import Estimate
from game.lab.report import Report
from game.lab.variants import fitted_to
from game.rules.units.designs import Component


@dataclass(frozen=True, eq=False)
class Contrast:
    """One variant. Each difference is its figure less the baseline's."""

    baseline: Report
    report: Report
    removed: Component | None = None
    added: Component | None = None
    """These two are set in a ranking."""

    @property
    def name(self) -> str:
        return self.report.trial.name

    def gain(self, side: str | None) -> Estimate:
        """The difference in a side's win rate. None stands for a draw."""
        return estimates.paired_shares(self.baseline.won_by(side), self.report.won_by(side))

    @property
    def extra_rounds(self) -> Estimate:
        return estimates.mean(self.report.rows["rounds"] - self.baseline.rows["rounds"])


class Slot(NamedTuple):
    """What a fitted component does for its side."""

    component: Component
    worth: Estimate | None
    """The win rate with it, less that with its slot empty. None if the rig cannot do without it."""
    best_swap: Contrast | None


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` finds."""

    baseline: Report
    variants: list[Contrast]
    side: str
    """Whose fortunes the tables and plots follow."""

    @property
    def reports(self) -> list[Report]:
        """The baseline's first."""
        return [self.baseline, *(each.report for each in self.variants)]


@dataclass(frozen=True, eq=False)
class Ranking(Comparison):
    """Every single change to a rig, with the best for its side first."""

    rig: str

    @property
    def slots(self) -> list[Slot]:
        """One for each kind of component that the rig has."""
        slots = []
        for part in fitted_to(self.baseline.trial.start.machines[self.rig]).values():
            without = [each for each in self.variants if each.removed == part]
            worth = next((-each.gain(self.side) for each in without if not each.added), None)
            slots.append(Slot(part, worth, next((each for each in without if each.added), None)))
        return slots


@dataclass(frozen=True, eq=False)
class StyleCheck(Comparison):
    """Each side in each of its other styles, while the rest keep theirs."""


class SweepPoint(NamedTuple):
    """One value of a sweep."""

    value: Any
    report: Report
    is_usual: bool
    """It is the game as it stands."""


@dataclass(frozen=True, eq=False)
class Sweep(Comparison):
    """One number at several values, with a variant for each."""

    path: str
    label: str
    values: list[Any]
    usual: Any
    """What it is as the game stands. None if it is unset, or differs from one unit to another."""

    @property
    def is_numeric(self) -> bool:
        return all(type(each) in (int, float) for each in self.values)

    @property
    def points(self) -> list[SweepPoint]:
        """The baseline is among them if it has a value. Numbers are in order."""
        pairs = zip(self.values, self.variants, strict=True)
        points = [SweepPoint(value, each.report, value == self.usual) for value, each in pairs]
        if self.usual is not None and self.usual not in self.values:
            points.insert(0, SweepPoint(self.usual, self.baseline, True))
        return sorted(points, key=lambda point: point.value) if self.is_numeric else points


Findings = Report | Comparison
"""Whatever the lab can find."""


def baseline_of(findings: Findings) -> Report:
    """The report on the trial as it was given, with no variant."""
    return findings if isinstance(findings, Report) else findings.baseline
