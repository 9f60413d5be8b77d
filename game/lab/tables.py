"""Findings as tables for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from game.lab import costs, verdicts
from game.lab.comparison import Comparison, Contrast, Findings, Ranking, StyleCheck, Sweep, baseline_of
from game.lab.conclusions import conclusions
from game.lab.report import Report
from game.lab.searches.summary import SearchSummary
from game.lab.tally import Toll, Trouble
from game.lab.trends import side_effects
from game.words import terms
from game.words.house_rules import value_text
from game.words.text import percent

_WORST_PLACES = 3
_CLEARLY = {1: "better", 0: "", -1: "worse"}


def tables(findings: Findings) -> Iterator[RenderableType]:
    """Everything is `Text`, so that no name is read as markup."""
    report = baseline_of(findings)
    verdict = verdicts.fairness(report)
    yield Text.assemble((report.trial.name, "bold"), f": {verdicts.conditions(report)}")
    yield Text.assemble("\n", (f"{verdict.title}. ", "bold"), verdict.reason)
    if caveat := verdicts.caveat(findings):
        yield Text(caveat)
    yield _wins(report)
    rounds, lengths = report.rounds, report.rows["rounds"]
    yield Text(
        f"Games end in round {rounds.value:.2f} on average ({rounds.low:.2f} to {rounds.high:.2f}); "
        f"the shortest in round {lengths.min()}, the longest in round {lengths.max()}."
    )
    if isinstance(findings, Report | StyleCheck):
        yield from _costs(report)
    if isinstance(findings, Report):
        yield from _details(findings)
        return
    yield _sweep(findings) if isinstance(findings, Sweep) else _variants(findings)
    for verdict in conclusions(findings):
        yield Text.assemble((f"{verdict.title}. ", "bold"), verdict.reason)


def summary_tables(summary: SearchSummary) -> Iterator[RenderableType]:
    yield Text.assemble((summary.name, "bold"), f": {summary.conditions}")
    yield Text.assemble("\n", (f"{summary.verdict.title}. ", "bold"), summary.verdict.reason, "\n")
    yield from map(Text, filter(None, [*summary.notes, summary.caveat]))
    rows = (
        [each.name, f"{each.games:,}", percent(each.wins.value), verdicts.share_range(each.wins)]
        for each in summary.outcomes
    )
    yield _table([summary.heading, "Games", "Rate", "95% interval"], rows)


def _wins(report: Report) -> Table:
    def row(side: str | None, games: int) -> list[str]:
        ways = (
            f"{verdicts.ENDINGS[how.ending]} {n:,}" for how, n in report.endings.items() if how.winner == side
        )
        rate = report.rate(side)
        return [
            side or "Draw",
            f"{games:,}",
            percent(rate.value),
            verdicts.share_range(rate),
            ", ".join(ways),
        ]

    rows = [*(row(side, wins) for side, wins in report.wins.items()), row(None, report.draws)]
    return _table(["Winner", "Games", "Rate", "95% interval", "How"], rows, words=(0, 4))


def _costs(report: Report) -> Iterator[Table]:
    def cell(side: str, cost: Toll) -> str:
        share = report.cost(cost)[side]
        is_counted = cost in costs.possible_costs(report, side)
        return f"{percent(share.value)} ({verdicts.share_range(share)})" if is_counted else "no death saves"

    sides = report.trial.sides
    yield _table(
        ["Side", *costs.COSTS.values()], ([side, *(cell(side, each) for each in Toll)] for side in sides)
    )
    yield _table(
        ["Decided by", "Share", "95% interval", *(f"For {side}" for side in sides), "Drawn"],
        (
            [decider.label, percent(share.value), verdicts.share_range(share)]
            + [f"{games:,}" for games in report.winners_by(decider).values()]
            for decider, share in report.decided_by.items()
        ),
    )


def _details(report: Report) -> Iterator[RenderableType]:
    fates = report.fates.values()
    yield _table(
        ["Unit", "Side", "Survives", "HP left", "Deals", "Takes"],
        (
            [fate.name, fate.side or "", percent(fate.survival.value)]
            + [f"{amount:.1f}" for amount in (fate.hp_left, fate.dealt, fate.taken)]
            for fate in fates
        ),
        words=(0, 1),
    )
    if report.damage:
        sides = list(dict.fromkeys(fate.side for fate in fates))
        yield _table(
            ["Damage per game", *(f"To {side or 'others'}" for side in sides)],
            ([source, *(f"{to.get(side, 0):.1f}" for side in sides)] for source, to in report.damage.items()),
        )
    if machines := [fate for fate in fates if fate.is_machine]:
        seen = [each for each in Trouble if any(fate.troubles[each] for fate in machines)]
        rows = ([fate.name, *(f"{100 * fate.troubles[each]:.1f}" for each in seen)] for fate in machines)
        yield _table(["Per 100 games", *map(terms.label, seen)], rows) if seen else Text("No mishaps.")
    for fate in machines:
        struck = [f"{terms.malfunction_name(each)} {100 * n:.1f}" for each, n in fate.malfunctions.items()]
        if struck:
            yield Text(f"Malfunctions of {fate.name} per 100 games: {', '.join(struck)}.")
    if worst := report.crashes[:_WORST_PLACES]:
        places = (f"{kind} at {at[0]:g},{at[1]:g} ({times:,})" for kind, at, times in worst)
        yield Text(f"The commonest crashes: {'; '.join(places)}.")


def _sweep(sweep: Sweep) -> Table:
    side = sweep.side

    def row(value: object, report: Report, is_usual: bool) -> list[str]:
        gain = Contrast(sweep.baseline, report).gain(side)
        change = (
            ["", "as it stands"] if is_usual else [verdicts.points(gain.value), verdicts.points_range(gain)]
        )
        effects = [each.text(report) for each in side_effects(sweep)]
        return [value_text(value), percent(report.rate(side).value), *change, *effects]

    headings = [
        sweep.label,
        f"{side} wins",
        "Points",
        "95% interval",
        *(each.title for each in side_effects(sweep)),
    ]
    return _table(headings, (row(*point) for point in sweep.points))


def _variants(comparison: Comparison) -> Table:
    side = comparison.side
    rows = (
        [
            each.name,
            percent(each.report.rate(side).value),
            verdicts.points(gain.value),
            verdicts.points_range(gain),
            f"{each.extra_rounds.value:+.2f}".replace("-", "−"),
            _CLEARLY[gain.sign],
        ]
        for each in comparison.variants
        for gain in [each.gain(side)]
    )
    title = f"Change to {comparison.rig}" if isinstance(comparison, Ranking) else "Variant"
    return _table([title, f"{side} wins", "Points", "95% interval", "Rounds", "Clearly"], rows, words=(0, 5))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], words: Sequence[int] = (0,)) -> Table:
    """The columns in `words` are set to the left, and the figures to the right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(Text(heading), justify="left" if number in words else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table
