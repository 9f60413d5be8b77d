"""The questions that the lab answers.

Each plays `games` games of every trial, and takes `seed`, `jobs`, `progress` and `cancel` as `Options`
describes them. Bad input raises `FileError`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from game.files.errors import FileError, quoted
from game.files.schema.spelling import match_name
from game.lab.batch import Options, play_batches
from game.lab.comparison import Comparison, Contrast, Ranking, StyleCheck, Sweep
from game.lab.report import Report
from game.lab.trial import Source, Styles, open_trial
from game.lab.variants import at_values, number_named, require_same_sides, rig_named, single_changes
from game.rules.game import Game
from game.rules.units.players import Style
from game.words.house_rules import number_label

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue

GAMES = 1000
RANKING_GAMES = 200
"""Fewer, since a rig has dozens of changes to try."""


def simulate(
    source: Source, *, games: int = GAMES, styles: Styles | None = None, **options: Unpack[Options]
) -> Report:
    """Let the computer play every side, many times."""
    return play_batches([open_trial(source, styles)], games, **options)[0]


def compare(
    source: Source,
    variants: Sequence[Source],
    *,
    side: str | None = None,
    games: int = GAMES,
    styles: Styles | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Play a baseline and its variants on the same seeds. It follows the first side unless told another."""
    trial = open_trial(source, styles)
    side = trial.sides[0] if side is None else match_name("side", side, trial.sides)
    others = [open_trial(each) for each in variants]
    for other in others:
        require_same_sides(trial, other)
    trials = [trial, *(open_trial(other, styles) for other in others)]
    baseline, *reports = play_batches(trials, games, **options)
    return Comparison(baseline, [Contrast(baseline, report) for report in reports], side)


def sweep(
    source: Source,
    path: str,
    values: Iterable[object] | str,
    *,
    side: str | None = None,
    games: int = GAMES,
    styles: Styles | None = None,
    catalogue: "Catalogue | None" = None,
    **options: Unpack[Options],
) -> Sweep:
    """Play one number at each of some values, on the same seeds. `with_number` says how it is named.

    Unless told, it follows the side that has a target, or else the first.
    """
    trial = open_trial(source, styles, catalogue)
    number = number_named(trial, path, catalogue)
    tried = at_values(trial, number, values, catalogue)
    side = side or (trial.aimed_side.name if trial.aimed_side else None)
    others = [each for _, each in tried if each.start != trial.start]
    found = compare(trial, others, side=side, games=games, **options)
    baseline, played = found.baseline, {each.name: each for each in found.variants}
    contrasts = [
        played.get(each.name) or Contrast(baseline, replace(baseline, trial=each)) for _, each in tried
    ]
    is_one_value = number.value is not None and number.change(number.value) == trial.start
    label, usual = number_label(number.owner.name, number.key), number.value if is_one_value else None
    return Sweep(baseline, contrasts, found.side, number.path, label, [value for value, _ in tried], usual)


def check_styles(
    source: Source,
    *,
    side: str | None = None,
    games: int = GAMES,
    styles: Styles | None = None,
    **options: Unpack[Options],
) -> StyleCheck:
    """Play each side in each of its other styles too, on the same seeds, to see if the verdict holds."""
    trial = open_trial(source, styles)
    others = [
        replace(trial.styled({name: style}), name=f"{name} {style}")
        for name, own in trial.styles.items()
        for style in Style
        if style is not own
    ]
    found = compare(trial, others, side=side, games=games, **options)
    return StyleCheck(found.baseline, found.variants, found.side)


def rank_components(
    source: Source,
    rig: str,
    *,
    games: int = RANKING_GAMES,
    styles: Styles | None = None,
    catalogue: "Catalogue | None" = None,
    **options: Unpack[Options],
) -> Ranking:
    """Try every legal way to add, remove or swap one of a rig's components, on the same seeds."""
    trial = open_trial(source, styles, catalogue)
    machine = rig_named(trial, rig)
    side = machine.side
    if side is None:
        raise FileError(f"{quoted(machine.name)} is on no side, so it has no wins to rank changes by")
    changes = single_changes(trial, machine.name, catalogue)
    trials = [trial, *(change.trial for change in changes)]
    baseline, *reports = play_batches(trials, games, **options)
    contrasts = [
        Contrast(baseline, report, change.removed, change.added)
        for change, report in zip(changes, reports, strict=True)
    ]
    contrasts.sort(key=lambda each: -each.report.wins[side])
    return Ranking(baseline, contrasts, side, machine.name)


def replay(source: Source, number: int, *, seed: int, styles: Styles | None = None) -> Game:
    """One game of the batch with that seed, without playing the others. Games are numbered from 1."""
    if number < 1:
        raise FileError(f"there is no game {number}: they are numbered from 1")
    return open_trial(source, styles).play(seed, number)
