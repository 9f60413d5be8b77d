"""Telling what a file or a paste holds, and finding its creatures."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from game import limits
from game.files.bestiary import lists
from game.files.bestiary.creature import name_in, read_record
from game.files.bestiary.pasted import looks_like_a_stat_block, read_pasted
from game.files.bestiary.values import items, table
from game.files.characters.beyond import character as beyond
from game.files.characters.foundry import reading as foundry
from game.files.characters.nodes import Node, require_within_limits
from game.files.characters.plain import plain_name
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError, quoted, unknown, within
from game.files.images.pictures import is_picture
from game.files.imports.other_kinds import foreign_kind, json_kind, own_kind
from game.files.schema.spelling import as_id
from game.files.storage.disk import beside, parse_json, read_head, read_text, stamp

NEVER_KEPT = "Alignment, languages, lore, account names, links and linked pictures are never kept."

_JSON = re.compile(r'\s*(\[\s*)?{\s*"')
_HEAD = 20_000


@dataclass(frozen=True, slots=True)
class Bestiary:
    creatures: tuple[ReadyCreature, ...]
    faults: tuple[FileError, ...]
    """One for each entry that could not be read."""
    paging: str = ""
    """A sentence if the file is one page of many."""


class _Entry(NamedTuple):
    """A creature that is read only if it is wanted."""

    name: str
    read: Callable[[], ReadyCreature]
    id: str = ""


class _Contents(NamedTuple):
    entries: list[_Entry]
    paging: str = ""


def is_bestiary(path: Path) -> bool:
    """Whether a file is for the import to read, or to name: it is none of the game's own."""
    head = read_head(path)
    if path.suffix.lower() == ".json" or _JSON.match(head):
        return '"fulltilt-' not in head
    if path.suffix.lower() == ".toml" or own_kind(head):
        return False
    return bool(foreign_kind(head)) or looks_like_a_stat_block(read_head(path, _HEAD))


def read_bestiary(path: Path) -> Bestiary:
    """Every creature that can be read. Raises a `FileError` only if none can."""
    with within(file=path):
        return _read(_contents(path))


def read_paste(text: str) -> Bestiary:
    """As from a file that holds the text."""
    text = text.lstrip("\ufeff").strip().removeprefix("```json").removesuffix("```")
    with within(file="The clipboard"):
        if len(text) > limits.IMPORT_BYTES:
            raise FileError(f"it holds more than the limit of {limits.IMPORT_BYTES // limits.MEGABYTE} MB")
        if not text:
            raise FileError("it holds no text; copy a stat block, or a character's JSON")
        _refuse_other_kinds(text[:_HEAD])
        return _read(_from_json(text, None) if _JSON.match(text) else _from_text(text))


def pick_creatures(path: Path, names: Iterable[str]) -> Bestiary:
    """Only those with these names or ids."""
    return Bestiary(tuple(pick_creature(path, name, name) for name in names), (), _contents(path).paging)


def pick_creature(path: Path, wanted: str | None, otherwise: str) -> ReadyCreature:
    """The one with that name or id. With none wanted, the only one, or that named `otherwise`."""
    with within(file=path):
        entries, paging = _contents(path)
        if wanted is None and len(entries) == 1:
            return _creature(1, entries[0])
        found = _index(path, _version(path)).get(as_id(wanted or otherwise), [])
        if len(found) == 1:
            return _creature(found[0] + 1, entries[found[0]])
        if found:
            ids = ", ".join(quoted(entries[place].id) for place in found[:6] if entries[place].id)
            remedy = f"after # give one of {ids}" if ids else "rename all but one"
            raise FileError(f"{len(found)} are named {quoted(wanted or otherwise)}; {remedy}")
        if wanted:
            cause = unknown("creature", wanted, (each.name for each in entries if each.name))
            raise FileError(f"{cause} ({paging})" if paging else cause)
        example = quoted(f"{path.name}#{entries[0].name}")
        raise FileError(f"it holds {len(entries):,} creatures; say which, as in {example}")


def _read(contents: _Contents) -> Bestiary:
    creatures, faults = [], []
    for place, entry in enumerate(contents.entries, 1):
        try:
            creatures.append(_creature(place, entry))
        except FileError as error:
            faults.append(error)
    if not creatures:
        raise faults[0]
    return Bestiary(tuple(creatures), tuple(faults), contents.paging)


def _creature(place: int, entry: _Entry) -> ReadyCreature:
    with within(f"creature {quoted(entry.name)}" if entry.name else f"creature #{place}"):
        return entry.read()


def _version(path: Path) -> object:
    return tuple(stamp(each) for each in (path, *(beside(path, name) for name in lists.COMPANIONS)) if each)


def _contents(path: Path) -> _Contents:
    with within(file=path):
        return _load(path, _version(path))


@lru_cache(maxsize=4)
def _index(path: Path, version: object) -> dict[str, list[int]]:
    """Places in the list by name, and by id, which outranks a name that several share."""
    names: dict[str, list[int]] = {}
    ids: dict[str, list[int]] = {}
    for place, entry in enumerate(_load(path, version).entries):
        names.setdefault(as_id(entry.name), []).append(place)
        ids.setdefault(as_id(entry.id), []).append(place)
    return names | ids


@lru_cache(maxsize=4)
def _load(path: Path, version: object) -> _Contents:
    """A scenario may take a hundred creatures from one list, which is parsed once."""
    if is_picture(path):
        raise FileError("this is a picture; paste a stat block's text, or open a map from the main menu")
    _refuse_other_kinds(read_head(path))
    text = read_text(path, limits.IMPORT_BYTES)
    is_json = _JSON.match(text) or (path.suffix.lower() == ".json" and not looks_like_a_stat_block(text))
    return _from_json(text, path) if is_json else _from_text(text)


def _refuse_other_kinds(head: str) -> None:
    if kind := foreign_kind(head) or own_kind(head):
        raise FileError(kind)


def _from_text(text: str) -> _Contents:
    creatures = read_pasted(text)
    return _Contents(
        [_Entry(each.name, partial(creatures.__getitem__, place)) for place, each in enumerate(creatures)]
    )


def _from_json(text: str, path: Path | None) -> _Contents:
    data = parse_json(text, "not valid JSON")
    if sheets := [entry for each in items(data)[: limits.IMPORT_CREATURES] if (entry := _sheet(each))]:
        if len(items(data)) > limits.IMPORT_SHEETS:
            raise FileError(f"it holds more than the limit of {limits.IMPORT_SHEETS} characters and actors")
        require_within_limits(data)
        return _Contents(sheets)
    if records := lists.records_in(data, path):
        entries = [_Entry(name_in(each), partial(read_record, each), lists.id_in(each)) for each in records]
        return _Contents(entries, lists.paging(table(data), len(records)))
    raise FileError(
        json_kind(data)
        or "this is JSON, but holds no creature from D&D Beyond, Foundry, 5e-database or Open5e"
    )


def _sheet(data: object) -> _Entry | None:
    if root := beyond.unwrapped(data):
        return _Entry(beyond.name_of(root), partial(beyond.read_character, root))
    if foundry.is_actor(root := Node(data)):
        return _Entry(plain_name(root["name"].text), partial(foundry.read_actor, root))
    return None
