"""Keeping the rigs and creatures that a user makes, a content file for each."""

import tomllib
from collections.abc import Collection, Sequence
from hashlib import sha256
from pathlib import Path

import tomli_w

from game.files import folders, limits
from game.files.catalogue import load_catalogue
from game.files.content import DesignEntry
from game.files.disk import exists, handling, read_text, write_atomically
from game.files.entry import Entry
from game.files.errors import FileError, quoted
from game.files.spelling import as_id, slug
from game.files.statblocks import StatsEntry
from game.rules.stats import StatBlock

_HEADER = "# Written by the garage, which may replace or delete this file.\n"


def save_design(name: str, frame_id: str, level: int, component_ids: Sequence[str]) -> str:
    """Keep a rig, in place of any that the garage has kept under that name. Returns its id."""
    entry = DesignEntry.read(
        {"name": name, "frame": frame_id, "level": level, "components": list(component_ids)}
    )
    catalogue = load_catalogue()
    catalogue.rig(entry.frame, entry.level, entry.components)
    return _save("designs", entry.name, entry, catalogue.machines)


def save_creature(name: str, stats: StatBlock) -> str:
    """Keep a creature, in place of any that the garage has kept under that name. Returns its id."""
    entry = StatsEntry.of(name, stats)
    entry.stat_block()
    return _save("creatures", name, entry, load_catalogue().creatures)


def delete_design(name: str) -> None:
    _delete("designs", name)


def delete_creature(name: str) -> None:
    _delete("creatures", name)


def owns_design(name: str) -> bool:
    """Whether the garage may replace or delete the design with that name or id."""
    return _is_ours("designs", name)


def owns_creature(name: str) -> bool:
    return _is_ours("creatures", name)


def _path(section: str, name: str) -> Path:
    # The digest parts names that have the same safe letters, or none.
    digest = sha256(as_id(name).encode(errors="replace")).hexdigest()[:10]
    return folders.content_folder() / f"{'-'.join(filter(None, [section[:-1], slug(name), digest]))}.toml"


def _text(section: str, name: str, table: object) -> str:
    return _HEADER + tomli_w.dumps({"format": limits.FORMAT, section: {as_id(name): table}})


def _is_ours(section: str, name: str) -> bool:
    """Whether its file is just as the garage would write it, with no comment or entry added by hand."""
    try:
        text = read_text(_path(section, name)).replace("\r\n", "\n")
        return text == _text(section, name, tomllib.loads(text)[section][as_id(name)])
    except (ValueError, LookupError, TypeError):
        return False


def _save(section: str, name: str, entry: Entry, taken: Collection[str]) -> str:
    id, path = as_id(name), _path(section, name)
    if not 0 < len(id) <= limits.NAME_LENGTH:
        raise FileError(f"{quoted(name)} cannot serve as a name; choose another")
    if (id in taken or exists(path)) and not _is_ours(section, name):
        raise FileError(
            f"the name {quoted(name)} is taken, by the game or a hand-written file; choose another"
        )
    write_atomically(path, _text(section, name, entry.written()).encode(), make_folder=True)
    return id


def _delete(section: str, name: str) -> None:
    if not _is_ours(section, name):
        raise FileError(f"{quoted(name)} was not made in the garage, or has been edited by hand, so it stays")
    path = _path(section, name)
    with handling(path, "deleted"):
        path.unlink()
