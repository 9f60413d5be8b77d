"""Which charts go together, and where."""

from textwrap import wrap

from game.lab import verdicts
from game.lab.chart_pages import ChartPage
from game.lab.comparison import Comparison, Findings, Sweep, baseline_of
from game.lab.conclusions import conclusions
from game.lab.plots import charts, sweeps
from game.lab.plots.crash_map import crash_map, mapped
from game.lab.plots.differences import differences, height_for
from game.lab.plots.searches import outcomes, outcomes_height
from game.lab.plots.sheet import ChartArea, ChartSheet, house_style
from game.lab.report import Report
from game.lab.searches.summary import SearchResult, SearchSummary
from game.palette import CLEAN, MUTED, SKID, TEXT, WOBBLE
from game.words.text import Tone

_GAP = 16
_LETTERS = 150
"""To a line of a poster."""
_MARGIN, _TITLE, _WIDTH, _SLOT = 32, 110, 1280, 28
_TONES = {Tone.GOOD: CLEAN, Tone.WARNING: WOBBLE, Tone.BAD: SKID}


def page(findings: Findings | SearchResult, which: ChartPage, width: float, height: float) -> ChartSheet:
    """One page, in design units. The differences are as tall as their rows need."""
    with house_style():
        if isinstance(findings, SearchResult):
            sheet = ChartSheet(width, outcomes_height(findings.summary))
            outcomes(sheet, sheet.area, findings.summary)
        elif which is ChartPage.SWEEP and isinstance(findings, Sweep):
            sheet = ChartSheet(width, height)
            sweeps.sweep_charts(sheet, sheet.area, findings)
        elif which is ChartPage.DIFFERENCES and isinstance(findings, Comparison):
            sheet = ChartSheet(width, height_for(findings))
            differences(sheet, sheet.area, findings)
        else:
            sheet = ChartSheet(width, height)
            _PAGES[which](sheet, sheet.area, baseline_of(findings))
        return sheet


def poster(findings: Findings | SearchResult) -> ChartSheet:
    """The verdict, over every page that the findings have."""
    if isinstance(findings, SearchResult):
        return _search_poster(findings.summary)
    if isinstance(findings, Sweep):
        return _sweep_poster(findings)
    report, board = baseline_of(findings), mapped(baseline_of(findings)).board
    heights = {ChartPage.FAIRNESS: 560.0, ChartPage.COST: 440.0, ChartPage.DAMAGE: 560.0}
    if report.trial.start.machines:
        heights[ChartPage.CRASHES] = 90 + min(760, 1170 * board.height / board.width)
    found = conclusions(findings) if isinstance(findings, Comparison) else []
    said = [line for verdict in found for line in _in_lines(verdict)]
    lead = height_for(findings) + _SLOT * len(said) + 2 * _GAP if isinstance(findings, Comparison) else 0
    caveat = verdicts.caveat(findings)
    title = _TITLE + _SLOT if caveat else _TITLE
    with house_style():
        sheet = ChartSheet(_WIDTH, title + lead + sum(heights.values()) + _GAP * len(heights) + 2 * _MARGIN)
        room = sheet.area.inset(*[_MARGIN] * 4)
        _title(sheet, room, report.trial.name, verdicts.conditions(report))
        _verdict(sheet, room.inset(top=58), verdicts.fairness(report), 20)
        if caveat:
            sheet.text(caveat, room.x, room.y + 58 + _SLOT, 15, WOBBLE, most=room.width)
        y = room.y + title
        if isinstance(findings, Comparison):
            for verdict in said:
                _verdict(sheet, room._replace(y=y - 14), verdict, 15)
                y += _SLOT
            differences(sheet, room._replace(y=y, height=height_for(findings)), findings)
            y += height_for(findings) + 2 * _GAP
        for which, height in heights.items():
            _PAGES[which](sheet, room._replace(y=y, height=height), report)
            y += height + _GAP
        return sheet


