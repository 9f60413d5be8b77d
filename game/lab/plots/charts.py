"""The charts of one batch. Each fills an area of a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.lab import costs, verdicts
from game.lab.estimates import Estimate
from game.lab.plots.sheet import ChartArea, ChartSheet, paint, shortened, width_of
from game.lab.report import Report
from game.lab.tally import Trouble
from game.palette import CLEAN, INK, MUTED, NO_SIDE, PANEL, SIDES, SKID, TEXT, Colour, mix
from game.words import terms
from game.words.text import percent

AXIS = 26
"""The height that tick labels take."""

_LEAST_ROW = 20
_MOST_BARS = 60
_MOST_KEYS = 5
_HATCHES = ("", "//", "..", "xx")


class Row(NamedTuple):
    label: str
    figure: str
    note: str = ""
    colour: Colour = TEXT


def side_colour(report: Report, side: str | None) -> Colour:
    sides = report.trial.sides
    return SIDES[sides.index(side) % len(SIDES)] if side in sides else NO_SIDE


def rows(sheet: ChartSheet, area: ChartArea, lines: Sequence[Row], pitch: float) -> Axes:
    """Axes with a label to the left of each row and figures to its right. Row n is at y = n."""
    pitch = min(pitch, (area.height - AXIS) / len(lines))
    left = min(area.width * 0.42, max(width_of(line.label, 15) for line in lines) + 1)
    notes = max(width_of(line.note) + 12 if line.note else 0 for line in lines)
    right = max(width_of(line.figure, 15, True) for line in lines) + notes + 18
    for number, line in enumerate(lines):
        y = area.y + (number + 0.5) * pitch
        sheet.text(line.label, area.x, y, 15, most=left)
        sheet.text(line.figure, area.right - notes, y, 15, line.colour, bold=True, align="right")
        sheet.text(line.note, area.right, y, colour=MUTED, align="right")
    axes = sheet.axes(area._replace(height=pitch * len(lines)).inset(left=left + 14, right=right))
    axes.set(ylim=(len(lines) - 0.5, -0.5), yticks=[])
    axes.xaxis.set_major_locator(
        MaxNLocator(max(2, int((area.width - left - right) / 70)), steps=[1, 2, 5, 10])
    )
    axes.grid(axis="x")
    return axes


def whiskers(axes: Axes, estimates: Sequence[Estimate]) -> None:
    values, lows, highs = np.array(estimates).T
    spans = np.maximum(0, [values - lows, highs - values])
    for colour, line in ((INK, 4), (TEXT, 1.6)):
        axes.errorbar(
            values, range(len(values)), xerr=spans, fmt="none", c=paint(colour), lw=line, capsize=4, mew=line
        )


def nothing(sheet: ChartSheet, area: ChartArea, words: str) -> None:
    sheet.text(words, area.x + area.width / 2, area.y + min(60, area.height / 2), 15, MUTED, align="center")


def wins(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    is_contest = len(report.wins) > 1
    aimed = report.trial.aimed_side
    band = f" · green band: the target for {aimed.name}" if aimed else " · green band: fair"
    room = sheet.heading(area, "Who wins", "whiskers: 95% interval" + (band if is_contest else ""))
    sides = [*report.wins, None]
    if len(sides) > _fitting(room):
        sides = sorted(sides, key=report.rate, reverse=True)[: _fitting(room)]
    rates = [report.rate(side) for side in sides]
    lines = [
        Row(side or "Draw", percent(rate.value), verdicts.share_range(rate), side_colour(report, side))
        for side, rate in zip(sides, rates, strict=True)
    ]
    axes = share_bars(sheet, room, lines, rates, 44)
    whiskers(axes, rates)
    if is_contest:
        axes.axvspan(*verdicts.fair_band(report), color=paint(mix(PANEL, CLEAN, 0.16)), zorder=0)


def rounds(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    room = sheet.heading(area, "Games by their last round", f"mean {report.rounds.value:.1f}")
    sides, room = _winners_legend(sheet, room, report)
    lasts = report.rows["rounds"]
    first, last = max(1, int(lasts.min()) - 1), int(lasts.max()) + 1
    step = (last - first) // _MOST_BARS + 1
    edges = np.arange(first, last + step + 1, step) - 0.5
    axes, below = sheet.axes(room.inset(left=40, top=6, right=8, bottom=AXIS)), np.zeros(len(edges) - 1)
    for side in sides:
        shares = np.histogram(lasts[report.won_by(side)], edges)[0] / report.games
        colour = paint(side_colour(report, side))
        axes.bar(edges[:-1] + step / 2, shares, 0.8 * step, below, color=colour, hatch=_hatch(report, side))
        below = below + shares
    axes.set(xlim=(edges[0], edges[-1]), ylim=(0, below.max() * 1.04))
    axes.xaxis.set_major_locator(MaxNLocator(int(room.width / 40), integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y")


def endings(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    room = sheet.heading(area, "How games end")
    shown = list(report.endings.items())[: _fitting(room)]
    shares = [Estimate(*[games / report.games] * 3) for _, games in shown]
    lines = [
        Row(
            verdicts.ENDINGS[how.ending],
            percent(share.value),
            shortened(how.winner or "Draw", room.width / 5),
            side_colour(report, how.winner),
        )
        for (how, _), share in zip(shown, shares, strict=True)
    ]
    share_bars(sheet, room, lines, shares, 30)


def survivors(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    order = {side: number for number, side in enumerate(report.trial.sides)}
    shown = list(report.fates.values())[: _fitting(area.inset(top=28))]
    room = sheet.heading(
        area, "Who survives", _part(len(shown), len(report.fates)) or "a machine must end upright"
    )
    shown.sort(key=lambda fate: order.get(fate.side or "", len(order)))
    lines = [
        Row(fate.name, percent(fate.survival.value), "", side_colour(report, fate.side)) for fate in shown
    ]
    share_bars(sheet, room, lines, [fate.survival for fate in shown], 34)


def deciders(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    shown = dict(list(report.decided_by.items())[: _fitting(area.inset(top=54))])
    note = _part(len(shown), len(report.decided_by)) or "share of games, by who won"
    room = sheet.heading(area, "What decides it", note)
    sides, room = _winners_legend(sheet, room, report)
    lines = [
        Row(each.label, percent(share.value), verdicts.share_range(share)) for each, share in shown.items()
    ]
    axes = rows(sheet, room, lines, 32)
    _stack(
        axes,
        report,
        {side: [report.winners_by(each)[side] / report.games for each in shown] for side in sides},
    )
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def side_costs(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    found = [(side, cost) for side in report.trial.sides for cost in costs.possible_costs(report, side)]
    shown = found[: _fitting(area.inset(top=28))]
    room = sheet.heading(area, "What it costs", _part(len(shown), len(found)) or "share of games")
    shares = [report.cost(cost)[side] for side, cost in shown]
    lines = [
        Row(f"{side}: {costs.COSTS[cost].lower()}", percent(share.value), "", side_colour(report, side))
        for (side, cost), share in zip(shown, shares, strict=True)
    ]
    whiskers(share_bars(sheet, room, lines, shares, 34), shares)


def downs(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    creatures = sorted(
        (fate for fate in report.fates.values() if not fate.is_machine), key=lambda fate: -fate.down.value
    )
    shown = creatures[: _fitting(area.inset(top=28))]
    room = sheet.heading(area, "Who goes down", _part(len(shown), len(creatures)) or "even if healed")
    lines = [Row(fate.name, percent(fate.down.value), "", side_colour(report, fate.side)) for fate in shown]
    share_bars(sheet, room, lines, [fate.down for fate in shown], 34)


def damage(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    fitting = _fitting(area.inset(top=54))
    room = sheet.heading(area, "Damage by source", _part(fitting, len(report.damage)) or "hit points a game")
    if not report.damage:
        nothing(sheet, room, "Nobody was hurt.")
        return
    shown = dict(list(report.damage.items())[:fitting])
    everyone = dict.fromkeys([*report.trial.sides, *(fate.side for fate in report.fates.values())])
    sides = [side for side in everyone if any(side in each for each in shown.values())]
    room = sheet.legend(room, [(_key(report, side), f"To {side or 'others'}") for side in sides[:_MOST_KEYS]])
    axes = rows(sheet, room, [Row(source, f"{sum(to.values()):.1f}") for source, to in shown.items()], 34)
    _stack(axes, report, {side: [to.get(side, 0) for to in shown.values()] for side in sides})
    axes.set_xlim(0, 1.02 * max(sum(to.values()) for to in shown.values()))


def troubles(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    """A table, in which a cell is as bright as its figure is large."""
    machines = [fate for fate in report.fates.values() if fate.is_machine]
    shown = sorted(machines, key=lambda fate: -sum(fate.troubles.values()))[: _fitting(area.inset(top=28))]
    shown.sort(key=machines.index)
    note = _part(len(shown), len(machines)) or "times in 100 games"
    room = sheet.heading(area, "Mishaps and breakdowns", note)
    labels = min(200, max(width_of(fate.name, 15, True) for fate in shown) + 1)
    cells = room.inset(left=labels + 14, top=26)
    across, down = cells.width / len(Trouble), cells.height / len(shown)
    counts = 100 * np.array([[fate.troubles[kind] for kind in Trouble] for fate in shown])
    shades = [[mix(INK, SKID, 0.7 * heat**0.6) for heat in line] for line in counts / max(10, counts.max())]
    axes = sheet.axes(cells)
    axes.pcolormesh(np.array(shades[::-1], np.uint8), edgecolors=paint(PANEL), linewidth=3)
    axes.set_axis_off()
    middles = cells.x + across * (np.arange(len(Trouble)) + 0.5)
    for x, kind in zip(middles, Trouble, strict=True):
        sheet.text(terms.label(kind), x, room.y + 10, colour=MUTED, align="center", most=across - 2)
    for row, fate in enumerate(shown):
        y = cells.y + (row + 0.5) * down
        sheet.text(fate.name, room.x, y, 15, side_colour(report, fate.side), bold=True, most=labels)
        for x, count in zip(middles, counts[row], strict=True):
            figure = f"{count:.0f}" if count >= 10 or not count else f"{count:.1f}"
            sheet.text(figure, x, y, 15, TEXT if count else MUTED, bold=bool(count), align="center")


def dealers(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    fates = sorted((fate for fate in report.fates.values() if fate.dealt), key=lambda fate: -fate.dealt)
    shown = fates[: _fitting(area.inset(top=28))]
    room = sheet.heading(area, "Who deals it", _part(len(shown), len(fates)) or "hit points a game")
    if not shown:
        nothing(sheet, room, "Nobody hurt anybody.")
        return
    lines = [Row(fate.name, f"{fate.dealt:.1f}", "", side_colour(report, fate.side)) for fate in shown]
    colours = [paint(line.colour) for line in lines]
    rows(sheet, room, lines, 36).barh(range(len(shown)), [fate.dealt for fate in shown], 0.62, color=colours)


def share_bars(
    sheet: ChartSheet, area: ChartArea, lines: Sequence[Row], shares: Sequence[Estimate], pitch: float
) -> Axes:
    axes = rows(sheet, area, lines, pitch)
    colours = [paint(line.colour) for line in lines]
    axes.barh(range(len(lines)), [share.value for share in shares], 0.62, color=colours)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return axes


def _stack(axes: Axes, report: Report, amounts: dict[str | None, list[float]]) -> None:
    """A bar in each row, with a part for each side."""
    before = np.zeros(1)
    for side, widths in amounts.items():
        colour = paint(side_colour(report, side))
        axes.barh(range(len(widths)), widths, 0.62, before, color=colour, hatch=_hatch(report, side))
        before = before + widths


def _winners_legend(sheet: ChartSheet, area: ChartArea, report: Report) -> tuple[list[str | None], ChartArea]:
    """Those who won any game, with None for a draw, and the room below their keys."""
    sides = [side for side in (*report.wins, None) if report.rate(side).value]
    return sides, sheet.legend(area, [(_key(report, side), side or "Draw") for side in sides[:_MOST_KEYS]])


def _fitting(area: ChartArea) -> int:
    return max(1, int((area.height - AXIS) / _LEAST_ROW))


def _part(shown: int, total: int) -> str:
    return f"{shown} of {total}" if shown < total else ""


def _hatch(report: Report, side: str | None) -> str:
    """Stacked sides differ by more than colour."""
    sides = report.trial.sides
    return _HATCHES[sides.index(side) % len(_HATCHES)] if side in sides else "\\\\\\"


def _key(report: Report, side: str | None) -> Patch:
    return Patch(facecolor=paint(side_colour(report, side)), hatch=_hatch(report, side))
