"""What a search tried, and how each option did."""

from game.lab import verdicts
from game.lab.plots.charts import AXIS, Row, share_bars, whiskers
from game.lab.plots.sheet import ChartArea, ChartSheet, paint
from game.lab.searches.summary import SearchSummary
from game.palette import ACCENT, CLEAN, MUTED, PANEL, SKID, WOBBLE, mix
from game.words.text import Tone, percent

_COLOURS = {Tone.GOOD: CLEAN, Tone.WARNING: WOBBLE, Tone.BAD: SKID, Tone.STRONG: ACCENT}
_FEW = 6


def outcomes_height(summary: SearchSummary) -> float:
    return 28 + _pitch(summary) * len(summary.outcomes) + AXIS


def outcomes(sheet: ChartSheet, area: ChartArea, summary: SearchSummary) -> None:
    band = " · green band: the target" if summary.band else ""
    room = sheet.heading(area, summary.heading, f"whiskers: 95% interval{band}")
    lines = [
        Row(each.name, percent(each.wins.value), verdicts.counted(each.games), _COLOURS.get(each.tone, MUTED))
        for each in summary.outcomes
    ]
    rates = [each.wins for each in summary.outcomes]
    axes = share_bars(sheet, room, lines, rates, _pitch(summary))
    whiskers(axes, rates)
    if summary.band:
        axes.axvspan(*summary.band, color=paint(mix(PANEL, CLEAN, 0.22)), zorder=0)


def _pitch(summary: SearchSummary) -> float:
    return 38 if len(summary.outcomes) <= _FEW else 26
