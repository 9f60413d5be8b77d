"""Where the game's own files are, and where the user's go."""

import ctypes
import os
import sys
from importlib.resources import files
from pathlib import Path
from string import ascii_uppercase

from platformdirs import user_data_path

_PACKAGES = "game", "game.assets", "game.maps"


def user_folder() -> Path:
    return user_data_path("fulltilt", appauthor=False)


def content_folder() -> Path:
    return user_folder() / "content"


def saves_folder() -> Path:
    return user_folder() / "saves"


def parties_folder() -> Path:
    return user_folder() / "parties"


def replaced_folder() -> Path:
    return user_folder() / "replaced"


def receipts_folder() -> Path:
    return user_folder() / "receipts"


def own_lessons_folder() -> Path:
    return user_folder() / "lessons"


def own_scenarios_folder() -> Path:
    return user_folder() / "scenarios"


def lessons_folder() -> Path:
    return Path(str(files("game.assets"))) / "lessons"


def catalogue_folder() -> Path:
    return Path(str(files("game.assets"))) / "catalogue"


def scenarios_folder() -> Path:
    return Path(str(files("game.maps")))


def boards_folder() -> Path:
    return scenarios_folder() / "boards"


def drives() -> list[Path]:
    """The top folder of each disk and memory stick. None is looked into, since one may be slow to wake."""
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [Path(f"{letter}:/") for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]
    user = Path.home().name
    shelves = "/Volumes", f"/media/{user}", f"/run/media/{user}", "/mnt"
    return [Path("/"), *(drive for shelf in shelves for drive in files_in(Path(shelf), ""))]


def is_bundled(path: Path) -> bool:
    """Whether a path leads in among the game's own files."""
    target = Path(os.path.realpath(path))
    return any(target.is_relative_to(Path(str(files(each))).resolve()) for each in _PACKAGES)


def files_in(folder: Path, suffix: str) -> list[Path]:
    """A folder's files of one kind by name, without hidden ones. A folder that cannot be read has none."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (paths are slow to sort)
    except OSError:
        return []
    return [folder / name for name in names if name.lower().endswith(suffix) and not name.startswith(".")]


def by_stem(folder: Path) -> dict[str, Path]:
    """A folder's TOML files by id."""
    return {path.stem: path for path in files_in(folder, ".toml")}
