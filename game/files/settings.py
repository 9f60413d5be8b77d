"""The user's choices that last from one launch to the next."""

from dataclasses import asdict, dataclass, replace
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.files import folders, formats
from game.files.errors import FileError, within
from game.files.schema.entry import Entry
from game.files.schema.fields import Flag, one_of, whole
from game.files.set_ups import ChaseEntry, SetUpEntry
from game.files.storage.disk import exists, read_toml
from game.files.storage.user_toml import write_own_toml

SCALES = (70, 85, 100, 115)
"""Per cent. Past the last, the battle's panels would not fit a 16:9 window."""
_REMEMBERED = 50


class Speed(float, Enum):
    """How fast time passes for animations, and for the rest between the computer's moves."""

    NONE = 0.4
    """Results show at once. With no movement to watch, a move needs a longer rest to be taken in."""
    NORMAL = 1
    FAST = 2
    FASTEST = 4

    @property
    def label(self) -> str:
        return "None" if self is Speed.NONE else f"×{self.value:g}"


_SPEEDS = {speed.name.lower(): speed for speed in Speed}


@dataclass(slots=True)
class Preferences:
    scale: int = 100
    speed: Speed = Speed.NORMAL
    full_screen: bool = False
    follow: bool = True
    skip_idle: bool = True
    log: bool = False
    minimap: bool = False
    reach: bool = False
    free_steering: bool = True
    """A vehicle's reach overlay, which is how it steers by mouse."""
    player_sides: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """By scenario, the sides whose numbers the player window shows. A blank stands for units with no side."""
    volume: int = 80
    """Per cent."""
    mute: bool = False
    shake: bool = True
    """The camera's shake and zoom in a crash."""
    flashes: bool = True
    set_ups: tuple[tuple[str, SetUpEntry], ...] = ()
    """By scenario, what was changed when it was last set up."""
    chase: ChaseEntry | None = None
    """What Quick Chase was last asked for."""
    sheet: bool = False
    """Whether a unit's panel is opened out."""
    danger: bool = False
    """Whether the ground that enemies can ram is shown unasked."""

    def next_speed(self) -> None:
        speeds = list(Speed)
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]

    def set_player_sides(self, scenario: str, sides: tuple[str, ...]) -> None:
        others = [each for each in self.player_sides if each[0] != scenario]
        self.player_sides = (*others, (scenario, sides))[-_REMEMBERED:]

    def keep_set_up(self, scenario: str, changes: SetUpEntry) -> None:
        others = tuple(each for each in self.set_ups if each[0] != scenario)
        self.set_ups = (*others, (scenario, changes))[-_REMEMBERED:] if changes.written() else others


class SettingsEntry(Entry):
    """The defaults are those of `Preferences`."""

    scale: Annotated[int, whole(SCALES[0], SCALES[-1], "%")] | None = None
    speed: Annotated[Speed, one_of("speed", _SPEEDS)] | None = None
    volume: Annotated[int, whole(0, 100, "%")] | None = None
    mute: Flag | None = None
    shake: Flag | None = None
    flashes: Flag | None = None
    full_screen: Flag | None = None
    follow: Flag | None = None
    skip_idle: Flag | None = None
    log: Flag | None = None
    minimap: Flag | None = None
    sheet: Flag | None = None
    danger: Flag | None = None
    reach: Flag | None = None
    free_steering: Flag | None = None
    player_sides: dict[str, Annotated[tuple[str, ...], Field(fail_fast=True)]] = Field(default_factory=dict)
    set_ups: dict[str, SetUpEntry] = Field(default_factory=dict)
    chase: ChaseEntry | None = None


class SettingsFile:
    """Keeps `preferences` on disk. A file that cannot be read is never written over."""

    def __init__(self) -> None:
        self.path: Path = folders.user_folder() / "settings.toml"
        self.problem: FileError | None = None
        """Why settings are not being kept. It is no reason to stop a game."""
        self.set_aside = ""
        """Where the file is as the user left it, if that has been written over."""
        try:
            self.preferences = self._read()
        except FileError as error:
            self.preferences, self.problem = Preferences(), error
        self._kept = replace(self.preferences)
        self._unwritten: dict[str, Any] = {}

    def keep(self) -> None:
        """Write those preferences that have changed. The others stay as another copy may have set them."""
        if self.preferences == self._kept:
            return
        before, self._kept = asdict(self._kept), replace(self.preferences)
        self._unwritten |= {key: value for key, value in asdict(self._kept).items() if value != before[key]}
        try:
            kept = replace(self._read(), **self._unwritten)
            if copy := write_own_toml(self.path, formats.SETTINGS, _written(kept)):
                self.set_aside = copy
        except FileError as error:
            self.problem = error
        else:
            self.problem, self._unwritten = None, {}

    def _read(self) -> Preferences:
        with within(file=self.path):
            entry = SettingsEntry.read(read_toml(self.path, formats.SETTINGS) if exists(self.path) else {})
        given: dict[str, Any] = {key: value for key, value in entry if value is not None}
        given["player_sides"] = tuple(entry.player_sides.items())
        given["set_ups"] = tuple(entry.set_ups.items())
        return Preferences(**given)


def _written(preferences: Preferences) -> dict[str, Any]:
    table = asdict(preferences) | {
        "speed": preferences.speed.name.lower(),
        "player_sides": dict(preferences.player_sides),
        "set_ups": {scenario: changes.written() for scenario, changes in preferences.set_ups} or None,
        "chase": preferences.chase and preferences.chase.written(),
    }
    return {key: value for key, value in table.items() if value is not None}
