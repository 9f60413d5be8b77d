"""The scenarios in the user's own folder: listing them, and asking which to open or where to save one."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.client.ui.picker import FilePicker
from game.client.ui.screen import Host
from game.files import folders
from game.files.schema.spelling import as_id, name_of, slug
from game.files.storage.disk import exists
from game.words.text import sentence


class OwnScenario(NamedTuple):
    """It goes by its file's name, which tells variants apart and needs no reading."""

    modified: datetime
    path: Path

    @property
    def title(self) -> str:
        return sentence(name_of(self.path).replace("-", " "))

    @property
    def note(self) -> str:
        return f"Saved {self.modified:%d %b, %H:%M}"


def own_scenarios() -> list[OwnScenario]:
    """The newest first."""
    found = []
    for path in folders.files_in(folders.own_scenarios_folder(), ".toml"):
        with suppress(OSError):
            found.append(OwnScenario(datetime.fromtimestamp(path.stat().st_mtime), path))
    return sorted(found, reverse=True)


def file_stem(name: str) -> str:
    """A name to offer for a file, in the name's own script."""
    stem = "-".join(re.findall(r"\w+", as_id(name)))[:40]
    return (slug(stem) if stem.isascii() else stem) or "scenario"


def pick_game(
    shell: Host,
    title: str,
    picked: Callable[[Path], object],
    start: Path | None = None,
    also: Sequence[str] = (),
) -> None:
    """Ask for a scenario, a save or a file with one of the suffixes in `also`."""
    own = folders.own_scenarios_folder()
    start = start or (own if exists(own) else Path.cwd())
    shell.open(FilePicker(shell, title, start, picked, kinds=(".toml", ".json", *also)))


def pick_place(shell: Host, name: str, picked: Callable[[Path], object], last: Path | None = None) -> None:
    """Ask where to save a scenario, offering its `last` file or else the user's own folder."""
    own = folders.own_scenarios_folder()
    with suppress(OSError):
        own.mkdir(parents=True, exist_ok=True)
    start = last or own / f"{file_stem(name)}.toml"
    shell.open(FilePicker(shell, "Save the scenario as", start, picked, existing=False, kinds=[".toml"]))
