"""What should I build? Whole sets of components are sifted, and the best confirmed on fresh seeds."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from game.files.errors import FileError, quoted, within
from game.lab import estimates, verdicts
from game.lab.batch import Options, Players, require_games, seed_for
from game.lab.estimates import Estimate
from game.lab.report import Report
from game.lab.searches.sifting import HEATS, Parts, Sifting, in_order
from game.lab.searches.summary import OptionScore, SearchResult, SearchSummary, batch_seeds
from game.lab.trial import Source, Styles, Trial, open_trial
from game.lab.variants import parts_for, rig_named
from game.lab.verdicts import Verdict
from game.rules.refusal import Refusal
from game.rules.units import refits
from game.rules.units.designs import Component, Design
from game.rules.units.unit import Machine
from game.words.text import Tone, listed, percent, plural

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue

GAMES = 600

_FINALISTS = 3
_LOOKS = 8, 60
"""A part is idle if so many games go just the same without it. The short look settles most."""


class Difference(StrEnum):
    """What the games show of one build against another."""

    BETTER = "clearly better"
    WORSE = "clearly worse"
    NONE = "makes no difference"
    """They rule out a difference as large as the tolerance."""
    UNKNOWN = "too few games to say"

    @classmethod
    def of(cls, gain: Estimate) -> "Difference":
        if gain.sign:
            return cls.BETTER if gain.sign > 0 else cls.WORSE
        return cls.NONE if max(gain.high, -gain.low) <= verdicts.TOLERANCE else cls.UNKNOWN


_TONES = {Difference.BETTER: Tone.GOOD, Difference.WORSE: Tone.BAD}


@dataclass(frozen=True, eq=False)
class Finalist:
    """A set of components, and its games on seeds that the search did not use."""

    components: tuple[Component, ...]
    reports: list[Report]
    """One for each scenario."""
    won: NDArray[np.bool_]
    """By game, through all of them."""

    @property
    def name(self) -> str:
        counts = Counter(part.name for part in self.components)
        return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in counts.items()) or "No components"

    @property
    def wins(self) -> Estimate:
        return estimates.share(int(self.won.sum()), len(self.won))

    def gain_over(self, other: "Finalist") -> Estimate:
        return estimates.paired_shares(other.won, self.won)


@dataclass(frozen=True, eq=False)
class BuildSearch(SearchResult):
    """What `best_builds` finds."""

    rig: str
    sides: list[str]
    """The rig's, in each scenario."""
    seed: int
    builds: list[Finalist]
    """The best first. The rig as it stands is among them."""
    own: Finalist
    sets_tried: int
    games_searched: int

    def difference(self, build: Finalist) -> Difference:
        """Against the rig as it stands."""
        return Difference.of(build.gain_over(self.own))

    @property
    def verdict(self) -> Verdict:
        rivals = [each for each in self.builds if each is not self.own]
        own = f"{percent(self.own.wins.value)} as it stands"
        if not rivals:
            return Verdict("Keep it as it is", f"The search found no rival to it. Wins: {own}.", Tone.STRONG)
        best, found = rivals[0], {self.difference(each) for each in rivals}
        gain = verdicts.points_range(best.gain_over(self.own))
        reason = f"Wins: {percent(best.wins.value)} with {best.name}, and {own} ({gain} points)."
        if self.difference(best) is Difference.BETTER:
            return Verdict(f"Refit {self.rig}", reason, Tone.GOOD)
        if found == {Difference.NONE}:
            reason += f" No finalist moves them by {100 * verdicts.TOLERANCE:.0f} points."
            return Verdict("The build makes no difference", reason, Tone.STRONG)
        if all(each.gain_over(self.own).high <= verdicts.TOLERANCE for each in rivals):
            return Verdict("Keep it as it is", f"{reason} Nothing that was found is better.", Tone.GOOD)
        return Verdict(
            "Too few games to say", f"{reason} Four times the games would halve that range.", Tone.WARNING
        )

    @property
    def summary(self) -> SearchSummary:
        outcomes = [
            OptionScore(f"{place}. {each.name}", len(each.won), each.wins, self._tone(each))
            for place, each in enumerate(self.builds, 1)
        ]
        caveats = dict.fromkeys(verdicts.caveat(report) for report in self.own.reports)
        return SearchSummary(
            f"{self.rig} in {listed([report.trial.name for report in self.own.reports])}",
            f"seed {self.seed} · {plural(self.sets_tried, 'set')} in {verdicts.counted(self.games_searched)}"
            f" · confirmed on seed {self.own.reports[0].seed}",
            self.verdict,
            [self._note(place, each) for place, each in enumerate(self.builds, 1)],
            " ".join(filter(None, caveats)),
            f"Wins for {listed(list(dict.fromkeys(self.sides)))}, on fresh seeds",
            outcomes,
        )

    def as_json(self) -> dict[str, Any]:
        def figures(build: Finalist) -> dict[str, Any]:
            played = zip(build.reports, self.sides, strict=True)
            return {
                "components": [part.id for part in build.components],
                "wins": build.wins._asdict(),
                "games": len(build.won),
                "as_it_stands": build is self.own,
                "gain": build.gain_over(self.own)._asdict(),
                "verdict": None if build is self.own else self.difference(build),
                "against_best": None if build is self.builds[0] else self._against_best(build),
                "scenarios": [{"name": r.trial.name, "wins": r.rate(side)._asdict()} for r, side in played],
            }

        return {
            "rig": self.rig,
            "seed": self.seed,
            "verdict": self.verdict.title,
            "sets_tried": self.sets_tried,
            "games_searched": self.games_searched,
            "confirming_seed": self.own.reports[0].seed,
            "builds": [figures(each) for each in self.builds],
        }

    def _against_best(self, build: Finalist) -> Difference:
        return Difference.of(build.gain_over(self.builds[0]))

    def _tone(self, build: Finalist) -> Tone:
        return Tone.STRONG if build is self.own else _TONES.get(self.difference(build), Tone.MUTED)

    def _note(self, place: int, build: Finalist) -> str:
        said = [f"{place}. {build.name}."]
        if build is self.own:
            others = " The rigs of the other scenarios keep their own builds." if len(self.sides) > 1 else ""
            said.append(f"This is how it stands.{others}")
        else:
            gain = verdicts.points(build.gain_over(self.own).value)
            said.append(f"Against the present build, {gain} points: {self.difference(build)}.")
            if place > 1 and self.builds[0] is not self.own:
                said.append(f"Against the first: {self._against_best(build)}.")
        if len(self.sides) > 1:
            played = zip(build.reports, self.sides, strict=True)
            said.append(
                f"{listed([f'{percent(r.rate(side).value)} in {r.trial.name}' for r, side in played])}."
            )
        return " ".join(said)