def _search_poster(summary: SearchSummary) -> ChartSheet:
    notes, height = [*summary.notes, summary.caveat], outcomes_height(summary)
    with house_style():
        sheet, room = _headed(summary.name, summary.conditions, summary.verdict, notes, height)
        outcomes(sheet, room, summary)
        return sheet


def _sweep_poster(sweep: Sweep) -> ChartSheet:
    report, (verdict,), notes = sweep.baseline, conclusions(sweep), [verdicts.caveat(sweep)]
    with house_style():
        sheet, room = _headed(report.trial.name, verdicts.conditions(report), verdict, notes, sweeps.HEIGHT)
        sweeps.sweep_charts(sheet, room, sweep)
        return sheet


def _headed(
    name: str, conditions: str, verdict: verdicts.Verdict, notes: list[str], height: float
) -> tuple[ChartSheet, ChartArea]:
    """A sheet with a verdict and notes at its top, and the room below them, which is so high."""
    lines = [line for note in (verdict.reason, *notes) for line in wrap(note, _LETTERS)]
    top = _TITLE + _SLOT * len(lines) - _GAP
    sheet = ChartSheet(_WIDTH, top + height + 2 * _MARGIN)
    room = sheet.area.inset(*[_MARGIN] * 4)
    _title(sheet, room, name, conditions)
    colour = _TONES.get(verdict.tone, TEXT)
    sheet.text(verdict.title, room.x, room.y + 58, 20, colour, bold=True, most=room.width)
    for number, line in enumerate(lines, 1):
        sheet.text(line, room.x, room.y + 58 + _SLOT * number, 15, most=room.width)
    return sheet, room.inset(top=top)


def _title(sheet: ChartSheet, room: ChartArea, name: str, conditions: str) -> None:
    left = room.x + sheet.text(name, room.x, room.y + 12, 26, bold=True, most=560) + 18
    sheet.text(conditions, left, room.y + 16, 15, MUTED, most=room.right - left)


def _in_lines(verdict: verdicts.Verdict) -> list[verdicts.Verdict]:
    """A long reason goes on in lines that have no title."""
    first, *rest = wrap(verdict.reason, _LETTERS - min(len(verdict.title), _LETTERS // 2) - 5)
    return [verdict._replace(reason=first), *(verdict._replace(title="", reason=line) for line in rest)]


def _verdict(sheet: ChartSheet, area: ChartArea, verdict: verdicts.Verdict, size: float) -> None:
    colour = _TONES.get(verdict.tone, TEXT)
    left = area.x + sheet.text(verdict.title, area.x, area.y, size, colour, bold=True, most=480) + 14
    sheet.text(verdict.reason, left, area.y + 0.36 * (size - 15), 15, most=area.right - left)


def _fairness(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    top = min(area.height * 0.42, 54 + 36 * (len(report.wins) + 1))
    charts.wins(sheet, area._replace(height=top), report)
    left, right = area.inset(top=top + _GAP).halves()
    foot = min(left.height * 0.45, 54 + 26 * len(report.endings))
    charts.rounds(sheet, left.inset(bottom=foot + _GAP), report)
    charts.endings(sheet, left.inset(top=left.height - foot), report)
    charts.survivors(sheet, right, report)


def _cost(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    top = min(area.height * 0.5, 80 + 32 * len(report.decided_by))
    charts.deciders(sheet, area._replace(height=top), report)
    left, right = area.inset(top=top + _GAP).halves()
    charts.side_costs(sheet, left, report)
    charts.downs(sheet, right, report)


def _damage(sheet: ChartSheet, area: ChartArea, report: Report) -> None:
    if machines := len(report.trial.start.machines):
        foot = min(area.height * 0.42, 54 + 38 * machines)
        charts.troubles(sheet, area.inset(top=area.height - foot), report)
        area = area.inset(bottom=foot + _GAP)
    left, right = area.halves()
    charts.damage(sheet, left, report)
    charts.dealers(sheet, right, report)


_PAGES = {
    ChartPage.FAIRNESS: _fairness,
    ChartPage.COST: _cost,
    ChartPage.DAMAGE: _damage,
    ChartPage.CRASHES: crash_map,
}
