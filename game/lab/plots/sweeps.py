"""Wins against the value of one number, and beneath them how the games change with it."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.lab import verdicts
from game.lab.comparison import Sweep
from game.lab.estimates import Estimate
from game.lab.plots.charts import AXIS, side_colour
from game.lab.plots.sheet import ChartArea, ChartSheet, paint, width_of
from game.lab.trends import side_effects
from game.palette import CLEAN, MUTED, PANEL, TEXT, Colour, mix
from game.words.house_rules import value_text

HEIGHT = 520

_SMALL, _GAP = 170, 28
_MOST_SIDES = 5
_MARKERS = "os^Dv"


def sweep_charts(sheet: ChartSheet, area: ChartArea, sweep: Sweep) -> None:
    small = side_effects(sweep)
    top = area.inset(bottom=min(_SMALL, area.height * 0.36))
    _wins(sheet, top.inset(bottom=12), sweep)
    width = (area.width + _GAP) / len(small)
    for place, (title, read, is_a_share) in enumerate(small):
        room = ChartArea(area.x + place * width, top.bottom, width - _GAP, area.bottom - top.bottom)
        axes = _axes(sheet, sheet.heading(room, title), sweep)
        amounts = [read(point.report) for point in sweep.points]
        axes.plot(_places(sweep), amounts, f"{_line(sweep)}o", ms=5, c=paint(TEXT), clip_on=False)
        axes.set_ylim(0, min(1, max(0.2, 1.15 * max(amounts))) if is_a_share else 1.15 * max(amounts) or 1)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        if is_a_share:
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _wins(sheet: ChartSheet, area: ChartArea, sweep: Sweep) -> None:
    baseline = sweep.baseline
    band = "the target" if baseline.trial.aimed_side else "fair"
    room = sheet.heading(area, f"Wins by {sweep.label}", f"whiskers: 95% interval · green band: {band}")
    sides: list[str | None] = [sweep.side, *(each for each in baseline.trial.sides if each != sweep.side)]
    del sides[_MOST_SIDES - 1 :]
    if any(point.report.draws for point in sweep.points):
        sides.append(None)
    marks = [
        (side, side_colour(baseline, side), marker) for side, marker in zip(sides, _MARKERS, strict=False)
    ]
    keys = [
        (Line2D([], [], c=paint(colour), marker=marker), side or "Draw") for side, colour, marker in marks
    ]
    usual = next(
        (place for place, each in zip(_places(sweep), sweep.points, strict=True) if each.is_usual), None
    )
    if usual is not None:
        keys.append((Line2D([], [], c=paint(MUTED), ls=":"), "As it stands"))
    axes = _axes(sheet, sheet.legend(room, keys), sweep)
    axes.axhspan(*verdicts.fair_band(baseline), color=paint(mix(PANEL, CLEAN, 0.16)), zorder=0)
    for number, (side, colour, marker) in enumerate(marks):
        # Where no line joins them, the sides stand a little apart, so that no whisker hides another.
        shift = 0 if sweep.is_numeric else 0.08 * (number - (len(marks) - 1) / 2)
        rates = [point.report.rate(side) for point in sweep.points]
        places = [place + shift for place in _places(sweep)]
        _rates(axes, places, rates, _line(sweep) + marker, colour, side == sweep.side)
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _rates(
    axes: Axes, places: list[float], rates: Sequence[Estimate], style: str, colour: Colour, is_followed: bool
) -> None:
    values, lows, highs = np.array(rates).T
    spans = np.maximum(0, [values - lows, highs - values])
    ink, layer = (paint(colour), 4) if is_followed else (paint(mix(colour, PANEL, 0.3)), 3)
    axes.errorbar(places, values, spans, fmt=style, c=ink, lw=2, elinewidth=1.4, capsize=4, zorder=layer)


def _axes(sheet: ChartSheet, area: ChartArea, sweep: Sweep) -> Axes:
    """With the values along the bottom, as many of them as can be read."""
    axes, places = sheet.axes(area.inset(left=46, top=8, right=8, bottom=AXIS)), _places(sweep)
    labels = [value_text(point.value) for point in sweep.points]
    span = places[-1] - places[0] or 1
    margin = 0.04 * span if sweep.is_numeric else 0.5
    axes.set_xlim(places[0] - margin, places[-1] + margin)
    closest = min(np.diff(places), default=span) / (span + 2 * margin) * (area.width - 54)
    every = ceil((max(map(width_of, labels)) + 8) / closest)
    if every > 1 and sweep.is_numeric:
        axes.xaxis.set_major_locator(MaxNLocator(max(2, int(area.width / 70)), integer=True))
    else:
        axes.set_xticks(places[::every], labels[::every])
    for place, point in zip(places, sweep.points, strict=True):
        if point.is_usual:
            axes.axvline(place, c=paint(mix(MUTED, TEXT, 0.2)), ls=":", lw=1.4)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y")
    return axes


def _places(sweep: Sweep) -> list[float]:
    return [point.value if sweep.is_numeric else place for place, point in enumerate(sweep.points)]


def _line(sweep: Sweep) -> str:
    """Nothing lies between two words or two kinds of dice."""
    return "-" if sweep.is_numeric else ""
