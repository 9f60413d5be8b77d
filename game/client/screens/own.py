"""The scenarios in the user's own folder, and what their files are called."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.files import folders
from game.files.spelling import as_id, name_of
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
    return "-".join(re.findall(r"\w+", as_id(name))) or "scenario"


def own_path(name: str) -> Path:
    """Where to offer to save a scenario. Its folder is made, so that a file dialog can start there."""
    with suppress(OSError):
        folders.own_scenarios_folder().mkdir(parents=True, exist_ok=True)
    return folders.own_scenarios_folder() / f"{file_stem(name)}.toml"
