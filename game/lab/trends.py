"""What a sweep comes to, in words."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

from game.lab import verdicts
from game.lab.comparison import Contrast, Sweep
from game.lab.report import Report
from game.lab.verdicts import Verdict, wins_among
from game.words.house_rules import value_text
from game.words.text import Tone, listed, percent


class SideEffect(NamedTuple):
    """Something besides wins that a number may change."""

    title: str
    read: Callable[[Report], float]
    is_a_share: bool

    def text(self, report: Report) -> str:
        return percent(self.read(report)) if self.is_a_share else f"{self.read(report):.2f}"


def side_effects(sweep: Sweep) -> list[SideEffect]:
    down = SideEffect(f"{sweep.side}: anyone down", lambda report: report.any_down[sweep.side].value, True)
    if not any(point.report.tally.rig_turns for point in sweep.points):
        return [SideEffect("Rounds", lambda report: report.rounds.value, False), down]
    at_speed = SideEffect("Turns made at speed", lambda report: report.turns_at_speed, True)
    return [at_speed, SideEffect("Mishaps in a game", lambda report: report.mishaps, False), down]


def trend(sweep: Sweep) -> Verdict:
    """It goes by the best value and the worst, and allows for their having been picked from many."""
    side, points = sweep.side, sweep.points
    worst, best = (pick(points, key=lambda point: point.report.wins[side]) for pick in (min, max))
    if not Contrast(worst.report, best.report).gain(side).stands_out_among(comb(len(points), 2)):
        reason = f"{wins_among(side, [worst.report, best.report])}, which could be chance. {_fair_at(sweep)}"
        return Verdict(f"{sweep.label}: no clear effect on wins", reason, Tone.STRONG)
    first, last = (
        f"{percent(each.report.rate(side).value)} at {value_text(each.value)}"
        for each in points
        if each in (worst, best)
    )
    reason = f"Wins for {side} go from {first} to {last}. {_fair_at(sweep)}"
    return Verdict(f"{sweep.label} changes who wins", reason, Tone.STRONG)


def _fair_at(sweep: Sweep) -> str:
    word = "on target" if sweep.baseline.trial.aimed_side else "fair"
    good = [
        value_text(each.value) for each in sweep.points if verdicts.fairness(each.report).tone is Tone.GOOD
    ]
    if len(good) == len(sweep.points):
        return f"It looks {word} at every value."
    return f"It looks {word} at {listed(good)}." if good else f"No value looks {word}."
