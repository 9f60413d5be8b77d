"""The map, with a mark wherever machines come to grief."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from game.lab.plots.charts import side_colour
from game.lab.plots.sheet import ChartArea, ChartSheet, paint
from game.lab.report import Crash, Report
from game.lab.tally import Trouble
from game.palette import BANDS, INK, MUTED, ROLLOVER, RULE, SKID, TEXT, Colour, mix
from game.rules.road.endless import unrolled
from game.rules.space.board import Board
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.words import terms

_MARKS = {
    Trouble.SKID: ("o", SKID),
    Trouble.COLLISION: ("X", BANDS[2]),
    Trouble.OVERTURNED: ("v", mix(ROLLOVER, BANDS[3], 0.6)),
    Trouble.BREAKDOWN: ("s", TEXT),
}
_GROUNDS: dict[Terrain, Colour] = {
    Terrain.GROUND: (0xE2, 0xC0, 0x8D),
    Terrain.ROAD: (0x74, 0x6B, 0x6E),
    Terrain.SAND: (0xFF, 0xE9, 0xB4),
    Terrain.RUBBLE: (0x9C, 0x7B, 0x62),
    Terrain.LOOSE_GROUND: (0xC0, 0x9E, 0x74),
    Terrain.MUD: (0x6E, 0x52, 0x38),
    Terrain.WATER: (0x4F, 0x94, 0xB8),
    Terrain.LOW_OBSTACLE: (0x6A, 0x4A, 0x40),
    Terrain.WALL: (0x53, 0x2F, 0x38),
    Terrain.CHASM: INK,
}
_DIMMING = 0.48
"""A quiet ground lets the marks show."""

_MOST_LEGS = 2
_SPOT = 22
"""Crashes of a kind within a patch this many units wide share one mark."""


def crash_map(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    start, note = mapped(report), "a larger mark is more crashes · rings are starts"
    board, crashes = start.board, _on_board(report.crashes, start.board)
    if beyond := sum(each.times for each in report.crashes) - sum(each.times for each in crashes):
        note += f" · {beyond:,} more are further on"
    room = sheet.heading(area, "Where rigs crash", note)
    totals = Counter[Trouble]()
    for crash in report.crashes:
        totals[crash.kind] += crash.times
    keys = [
        (
            Line2D([], [], ls="", marker=marker, ms=11, mfc=paint(colour), mec=paint(INK)),
            f"{terms.label(kind)} {totals[kind]:,}",
        )
        for kind, (marker, colour) in _MARKS.items()
    ]
    room = sheet.legend(room, keys).inset(left=32, top=4, right=10, bottom=24)
    square = min(room.width / board.width, room.height / board.height)
    width, height = square * board.width, square * board.height
    frame = ChartArea(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
    axes = sheet.axes(frame)
    _draw_board(axes, report, start)
    spots = _gathered(crashes, max(1.0, _SPOT / square))
    for kind, (marker, colour) in _MARKS.items():
        if found := [(*at, times) for each, at, times in spots if each is kind]:
            x, y, times = np.array(found).T
            sizes = 40 + 900 * times / max(5, spots[0].times)
            axes.scatter(
                x, y, sizes, paint(colour), marker=marker, edgecolors=paint(INK), alpha=0.9, zorder=3
            )
    if not spots:
        sheet.text(
            "Nothing crashed.", frame.x + width / 2, frame.y + height / 2, 20, bold=True, align="center"
        )


def mapped(report: Report) -> State:
    """The start, with the first legs of an endless road if any game crashed on them."""
    start = report.trial.start
    for _ in range(_MOST_LEGS if start.endless else 0):
        if len(_on_board(report.crashes, start.board)) < len(report.crashes):
            start = unrolled(start, 1)
    return start


def _on_board(crashes: list[Crash], board: Board) -> list[Crash]:
    left, top = board.origin
    moved = (each._replace(at=(each.at[0] - left, each.at[1] - top)) for each in crashes)
    return [each for each in moved if 0 <= each.at[0] <= board.width and 0 <= each.at[1] <= board.height]


def _draw_board(axes: Axes, report: Report, start: State) -> None:
    board, shades = start.board, np.zeros((256, 3), np.uint8)
    for terrain, colour in _GROUNDS.items():
        shades[ord(terrain)] = mix(colour, INK, _DIMMING)
    extent = 0, board.width, board.height, 0
    axes.imshow(shades[board.letters], extent=extent, interpolation="nearest", aspect="auto")
    walls = np.array(board.thin_walls, float).reshape(-1, 2, 2)
    axes.add_collection(LineCollection(list(walls), colors=paint(MUTED), linewidths=1.2))
    for name in dict.fromkeys(side.goal.reach for side in start.sides if side.goal.reach):
        x, y, width, height = board.zones[name]
        axes.add_patch(Rectangle((x, y), width, height, fc=paint(mix(TEXT, RULE, 0.3)), hatch="xxx"))
    for unit, box in start.blockers():
        axes.plot(
            *box.centre, "o", ms=13, mfc="none", mec=paint(side_colour(report, unit.side)), mew=2.5, zorder=2
        )
    axes.set(xlim=extent[:2], ylim=extent[2:])
    axes.locator_params(integer=True, nbins=8, steps=[1, 2, 5, 10])
    axes.spines[:].set_visible(True)


def _gathered(crashes: list[Crash], patch: float) -> list[Crash]:
    """The commonest first, each at the middle of the crashes that it stands for."""
    groups: dict[tuple[Trouble, float, float], list[Crash]] = {}
    for crash in crashes:
        groups.setdefault((crash.kind, crash.at[0] // patch, crash.at[1] // patch), []).append(crash)
    spots = []
    for group in groups.values():
        times = [crash.times for crash in group]
        x, y = np.average([crash.at for crash in group], axis=0, weights=times)
        spots.append(Crash(group[0].kind, (x, y), sum(times)))
    return sorted(spots, key=lambda spot: -spot.times)
