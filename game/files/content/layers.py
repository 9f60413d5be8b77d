"""Laying content files over one another, and finding which of them is to blame for a fault."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from game.files import folders
from game.files.content.sections import ContentFile
from game.files.errors import FileError, within
from game.files.schema.entry import Entry, as_key
from game.files.schema.spelling import as_id

E = TypeVar("E", bound=Entry)


class Layers:
    """The tables of several content files, of which a later one overrides an earlier one key by key."""

    def __init__(self, files: Sequence[tuple[Path, ContentFile]]) -> None:
        self.tables: dict[tuple[str, str], list[tuple[Path, dict[str, Any]]]] = {}
        """By section and id, in the order in which the entries first appear."""
        for path, content in files:
            for section, tables in content:
                for id, table in tables.items():
                    self.tables.setdefault((section, id), []).append((path, table))

    def ids(self, section: str) -> list[str]:
        return [id for each, id in self.tables if each == section]

    def source(self, section: str, id: str, key: str) -> Path:
        """The last file that has a hand in one of an entry's keys."""
        layers = self.tables[section, id]
        setters = (path for path, table in reversed(layers) if key in map(as_key, table))
        return next(setters, layers[-1][0]) if len(layers) > 1 else layers[0][0]

    def keys(self, section: str, id: str, model: type[Entry]) -> dict[str, Any]:
        """One entry's, as its files leave them."""
        keys: dict[str, Any] = {"name": id.replace("-", " ").title()}
        for path, table in self.tables[section, id]:
            with within(f"{section}.{id}", file=path):
                keys = _overridden(keys, model.spelled(table))
        return keys

    def is_stock(self, section: str, id: str) -> bool:
        """Whether none of the user's files has a hand in an entry."""
        return all(path.parent == folders.catalogue_folder() for path, _ in self.tables[section, id])

    @contextmanager
    def entry(self, section: str, id: str, model: type[E]) -> Iterator[E]:
        """One entry. An error in it is laid to the last file that has a hand in the key at fault."""
        keys = self.keys(section, id, model)
        try:
            yield model.read(keys)
        except FileError as error:
            key = error.place[0].split()[0] if error.place else ""
            blamed = self.source(section, id, key)
            raise FileError(error.cause, f"{section}.{id}", *error.place, file=blamed) from error


def _overridden(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    keys = merged(old, new)
    # A number that the user has chosen is no longer our guess.
    if "provisional" not in new and isinstance(marks := old.get("provisional"), list):
        keys["provisional"] = [key for key in marks if not isinstance(key, str) or as_key(key) not in new]
    return keys


def merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    spellings = {as_id(key): key for key in old}
    keys = dict(old)
    for given, value in new.items():
        key = spellings.pop(as_id(given), given)
        both_tables = isinstance(value, dict) and isinstance(old.get(key), dict)
        keys[key] = merged(old[key], value) if both_tables else value
    return keys
