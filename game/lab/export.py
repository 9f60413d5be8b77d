"""Findings as JSON, as CSV and as a picture."""

import csv
import json
import re
import sys
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any

from game.files.errors import FileError
from game.files.storage.destination import Destination
from game.lab import costs, verdicts
from game.lab.comparison import Comparison, Contrast, Findings, Ranking, StyleCheck, Sweep, baseline_of
from game.lab.estimates import Estimate
from game.lab.report import Fate, Report
from game.lab.searches.summary import SearchResult
from game.lab.tally import Toll
from game.rules.state import DRAW
from game.words.text import listed

PICTURES = (".png", ".svg", ".pdf")

_NOT_TEXT = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+$", re.IGNORECASE
)
"""How a cell begins if a spreadsheet might take it for a formula, a number, a truth or a date."""


def as_json(findings: Findings | SearchResult) -> dict[str, Any]:
    """The baseline's figures, and beside them any variants'."""
    if isinstance(findings, SearchResult):
        return findings.as_json()
    report = baseline_of(findings)
    crashes = [{"kind": kind, "at": at, "times": times} for kind, at, times in report.crashes]
    document = _figures(report) | {"seconds": report.seconds, "crashes": crashes}
    if isinstance(findings, Comparison):
        document |= {"side": findings.side, "variants": [_variant(each) for each in findings.variants]}
    if isinstance(findings, Sweep):
        document["sweep"] = {"path": findings.path, "values": findings.values, "usual": findings.usual}
        pairs = zip(findings.variants, findings.values, strict=True)
        document["variants"] = [_variant(each) | {"value": value} for each, value in pairs]
    if isinstance(findings, StyleCheck):
        document["style_changes_verdict"] = bool(costs.style_upsets(findings))
    if isinstance(findings, Ranking):
        document["rig"] = findings.rig
        document["slots"] = [
            {
                "component": slot.component.id,
                "verdict": verdicts.slot_verdict(slot, findings).title,
                "worth": slot.worth and slot.worth._asdict(),
                "best_swap": slot.best_swap and slot.best_swap.name,
            }
            for slot in findings.slots
        ]
    return document


def write_json(findings: Findings | SearchResult, path: Path | str) -> str:
    """`as_json`, as a file."""
    return _write(
        Destination(Path(path)), json.dumps(as_json(findings), ensure_ascii=False, indent=1).encode()
    )


def write_csv(findings: Findings | SearchResult, path: Path | str) -> str:
    """A row for each game of a report, each variant and side of a comparison, or each option of a search."""
    destination, table = Destination(Path(path)), StringIO()
    if isinstance(findings, SearchResult):
        rows = _outcome_rows(findings)
    else:
        rows = _game_rows(findings) if isinstance(findings, Report) else _variant_rows(findings)
    csv.writer(table).writerows([_cell(value) for value in row] for row in rows)
    # The byte order mark is how Excel knows UTF-8.
    return _write(destination, table.getvalue().encode("utf-8-sig"))


def write_plot(findings: Findings | SearchResult, path: Path | str) -> str:
    """Every chart on one sheet, in the format that the file's name asks for."""
    destination = plot_destination(Path(path))
    from game.lab.plots import poster

    return _write(destination, poster(findings).encoded(destination.path.suffix.lower()[1:]))


def plot_destination(path: Path) -> Destination:
    """Raises `FileError` unless `write_plot` could write there."""
    if path.suffix.lower() not in PICTURES:
        raise FileError(f"the picture's name must end in {listed(list(PICTURES), 'or')}", file=path)
    return Destination(path)


def _write(destination: Destination, data: bytes) -> str:
    """Where a replaced file is kept is printed as well as returned, since a script may not look."""
    if kept := destination.write(data):
        print(kept, file=sys.stderr)
    return kept


def _figures(report: Report) -> dict[str, Any]:
    trial = report.trial
    return {
        "name": trial.name,
        "games": report.games,
        "wins": report.wins,
        "draws": report.draws,
        "mean_rounds": report.rounds.value,
        "turns": report.turns,
        "seed": report.seed,
        "styles": dict(trial.styles),
        "strengths": {side.name: side.strength for side in trial.start.sides},
        "round_cap": trial.round_cap,
        "verdict": verdicts.fairness(report).title,
        "left_out": {name: list(notes) for name, notes in report.left_out.items()},
        "win_rates": {side: report.rate(side)._asdict() for side in trial.sides},
        "draw_rate": report.rate(None)._asdict(),
        "rounds": report.rounds._asdict(),
        "turns_at_speed": report.turns_at_speed,
        "mishaps": report.mishaps,
        "endings": [
            {"winner": result.winner or DRAW, "ending": result.ending, "games": games}
            for result, games in report.endings.items()
        ],
        **{
            f"any_{cost}": {side: share._asdict() for side, share in report.cost(cost).items()}
            for cost in Toll
        },
        "decided_by": {
            decider: share._asdict()
            | {"winners": {side or DRAW: games for side, games in report.winners_by(decider).items()}}
            for decider, share in report.decided_by.items()
        },
        "damage": [
            {"source": source, "taken_by": side, "mean": amount}
            for source, sides in report.damage.items()
            for side, amount in sides.items()
        ],
        "units": {name: _fate(fate) for name, fate in report.fates.items()},
    }


def _fate(fate: Fate) -> dict[str, Any]:
    troubles = {"troubles": fate.troubles, "malfunctions": fate.malfunctions}
    setbacks = troubles if fate.is_machine else {"down": fate.down._asdict()}
    figures = {"hp_left": fate.hp_left, "dealt": fate.dealt, "taken": fate.taken}
    return {"side": fate.side, "survival": fate.survival._asdict(), **figures, **setbacks}


def _variant(contrast: Contrast) -> dict[str, Any]:
    return _figures(contrast.report) | {
        "removed": contrast.removed and contrast.removed.id,
        "added": contrast.added and contrast.added.id,
        "gains": {side: contrast.gain(side)._asdict() for side in contrast.baseline.trial.sides},
        "draw_gain": contrast.gain(None)._asdict(),
        "extra_rounds": contrast.extra_rounds._asdict(),
    }


def _game_rows(report: Report) -> Iterator[list[object]]:
    yield ["game", "seed", "winner", "ending", "rounds", "turns", "damage", "crashes", "decided_by"]
    for number in range(1, report.games + 1):
        _, seed, result, *figures = report.outcome(number)
        yield [number, seed, result.winner or DRAW, result.ending, *figures]


def _variant_rows(comparison: Comparison) -> Iterator[list[object]]:
    def columns(name: str) -> list[str]:
        return [name, *(f"{name}_{end}" for end in Estimate._fields[1:])]

    heads = ["variant", "side", "games", "wins", *columns("rate"), *columns("gain"), "mean_rounds"]
    values = [comparison.usual, *comparison.values] if isinstance(comparison, Sweep) else []
    yield [*heads, "value"] if values else [*heads]
    for place, contrast in enumerate((None, *comparison.variants)):
        report = contrast.report if contrast else comparison.baseline
        for side in (*comparison.baseline.trial.sides, None):
            counts = [report.games, report.wins[side] if side else report.draws]
            gain = contrast.gain(side) if contrast else ("", "", "")
            yield [
                report.trial.name,
                side or DRAW,
                *counts,
                *report.rate(side),
                *gain,
                report.rounds.value,
                *values[place : place + 1],
            ]


def _outcome_rows(result: SearchResult) -> Iterator[list[object]]:
    yield ["option", "games", "rate", "rate_low", "rate_high"]
    yield from ([each.name, each.games, *each.wins] for each in result.summary.outcomes)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.match(value) else value
