"""Finding the creatures in a JSON file: one, a list, a page of an API, or Open5e's own data files."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game import limits
from game.files.bestiary.creature import name_in, read_record
from game.files.bestiary.values import Record, first, items, number, table
from game.files.content.catalogue import ReadyCreature
from game.files.errors import FileError, quoted, unknown, within
from game.files.schema.spelling import as_id
from game.files.storage.disk import beside, parse_json, read_head, read_text, stamp

NEVER_KEPT = "Type, alignment, languages, challenge rating, lore and linked pictures are never kept."

_COMPANIONS = {"CreatureAction.json": "actions", "CreatureTrait.json": "traits"}


@dataclass(frozen=True, slots=True)
class Bestiary:
    creatures: tuple[ReadyCreature, ...]
    faults: tuple[FileError, ...]
    """One for each entry that could not be read."""
    paging: str = ""
    """A sentence if the file is one page of many."""


class _Contents(NamedTuple):
    records: list[Record]
    paging: str


def is_bestiary(path: Path) -> bool:
    """Whether to read a file as creatures: it is JSON, and none of the game's own."""
    head = read_head(path)
    is_json = path.suffix.lower() == ".json" or re.match(r'\s*(\[\s*)?{\s*"', head)
    return bool(is_json) and '"fulltilt-' not in head


def read_bestiary(path: Path) -> Bestiary:
    """Every creature that can be read. Raises a `FileError` only if none can."""
    creatures, faults = [], []
    with within(file=path):
        records, paging = _contents(path)
        for place, record in enumerate(records, 1):
            try:
                creatures.append(_creature(place, record))
            except FileError as error:
                faults.append(error)
        if not creatures:
            raise faults[0]
    return Bestiary(tuple(creatures), tuple(faults), paging)


def pick_creatures(path: Path, names: Iterable[str]) -> Bestiary:
    """Only those with these names or ids."""
    return Bestiary(tuple(pick_creature(path, name, name) for name in names), (), _contents(path).paging)


def pick_creature(path: Path, wanted: str | None, otherwise: str) -> ReadyCreature:
    """The one with that name or id. With none wanted, the only one, or that named `otherwise`."""
    with within(file=path):
        records, paging = _contents(path)
        if wanted is None and len(records) == 1:
            return _creature(1, records[0])
        found = _index(path, _version(path)).get(as_id(wanted or otherwise), [])
        if len(found) == 1:
            return _creature(found[0] + 1, records[found[0]])
        if found:
            ids = ", ".join(quoted(_id(records[place])) for place in found[:6])
            raise FileError(
                f"{len(found)} are named {quoted(wanted or otherwise)}; after # give one of {ids}"
            )
        if wanted:
            cause = unknown("creature", wanted, filter(None, map(name_in, records)))
            raise FileError(f"{cause} ({paging})" if paging else cause)
        example = quoted(f"{path.name}#{name_in(records[0])}")
        raise FileError(f"it holds {len(records):,} creatures; say which, as in {example}")


def _creature(place: int, record: Record) -> ReadyCreature:
    with within(f"creature {quoted(name_in(record))}" if name_in(record) else f"creature #{place}"):
        return read_record(record)


def _id(record: Record) -> str:
    id = first(record, "index", "slug", "key", "pk")
    return id if isinstance(id, str) else ""


def _version(path: Path) -> object:
    return tuple(stamp(each) for each in (path, *(beside(path, name) for name in _COMPANIONS)) if each)


def _contents(path: Path) -> _Contents:
    return _load(path, _version(path))


@lru_cache(maxsize=4)
def _index(path: Path, version: object) -> dict[str, list[int]]:
    """Places in the list by name, and by id, which outranks a name that several share."""
    names: dict[str, list[int]] = {}
    ids: dict[str, list[int]] = {}
    for place, record in enumerate(_load(path, version).records):
        names.setdefault(as_id(name_in(record)), []).append(place)
        ids.setdefault(as_id(_id(record)), []).append(place)
    return names | ids


@lru_cache(maxsize=4)
def _load(path: Path, version: object) -> _Contents:
    """A scenario may take a hundred creatures from one list, which is parsed once."""
    data = _parsed(path)
    entries = _entries(data)
    if len(entries) > limits.IMPORT_CREATURES:
        raise FileError(f"it holds more than the limit of {limits.IMPORT_CREATURES:,} creatures")
    records = list(map(_unwrapped, entries))
    if not any("hit_points" in record or "armor_class" in record for record in records):
        if records and all("url" in record and "name" in record for record in records):
            raise FileError("it lists names and links but no stat blocks; save a creature's own page")
        raise FileError(
            "this is JSON, but holds no creature from 5e-database or Open5e, nor a Full Tilt save"
        )
    if parted := {_id(each): each for each in records if each.get("model") == "api_v2.creature"}:
        _join(parted, path)
    return _Contents(records, _paging(table(data), len(records)))


def _parsed(path: Path) -> object:
    with within(file=path):
        return parse_json(read_text(path, limits.IMPORT_BYTES), "not valid JSON")


def _entries(data: object) -> list[object]:
    return items(table(data).get("results", data))


def _paging(page: Record, held: int) -> str:
    """A page of Open5e's API gives the count of the whole list, and links to the pages on either side."""
    count = number(page.get("count")) or 0
    if "results" not in page or not (count > held or page.get("next") or page.get("previous")):
        return ""
    share = f", with {held:,} of the list's {count:,} creatures" if count > held else ""
    return f"This is one page of many{share}. Save the other pages, and import them too."


def _unwrapped(entry: object) -> Record:
    """Open5e's data files hold a record's keys under `fields`, some of them as JSON within the JSON."""
    record = table(entry)
    record |= table(record.get("fields"))
    return record | dict(_embedded(record))


def _embedded(record: Record) -> Iterator[tuple[str, object]]:
    for key, text in record.items():
        if key.endswith("_json") and isinstance(text, str) and text:
            value: object = "Unreadable"
            with suppress(FileError):
                value = parse_json(text, "not valid JSON")
            yield key.removesuffix("_json"), value


def _join(creatures: dict[str, Record], path: Path) -> None:
    """Open5e v2's data files keep actions and traits apart from their creatures."""
    for name, key in _COMPANIONS.items():
        companion = beside(path, name)
        for creature in creatures.values():
            creature[key] = [] if companion else [f"all, as {name} is not beside this file"]
        for part in map(_unwrapped, _entries(_parsed(companion)) if companion else ()):
            if parent := creatures.get(str(part.get("parent"))):
                parent[key].append(part)
