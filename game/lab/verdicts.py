"""Findings in a few words, for the terminal, the window and the plots alike."""

from collections.abc import Sequence
from typing import NamedTuple

from game.lab.comparison import Comparison, Contrast, Findings, Ranking, Slot
from game.lab.estimates import Estimate
from game.lab.report import Report
from game.rules.state import Ending
from game.rules.turns.sides import Side
from game.rules.units.players import Strength
from game.words.imports import some
from game.words.text import Tone, listed, percent, plural, sentence

LEEWAY = 0.3
"""A fair side's wins are this near to an even share, in proportion: 35 to 65% for one of two."""

MOST_DRAWS = 0.05

TOLERANCE = 0.05
"""Win rates that are this near to each other are the same at a table."""

ENDINGS = {
    Ending.REACH: "Reached the goal",
    Ending.DISABLE: "Disabled the enemy",
    Ending.LEAD: "Got clear",
    Ending.SURVIVE: "Held out",
    Ending.ALL_DOWN: "All enemies down",
    Ending.ROUND_LIMIT: "Out of rounds",
    Ending.RULING: "By the game master's word",
    Ending.TIE: "Goals met together",
}


class Verdict(NamedTuple):
    title: str
    reason: str
    tone: Tone


def fair_band(report: Report) -> tuple[float, float]:
    """The least and the most of the games that the side with a target may win, or else each side."""
    if (side := report.trial.aimed_side) and side.wins is not None:
        return max(0, side.wins / 100 - TOLERANCE), min(1, side.wins / 100 + TOLERANCE)
    sides = len(report.wins)
    return (1 - LEEWAY) / sides, (1 + LEEWAY) / sides


def fairness(report: Report) -> Verdict:
    """It says "probably" until the intervals, and not only the rates, bear it out."""
    if side := report.trial.aimed_side:
        return _against_target(report, side)
    rates, draws = {side: report.rate(side) for side in report.wins}, report.rate(None)
    best, worst = max(rates, key=rates.__getitem__), min(rates, key=rates.__getitem__)
    if len(rates) == 1:
        return Verdict(
            f"Won in {percent(rates[best].value)} of games", "There is only one side.", Tone.STRONG
        )
    least, most = fair_band(report)
    wins = listed([f"{side} {percent(rate.value)}" for side, rate in rates.items()])
    reason = (
        f"{wins}. Fair is {percent(least)} to {percent(most)} each, with under {percent(MOST_DRAWS)} draws."
    )
    if rates[best].low < least and rates[best].high > most:
        return Verdict("Too few games to tell", reason, Tone.STRONG)
    if rates[best].value > most:
        return _hedged(f"favours {best}", rates[best].low > most, reason, Tone.BAD)
    if draws.value >= MOST_DRAWS:
        reason = f"Draws {percent(draws.value)}, {reason}"
        return _hedged("too many draws", draws.low >= MOST_DRAWS, reason, Tone.BAD)
    if rates[worst].value < least:
        return _hedged(f"hard on {worst}", rates[worst].high < least, reason, Tone.BAD)
    is_sure = rates[worst].low >= least and rates[best].high <= most and draws.high < MOST_DRAWS
    return _hedged("fair", is_sure, reason, Tone.GOOD)


def caveat(findings: Findings) -> str:
    """A sentence to go beside any verdict if a creature, in any variant, has abilities left out."""
    reports = findings.reports if isinstance(findings, Comparison) else [findings]
    names = list(dict.fromkeys(name for report in reports for name in report.left_out))
    return f"Your table's odds may differ, as abilities are left out of {some(names)}." if names else ""


def slot_verdict(slot: Slot, ranking: Ranking) -> Verdict:
    """Whether a component is worth its slot: against nothing, and against the best thing to put there."""
    side, worth, swap = ranking.side, slot.worth, slot.best_swap
    rate = ranking.baseline.rate(side).value
    helps = worth.sign if worth else 0
    rates = [f"{percent(rate)} with it", *([f"{percent(rate - worth.value)} without"] if worth else [])]
    is_beaten = swap is not None and swap.gain(side).sign > 0
    if swap and swap.added and is_beaten:
        rates.append(f"{percent(swap.report.rate(side).value)} with {swap.added.name} instead")
    reason = f"Wins: {', '.join(rates)}." + ("" if is_beaten else " No swap is clearly better.")
    if helps < 0:
        return Verdict("Costs wins", reason, Tone.BAD)
    if is_beaten:
        return Verdict("Outclassed" if helps else "Not worth its slot", reason, Tone.WARNING)
    if helps:
        return Verdict("Worth its slot", reason, Tone.GOOD)
    return Verdict("No clear effect", reason, Tone.MUTED)


