"""How hard should this be? The opposition is changed until a side wins as often as asked."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from game.files import formats
from game.files.errors import FileError, quoted
from game.files.schema.spelling import match_name
from game.files.storage.destination import Destination
from game.lab import estimates, verdicts
from game.lab.batch import Options, Players, require_games, seed_for
from game.lab.estimates import Estimate
from game.lab.report import Report
from game.lab.searches.dialling import Dialling, Setting
from game.lab.searches.forces import Foes
from game.lab.searches.opposition import Opposition, label
from game.lab.searches.summary import OptionScore, SearchResult, SearchSummary, batch_seeds
from game.lab.searches.win_model import WinModel
from game.lab.trial import Source, Styles, Trial, open_trial
from game.lab.variants import parts_for
from game.lab.verdicts import TOLERANCE, Verdict
from game.limits import BLURB_LENGTH, NAME_LENGTH
from game.words.text import Tone, percent

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue
    from game.files.scenarios.scenario import Scenario

GAMES = 1000
AUTHOR = "tune"

_SEARCH, _SECOND_SEARCH = 1.8, 0.8
"""The most games that each may play, for one game that confirms."""
_SHORT = 300
"""With fewer games to confirm, the search has too few to be thorough."""
_CLOSE_ENOUGH = 0.04
"""A wider miss is worth a second search."""
_POSTSCRIPT = "Its opposition has since been tuned."
_LABEL = re.compile(r" \(tuned( for \d+%)?\)$")


@dataclass(frozen=True, eq=False)
class Tuning(SearchResult):
    """What `tune` finds."""

    side: str
    target: int
    """A percentage."""
    seed: int
    changes: list[str]
    """In sentences."""
    tried: list[OptionScore]
    """Each setting that the search played, from the scenario as it was."""
    report: Report
    """Of the tuned scenario, on seeds that had no part in choosing it."""

    @property
    def trial(self) -> Trial:
        return self.report.trial

    @property
    def wins(self) -> Estimate:
        return self.report.rate(self.side)

    @property
    def miss(self) -> float:
        """As a share of games."""
        return abs(self.wins.value - self.target / 100)

    @property
    def is_on_target(self) -> bool:
        return verdicts.is_near(self.wins.value, self.target / 100)

    @property
    def scenario(self) -> "Scenario":
        """With the styles of play that it was tuned for."""
        from game.files.scenarios.scenario import Scenario

        trial, blurb = self.trial, self.trial.blurb
        sides = tuple(replace(side, style=trial.styles[side.name]) for side in trial.start.sides)
        # A blurb may count the enemy, or give the head start.
        if blurb and self.changes and _POSTSCRIPT not in blurb:
            blurb = f"{blurb[: BLURB_LENGTH - len(_POSTSCRIPT) - 1]} {_POSTSCRIPT}"
        # Under its old name, set-up would bring back the rigs and rules last chosen for the original.
        label = f" (tuned for {self.target}%)" if self.is_on_target else " (tuned)"
        name = _LABEL.sub("", trial.start.name)[: NAME_LENGTH - len(label)].strip() + label
        return Scenario(replace(trial.start, sides=sides, name=name), blurb, trial.seed)

    @property
    def verdict(self) -> Verdict:
        wins, first = self.wins, self.tried[0].wins
        reason = (
            f"Wins for {self.side}: {percent(wins.value)} ({verdicts.share_range(wins)}) "
            f"in {verdicts.counted(self.report.games)} on fresh seeds"
        )
        reason += f", from about {percent(first.value)} as it was." if self.changes else "."
        if (draws := self.report.rate(None).value) >= verdicts.MOST_DRAWS:
            reason += f" {percent(draws)} of games are draws."
        is_rough = wins.high - wins.low > 2 * TOLERANCE
        if not self.is_on_target:
            if is_rough and wins.low <= self.target / 100 <= wins.high:
                return Verdict(f"Missed {self.target}%, but too few games to be sure", reason, Tone.WARNING)
            reason += " No change to the opposition that was tried came nearer."
            if self.report.games < _SHORT:
                reason += " The search was short, and more games would lengthen it."
            return Verdict(f"Could not reach {self.target}%", reason, Tone.BAD)
        if is_rough:
            return Verdict(f"Near {self.target}%, but too few games to be sure", reason, Tone.WARNING)
        return Verdict(f"{'Tuned to' if self.changes else 'Already at'} {self.target}%", reason, Tone.GOOD)

    @property
    def summary(self) -> SearchSummary:
        verdict, searched = self.verdict, sum(each.games for each in self.tried)
        return SearchSummary(
            self.trial.name,
            f"seed {self.seed} · {verdicts.counted(searched)} to search"
            f" · confirmed on seed {self.report.seed}",
            verdict,
            self.changes or ["Nothing was changed."],
            verdicts.caveat(self.report),
            f"Wins for {self.side}, by each change to the opposition",
            [
                *self.tried,
                OptionScore("The result, on fresh seeds", self.report.games, self.wins, verdict.tone),
            ],
            verdicts.fair_band(self.report),
        )

    def as_json(self) -> dict[str, Any]:
        tried = [{"name": each.name, "games": each.games, "wins": each.wins._asdict()} for each in self.tried]
        return {
            "name": self.trial.name,
            "side": self.side,
            "target": self.target,
            "seed": self.seed,
            "verdict": self.verdict.title,
            "on_target": self.is_on_target,
            "changes": self.changes,
            "wins": self.wins._asdict(),
            "games": self.report.games,
            "confirming_seed": self.report.seed,
            "tried": tried,
        }


def protagonist(trial: Trial) -> str:
    """The side that a target is for, unless one is named: that with a target, a party, or else the first."""
    return (trial.aimed_side or trial.start.party_side or trial.start.sides[0]).name


def with_target(source: Source, side: str, wins: int | str) -> Trial:
    """With one side meant to win that percentage of its games. Verdicts are then against that."""
    from game.files.scenarios.scenario import SideEntry

    trial = open_trial(source)
    side = match_name("side", side, trial.sides)
    target = SideEntry.read({"name": side, "wins": wins}).wins
    sides = tuple(replace(each, wins=target if each.name == side else None) for each in trial.start.sides)
    return replace(trial, start=replace(trial.start, sides=sides))


def opposing_sides(trial: Trial, side: str) -> tuple[str, ...]:
    """Those that tuning for a side may change. Raises `FileError` if it cannot be done."""
    if trial.start.round:
        raise FileError("a game under way cannot be tuned; choose its scenario")
    others = [each for each in trial.start.sides if each.name != side]
    if not others:
        raise FileError(f"{quoted(side)} is the only side, so there is no opposition to change")
    if all(each.party for each in others):
        raise FileError(
            f"{quoted(others[0].name)} is a saved party, which is never changed; tune for that side"
        )
    return tuple(each.name for each in others if not each.party)


def most_games(games: int) -> int:
    """That a tuning plays, unless it has to search again."""
    return games + round(_SEARCH * games)


def tune(
    source: Source,
    side: str,
    wins: int | str,
    *,
    games: int = GAMES,
    styles: Styles | None = None,
    catalogue: "Catalogue | None" = None,
    **options: Unpack[Options],
) -> Tuning:
    """Change the other sides until this one wins that percentage of games, and confirm it in `games` more.

    If no change will do, it gives the nearest, and `is_on_target` is false.
    """
    require_games(games)
    trial = with_target(open_trial(source, styles, catalogue), side, wins)
    side, target = next((each.name, each.wins) for each in trial.start.sides if each.wins is not None)
    opposition = Opposition(trial, Foes(opposing_sides(trial, side), parts_for(trial, catalogue)))
    seed, dialling = seed_for(trial, options), Dialling(opposition.dials(), target / 100)
    seeds = batch_seeds(seed)
    with Players(opposition.trial_at, most_games(games), options) as players:

        def play(setting: Setting, count: int) -> int:
            return players.play([setting], count, next(seeds))[0].wins[side]

        def confirmed(setting: Setting) -> Tuning:
            players.total = players.done + games
            (report,) = players.play([setting], games, next(seeds))
            tried = _tried(dialling.forecast, setting)
            return Tuning(side, target, seed, opposition.changes_at(setting), tried, report)

        setting = dialling.search(play, round(_SEARCH * games))
        first = confirmed(setting)
        if first.miss <= _CLOSE_ENOUGH:
            return first
        dialling.forecast.record(setting, first.report.wins[side], games)
        players.total += round(_SECOND_SEARCH * games) + games
        other = dialling.search(play, round(_SECOND_SEARCH * games))
        if other != setting:
            return min(confirmed(other), first, key=lambda each: each.miss)
        # A narrow miss by what still looks best was most likely the luck of those games.
        return confirmed(setting) if TOLERANCE < first.miss < 2 * TOLERANCE else first


def tuned_destination(path: Path) -> Destination:
    """Raises `FileError` unless `write_tuned` could write there. The scenario that was read is an input."""
    return Destination(path, formats.SCENARIO)


def write_tuned(tuning: Tuning, path: Path | str, catalogue: "Catalogue | None" = None) -> str:
    """A scenario that carries all that it needs. Says where anything that it replaced is kept."""
    from game.files.scenarios.writing import scenario_text

    destination, verdict = tuned_destination(Path(path)), tuning.verdict
    heading = [f"{verdict.title}, with seed {tuning.seed}.", verdict.reason, *tuning.changes]
    text = scenario_text(tuning.scenario, parts_for(tuning.trial, catalogue))
    # An earlier tuning may be an evening's encounter, and its seed is nowhere else.
    return destination.write_keeping_old(("".join(f"# {line}\n" for line in heading) + text).encode(), AUTHOR)


def _tried(forecast: WinModel[Setting], chosen: Setting) -> list[OptionScore]:
    tones = {chosen: Tone.STRONG}
    return [
        OptionScore(
            label(each), games, estimates.share(forecast.wins[each], games), tones.get(each, Tone.MUTED)
        )
        for each, games in forecast.games.items()
    ]