class _Berth(NamedTuple):
    """The rig in one scenario."""

    trial: Trial
    rig: Machine
    side: str
    frame: Design
    components: dict[str, Component]

    @property
    def own(self) -> Parts:
        return in_order(*(part.id for part in self.rig.design.components))

    def fitted(self, parts: Parts) -> Trial:
        """Raises `Refusal` if they do not fit, or leave a rider with no seat."""
        if parts == self.own:
            return self.trial
        # A weapon that is there stays first, and so keeps its gunner.
        ordered = sorted(parts, key=lambda id: id not in self.own)
        old = self.rig.design
        design = refits.rebuilt(old, self.frame, old.level, [self.components[id] for id in ordered])
        return replace(self.trial, start=refits.refitted(self.trial.start, self.rig, design))


class _Berths(NamedTuple):
    each: list[_Berth]

    def trial_for(self, key: tuple[int, Parts | None]) -> Trial:
        """By the scenario's number and a set. None leaves each rig as it stands."""
        berth, parts = self.each[key[0]], key[1]
        return berth.trial if parts is None else berth.fitted(parts)

    def is_legal(self, parts: Parts) -> bool:
        with suppress(Refusal):
            return all(set(parts) <= berth.components.keys() and berth.fitted(parts) for berth in self.each)
        return False