def best_variant(comparison: Comparison) -> Verdict:
    """The variant that makes the most difference to the side that is followed."""
    side = comparison.side
    clear: list[Contrast] = [each for each in comparison.variants if each.gain(side).sign]
    before = percent(comparison.baseline.rate(side).value)
    if not clear:
        reason = f"{wins_among(side, comparison.reports)}. More games would show smaller differences."
        return Verdict("No clear difference", reason, Tone.STRONG)
    most = max(clear, key=lambda each: abs(each.gain(side).value))
    after = percent(most.report.rate(side).value)
    reason = f"This makes the most difference: wins for {side} go from {before} to {after}."
    return Verdict(most.name, reason, Tone.GOOD if most.gain(side).sign > 0 else Tone.BAD)


def wins_among(side: str, reports: Sequence[Report]) -> str:
    """Such as "Wins for Runners run from 45% to 52%"."""
    least, most = (percent(pick(each.rate(side).value for each in reports)) for pick in (min, max))
    return f"Wins for {side} " + (f"stay at {least}" if least == most else f"run from {least} to {most}")


def on_variants(comparison: Comparison) -> list[Verdict]:
    """A line for each slot of a ranking, or one for the whole of any other comparison."""
    if not isinstance(comparison, Ranking):
        return [best_variant(comparison)]
    named = ((slot.component.name, slot_verdict(slot, comparison)) for slot in comparison.slots)
    return [verdict._replace(title=f"{name}: {verdict.title.lower()}") for name, verdict in named]


def conditions(report: Report) -> str:
    """How the games were played."""
    trial, styles = report.trial, report.trial.styles
    parts = [counted(report.games), f"seed {report.seed}"]
    if len(set(styles.values())) == 1:
        parts.append(f"all {styles[trial.sides[0]]}")
    else:
        parts += (f"{side} {style}" for side, style in styles.items())
    parts += (
        f"{side.name} {side.strength}" for side in trial.start.sides if side.strength != Strength.NORMAL
    )
    if trial.start.round:
        parts.append(f"from round {trial.start.round}")
    if trial.round_cap:
        parts.append(f"no round limit, so a draw after {plural(trial.round_cap, 'round')}")
    return " · ".join(parts)


def counted(games: int) -> str:
    """Such as "1,000 games"."""
    return "1 game" if games == 1 else f"{games:,} games"


def points(difference: float) -> str:
    """A difference between shares, in percentage points."""
    rounded = round(100 * difference, 1)
    return f"{rounded:+.1f}".replace("-", "−") if rounded else "0.0"


def share_range(rate: Estimate) -> str:
    return f"{100 * rate.low:.1f} to {100 * rate.high:.1f}%"


def points_range(gain: Estimate) -> str:
    return f"{points(gain.low)} to {points(gain.high)}"


def is_near(rate: float, target: float) -> bool:
    """Whether they are within the tolerance, its very edge included."""
    return round(abs(rate - target), 9) <= TOLERANCE


def _against_target(report: Report, side: Side) -> Verdict:
    rate, (least, most) = report.rate(side.name), fair_band(report)
    reason = (
        f"Wins for {side.name}: {percent(rate.value)} ({share_range(rate)}). "
        f"The target is {side.wins}%, give or take {100 * TOLERANCE:.0f} points."
    )
    if (draws := report.rate(None).value) >= MOST_DRAWS:
        reason += f" {percent(draws)} of games are draws."
    if rate.low < least and rate.high > most:
        return Verdict("Too few games to tell", reason, Tone.STRONG)
    if is_near(rate.value, (side.wins or 0) / 100):
        return _hedged("on target", rate.low >= least and rate.high <= most, reason, Tone.GOOD)
    if rate.value < least:
        return _hedged(f"too hard for {side.name}", rate.high < least, reason, Tone.BAD)
    return _hedged(f"too easy for {side.name}", rate.low > most, reason, Tone.BAD)


def _hedged(finding: str, is_sure: bool, reason: str, tone: Tone) -> Verdict:
    if is_sure:
        return Verdict(sentence(finding), reason, tone)
    return Verdict(f"Probably {finding}", reason, tone if tone is Tone.GOOD else Tone.WARNING)
