"""What each variant gains or loses against the baseline."""

import numpy as np
from matplotlib.ticker import FuncFormatter

from game.lab import verdicts
from game.lab.comparison import Comparison, Ranking, StyleCheck
from game.lab.plots.charts import AXIS, Row, nothing, rows, whiskers
from game.lab.plots.sheet import ChartArea, ChartSheet, paint
from game.palette import CLEAN, MUTED, PANEL, SKID, TEXT, mix
from game.words.text import percent

_COLOURS = {1: CLEAN, 0: MUTED, -1: SKID}
_FEW = 6


def height_for(comparison: Comparison) -> float:
    return 56 + _pitch(comparison) * max(1, len(comparison.variants)) + AXIS


def differences(sheet: ChartSheet, area: ChartArea, comparison: Comparison) -> None:
    side, variants = comparison.side, comparison.variants
    title = f"Changes to {comparison.rig}" if isinstance(comparison, Ranking) else "Variants"
    title = "Other styles" if isinstance(comparison, StyleCheck) else title
    room = sheet.heading(area, title, "whiskers: 95% interval · grey: could be chance")
    if not variants:
        nothing(sheet, room, "There is nothing to compare.")
        return
    before = percent(comparison.baseline.rate(side).value)
    key = f"Percentage points of wins gained or lost by {side}, from {before} as it stands"
    sheet.text(key, room.x, room.y + 8, colour=MUTED, most=room.width - 120)
    sheet.text("Points     Wins", room.right, room.y + 8, colour=MUTED, align="right")
    gains = [each.gain(side) for each in variants]
    lines = [
        Row(
            each.name, verdicts.points(gain.value), percent(each.report.rate(side).value), _COLOURS[gain.sign]
        )
        for each, gain in zip(variants, gains, strict=True)
    ]
    axes = rows(sheet, room.inset(top=26), lines, _pitch(comparison))
    colours = [paint(_COLOURS[gain.sign] if gain.sign else mix(MUTED, PANEL, 0.55)) for gain in gains]
    axes.barh(range(len(gains)), [gain.value for gain in gains], 0.62, color=colours)
    for row in range(0, len(gains), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=paint(mix(PANEL, TEXT, 0.035)), lw=0, zorder=0)
    whiskers(axes, gains)
    axes.axvline(0, color=paint(TEXT), lw=1.2)
    reach = 1.08 * float(np.abs(gains).max())
    axes.set_xlim(-reach, reach)
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda gain, _: verdicts.points(gain).removesuffix(".0") if gain else "0")
    )


def _pitch(comparison: Comparison) -> float:
    return 44 if len(comparison.variants) <= _FEW else 26
