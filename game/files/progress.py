"""What the driving school remembers between launches: lessons finished, drills' stars and tips seen."""

from dataclasses import dataclass, field
from pathlib import Path

import tomli_w
from pydantic import Field

from game.files import folders, limits
from game.files.disk import exists, read_toml, write_atomically
from game.files.entry import Entry
from game.files.errors import FileError, within
from game.files.fields import Flag, Positive


class DrillEntry(Entry):
    number: Positive
    stars: Positive


class ProgressEntry(Entry):
    finished: list[str] = Field(default_factory=list)
    invite: Flag = True
    tips: Flag = True
    tips_seen: list[str] = Field(default_factory=list)
    drills: list[DrillEntry] = Field(default_factory=list)


@dataclass(slots=True)
class Progress:
    finished: set[str] = field(default_factory=set)
    invite: bool = True
    """Whether the menu still puts the school forward."""
    tips: bool = True
    tips_seen: set[str] = field(default_factory=set)
    stars: dict[int, int] = field(default_factory=dict)
    """The most that each corner drill has earned, by its number."""
    problem: FileError | None = None
    """Why progress is not being kept."""
    _unreadable: bool = False

    @classmethod
    def read(cls) -> "Progress":
        """A missing file is a fresh start. So is an unreadable one, which is then never written over."""
        path = progress_path()
        try:
            with within(file=path):
                entry = ProgressEntry.read(read_toml(path) if exists(path) else {})
        except FileError as error:
            return cls(problem=error, _unreadable=True)
        stars = {drill.number: drill.stars for drill in entry.drills}
        return cls(set(entry.finished), entry.invite, entry.tips, set(entry.tips_seen), stars)

    def write(self) -> None:
        """A failure is left in `problem`: it is no reason to stop a game."""
        if self._unreadable:
            return
        entry = ProgressEntry(
            finished=sorted(self.finished),
            invite=self.invite,
            tips=self.tips,
            tips_seen=sorted(self.tips_seen),
            drills=[DrillEntry(number=number, stars=stars) for number, stars in sorted(self.stars.items())],
        )
        text = tomli_w.dumps({"format": limits.FORMAT, **entry.written()})
        try:
            write_atomically(progress_path(), text.encode(errors="replace"), make_folder=True)
        except FileError as error:
            self.problem = error
        else:
            self.problem = None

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
