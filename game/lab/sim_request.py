"""What `fulltilt sim` is asked for, and the doing of it. All is checked before any game is played."""

import json
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.files.content.catalogue import Catalogue
from game.files.content.loading import load_catalogue
from game.files.errors import FileError, quoted, within
from game.files.saving.saves import save_destination, write_save
from game.files.schema.spelling import as_id, folded
from game.files.storage.destination import Destination, is_same_file
from game.lab import experiments, export, terminal, variants
from game.lab.comparison import Findings
from game.lab.searches.tuning import protagonist, with_target
from game.lab.trial import Trial, game_seed, open_trial
from game.rules.state import DRAW
from game.words import terms


@dataclass(frozen=True, slots=True)
class SimRequest:
    """The command's argument and options, as they were typed."""

    name: str
    games: int | None
    seed: int | None
    jobs: int | None
    as_json: bool
    styles: list[str]
    builds: list[str]
    helmsmen: list[str]
    rules: list[str]
    others: list[str]
    side: str | None
    rank: str | None
    plot: Path | None
    csv: Path | None
    replay: int | None
    save: Path | None
    party: str | None = None
    party_side: str | None = None
    all_styles: bool = False
    wins: str | None = None
    strengths: tuple[str, ...] = ()
    numbers: Sequence[str] = ()

    def carry_out(self) -> None:
        catalogue = load_catalogue()
        trial = self._aimed(self._styled(self._opened(self.name, catalogue)))
        changed = list(self._variants(trial, catalogue))
        if self.replay is not None or self.save:
            self._write_replay(trial, changed)
        else:
            self._check(changed)
            self._publish(self._find(trial, changed, catalogue))
        for problem in catalogue.problems:
            print(f"Warning: skipped {problem}", file=sys.stderr)

    def _opened(self, name: str, catalogue: Catalogue) -> Trial:
        trial = open_trial(name, catalogue=catalogue)
        return trial if self.party is None else variants.with_party(trial, self.party, self.party_side)

    def _aimed(self, trial: Trial) -> Trial:
        if self.wins is None:
            return trial
        return with_target(trial, protagonist(trial) if self.side is None else self.side, self.wins)

    def _styled(self, trial: Trial) -> Trial:
        # A style for all comes first, so that it does not undo one side's.
        for given in sorted(self.styles, key=lambda given: "=" in given):
            side, _, style = given.rpartition("=")
            with within("--style"):
                trial = trial.styled({side: style} if side else style or "nothing")
        for given in sorted(self.strengths, key=lambda given: "=" in given):
            side, _, strength = given.rpartition("=")
            with within("--strength"):
                trial = trial.at_strength({side: strength} if side else strength or "nothing")
        return trial

    def _variants(self, trial: Trial, catalogue: Catalogue) -> Iterator[Trial]:
        machines = trial.start.machines
        for given in self.builds:
            with within("--build"):
                yield _built(trial, *_pair(given, "Jackal=-ram-plate,+spikes", machines), catalogue)
        for given in self.helmsmen:
            with within("--helmsman"):
                yield variants.with_helmsman(trial, *_pair(given, "Jackal=ace", machines), catalogue)
        for option, path, values in self._settings():
            with within(option):
                number = variants.number_named(trial, path, catalogue)
                yield from (each for _, each in variants.at_values(trial, number, values, catalogue))
        for given in self.others:
            other = replace(self._opened(given, catalogue), name=Path(given).name)
            variants.require_same_sides(trial, other)
            yield self._styled(other)

    def _settings(self) -> list[tuple[str, str, str]]:
        """Each --rule and --set, with its path and its values."""
        found = []
        for given in self.rules:
            with within("--rule"):
                rule, values = _pair(given, "fast_turn_dc=14")
                found.append(("--rule", f"rules.{rule.removeprefix('rules.')}", values))
        for given in self.numbers:
            with within("--set"):
                found.append(("--set", *_pair(given, "frames.skirmisher.speed=55")))
        return found

    def _check(self, changed: list[Trial]) -> None:
        if self.rank is not None and changed:
            raise FileError("makes its own variants, so it goes with no others", "--rank")
        if self.all_styles and (changed or self.rank is not None):
            raise FileError("makes its own variants, so it goes with no others", "--all-styles")
        if self.side is not None and self.wins is None and not (changed or self.all_styles):
            raise FileError(
                "needs a variant (--build, --helmsman, --rule, --set or --against) or --wins", "--side"
            )
        if self.plot:
            export.plot_destination(self.plot)
        if self.csv:
            Destination(self.csv)
        if self.plot and self.csv and is_same_file(self.plot, self.csv):
            raise FileError("is the same file as --plot's; choose another name", file=self.csv)

    def _find(self, trial: Trial, changed: list[Trial], catalogue: Catalogue) -> Findings:
        with terminal.progress_bar() as progress:
            options: dict[str, Any] = {"seed": self.seed, "jobs": self.jobs, "progress": progress}
            if self.games is not None:
                options["games"] = self.games
            if self.rank is not None:
                return experiments.rank_components(trial, self.rank, catalogue=catalogue, **options)
            if self.all_styles:
                return experiments.check_styles(trial, side=self.side, **options)
            settings = self._settings()
            if changed[1:] and len(settings) == 1 and not (self.builds or self.helmsmen or self.others):
                _, path, values = settings[0]
                return experiments.sweep(trial, path, values, side=self.side, catalogue=catalogue, **options)
            if changed:
                return experiments.compare(trial, changed, side=self.side, **options)
            return experiments.simulate(trial, **options)

    def _publish(self, findings: Findings) -> None:
        if self.csv:
            export.write_csv(findings, self.csv)
        if self.plot:
            export.write_plot(findings, self.plot)
        if self.as_json:
            print(json.dumps(export.as_json(findings)))
            return
        from game.lab.tables import tables

        terminal.show(tables(findings))

    def _write_replay(self, trial: Trial, changed: list[Trial]) -> None:
        seed = trial.seed if self.seed is None else self.seed
        if self.replay is None or self.save is None or seed is None:
            raise FileError("to write one game of a batch, give all of --seed N, --replay N and --save FILE")
        if len(changed) > 1 or self.rank is not None or self.plot or self.csv:
            raise FileError(
                "plays one game, of one variant at most, with no --rank, --plot or --csv", "--replay"
            )
        save_destination(self.save, may_continue=False)
        with within("--replay"):
            game = experiments.replay(changed[0] if changed else trial, self.replay, seed=seed)
        if kept := write_save(game, self.save):
            print(kept, file=sys.stderr)
        result, rounds = game.state.result, game.state.round
        assert result is not None
        if self.as_json:
            facts = {"game": self.replay, "seed": game_seed(seed, self.replay), "rounds": rounds}
            print(json.dumps(facts | {"winner": result.winner or DRAW, "ending": result.ending}))
        else:
            ending = terms.ending_text(result)
            print(f"Game {self.replay}, round {rounds}: {ending} It is saved in {self.save}")


def _pair(given: str, example: str, names: Collection[str] = ()) -> tuple[str, str]:
    """Either half may hold an equals sign, so it parts after one of the `names`, or else at the last."""
    signs = [at for at, letter in enumerate(given) if letter == "="]
    named = [at for at in signs if folded(given[:at]) in map(folded, names)]
    at = max(named or signs, default=0)
    left, right = given[:at], given[at + 1 :]
    if not (left.strip() and right.strip()):
        raise FileError(f"must be like {example}, not {quoted(given)}")
    return left.strip(), right.strip()


def _built(trial: Trial, rig: str, build: str, catalogue: Catalogue) -> Trial:
    """A build is components to add or remove, or else a design's name."""
    designs = {*catalogue.designs, *(as_id(each.name) for each in catalogue.designs.values())}
    if as_id(build) in designs:
        return variants.with_design(trial, rig, build, catalogue)
    parts = [part.strip() for part in build.split(",")]
    if not all(re.match(r"[+-]\s*\w", part) for part in parts):
        raise FileError(f"{quoted(build)} is neither a design of yours nor changes like -ram-plate,+spikes")
    add, remove = ([part[1:] for part in parts if part[0] == sign] for sign in "+-")
    return variants.refitted(trial, rig, add, remove, catalogue)
