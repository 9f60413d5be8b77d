"""What the user has achieved: lessons finished, drills' stars, tips seen and best results."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from game.files import folders, formats
from game.files.best_results import ResultEntry
from game.files.errors import FileError, within
from game.files.schema.entry import Entry
from game.files.schema.fields import Flag, Positive
from game.files.storage.disk import exists, read_toml
from game.files.storage.user_toml import write_own_toml


class DrillEntry(Entry):
    number: Positive
    stars: Positive


class ProgressEntry(Entry):
    finished: list[str] = Field(default_factory=list, fail_fast=True)
    invite: Flag = True
    tips: Flag = True
    tips_seen: list[str] = Field(default_factory=list, fail_fast=True)
    drills: list[DrillEntry] = Field(default_factory=list, fail_fast=True)
    best: list[ResultEntry] = Field(default_factory=list, fail_fast=True)


@dataclass(slots=True)
class Progress:
    finished: set[str] = field(default_factory=set)
    invite: bool = True
    """Whether the menu still puts the school forward."""
    tips: bool = True
    tips_seen: set[str] = field(default_factory=set)
    stars: dict[int, int] = field(default_factory=dict)
    """The most that each corner drill has earned, by its number."""
    best: dict[tuple[str, str], ResultEntry] = field(default_factory=dict)
    """By a bundled scenario's id and the side that was played."""
    problem: FileError | None = None
    """Why progress is not being kept."""
    _known: ProgressEntry = field(default_factory=ProgressEntry, compare=False)
    """The file as it was last read or written."""

    @classmethod
    def read(cls) -> "Progress":
        """A missing file is a fresh start. So is an unreadable one, which is then never written over."""
        progress = cls()
        try:
            progress._catch_up()
        except FileError as error:
            progress.problem = error
        return progress

    def write(self) -> None:
        """A failure is left in `problem`: it is no reason to stop a game."""
        try:
            self._catch_up()
            drills = [DrillEntry(number=number, stars=stars) for number, stars in sorted(self.stars.items())]
            entry = ProgressEntry(
                finished=sorted(self.finished),
                invite=self.invite,
                tips=self.tips,
                tips_seen=sorted(self.tips_seen),
                drills=drills,
                best=list(self.best.values()),
            )
            write_own_toml(progress_path(), formats.PROGRESS, entry.written())
        except FileError as error:
            self.problem = error
        else:
            self.problem, self._known = None, entry

    def _catch_up(self) -> None:
        """Take in whatever is new in the file, which another copy of the program may be writing too."""
        path = progress_path()
        with within(file=path):
            entry = ProgressEntry.read(read_toml(path, formats.PROGRESS) if exists(path) else {})
        known, self._known = self._known, entry
        self.finished.update(entry.finished)
        self.tips_seen.update(set(entry.tips_seen) - set(known.tips_seen))
        self.invite = self.invite if entry.invite == known.invite else entry.invite
        self.tips = self.tips if entry.tips == known.tips else entry.tips
        for drill in entry.drills:
            self.stars[drill.number] = max(drill.stars, self.stars.get(drill.number, 0))
        for result in entry.best:
            self._keep_if_best(result)

    def _keep_if_best(self, result: ResultEntry) -> bool:
        best = self.best.get(key := (result.scenario, result.side))
        if is_best := best is None or result.merit > best.merit:
            self.best[key] = result
        return is_best

    def enter(self, result: ResultEntry) -> None:
        if self._keep_if_best(result):
            self.write()

    def award(self, drill: int, stars: int) -> None:
        self.stars[drill] = max(stars, self.stars.get(drill, 0))
        self.write()

    def switch_tips(self) -> None:
        """Turning tips back on lets each of them appear once more."""
        self.tips = not self.tips
        if self.tips:
            self.tips_seen.clear()
        self.write()


def progress_path() -> Path:
    return folders.user_folder() / "school.toml"