def most_games(games: int) -> int:
    """About the most that a search plays."""
    return (len(HEATS) + _FINALISTS + 2) * games


def best_builds(
    source: Source,
    rig: str,
    *,
    also: Sequence["Source | tuple[Source, str]"] = (),
    games: int = GAMES,
    styles: Styles | None = None,
    catalogue: "Catalogue | None" = None,
    **options: Unpack[Options],
) -> BuildSearch:
    """Search the sets of components that a rig's frame and level allow. Each finalist plays `games` games.

    They are shared equally with the scenarios in `also`. One whose rig has another name is a pair with it.
    """
    require_games(games)
    others = (each if isinstance(each, tuple) else (each, rig) for each in also)
    asked = [(open_trial(source, styles, catalogue), rig), *others]
    berths = _Berths([_berth(open_trial(each, None, catalogue), name, catalogue) for each, name in asked])
    first, scenarios = berths.each[0], range(len(berths.each))
    seed = seed_for(first.trial, options)
    seeds, sifting = batch_seeds(seed), Sifting(list(first.components), cache(berths.is_legal), seed)
    with Players(berths.trial_for, most_games(games), options) as players:

        def play(sets: Sequence[Parts | None], count: int, dice: int) -> list[Finalist]:
            keys = [(number, parts) for parts in sets for number in scenarios]
            reports = iter(players.play(keys, max(1, count // len(scenarios)), dice))
            return [_finalist(berths, [next(reports) for _ in scenarios]) for _ in sets]

        def heat(sets: Sequence[Parts], count: int) -> list[tuple[int, int]]:
            return [(int(each.won.sum()), len(each.won)) for each in play(sets, count, next(seeds))]

        @cache
        def course(parts: Parts, count: int) -> list[bytes]:
            players.total = max(players.total, players.done + count + games)
            return [report.rows.tobytes() for report in play([parts], count, seed)[0].reports]

        def play_alike(one: Parts, other: Parts) -> bool:
            return all(course(one, min(n, games)) == course(other, min(n, games)) for n in _LOOKS)

        rivals: list[Parts] = []
        for parts in sifting.search(first.own, heat, games):
            if len(rivals) < _FINALISTS:
                lean = sifting.trimmed(parts, play_alike)
                if lean not in rivals and any(lean != berth.own for berth in berths.each):
                    rivals.append(lean)
        searched = players.done
        players.total = searched + (len(rivals) + 1) * max(1, games // len(scenarios)) * len(scenarios)
        finalists = play([None, *rivals], games, next(seeds))
    ranked = sorted(finalists, key=lambda each: -each.wins.value)
    sides = [berth.side for berth in berths.each]
    return BuildSearch(
        first.rig.name, sides, seed, ranked, finalists[0], len(sifting.forecast.games), searched
    )


def _berth(trial: Trial, name: str, catalogue: "Catalogue | None") -> _Berth:
    with within(trial.name):
        rig = rig_named(trial, name)
        if rig.side not in trial.sides or rig.side is None:
            raise FileError(f"{quoted(rig.name)} is on no side, so it has no wins to judge a build by")
    catalogue = parts_for(trial, catalogue).including([rig.design])
    return _Berth(trial, rig, rig.side, catalogue.frame_of(rig.design), catalogue.components)


def _finalist(berths: _Berths, reports: list[Report]) -> Finalist:
    won = [report.won_by(berth.side) for berth, report in zip(berths.each, reports, strict=True)]
    rig = reports[0].trial.start.machines[berths.each[0].rig.name]
    return Finalist(rig.design.components, reports, np.concatenate(won))
