"""Finding the records in JSON: one, a list, a page of an API, or Open5e's own data files."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game import limits
from game.files.bestiary.values import Record, first, items, number, table
from game.files.errors import FileError, within
from game.files.storage.disk import beside, parse_json, read_text

COMPANIONS = {"CreatureAction.json": "actions", "CreatureTrait.json": "traits"}


def records_in(data: object, path: Path | None) -> list[Record]:
    """None at all, unless some of them look like creatures."""
    listed = _entries(data)
    if len(listed) > limits.IMPORT_CREATURES:
        raise FileError(f"it holds more than the limit of {limits.IMPORT_CREATURES:,} creatures")
    records = list(map(_unwrapped, listed))
    if not any("hit_points" in record or "armor_class" in record for record in records):
        if records and all("url" in record and "name" in record for record in records):
            raise FileError("it lists names and links but no stat blocks; save a creature's own page")
        return []
    if parted := {id_in(each): each for each in records if each.get("model") == "api_v2.creature"}:
        _join(parted, path)
    return records


def id_in(record: Record) -> str:
    id = first(record, "index", "slug", "key", "pk")
    return id if isinstance(id, str) else ""


def _parsed(path: Path) -> object:
    with within(file=path):
        return parse_json(read_text(path, limits.IMPORT_BYTES), "not valid JSON")


def _entries(data: object) -> list[object]:
    return items(table(data).get("results", data))


def paging(page: Record, held: int) -> str:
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


def _join(creatures: dict[str, Record], path: Path | None) -> None:
    """Open5e v2's data files keep actions and traits apart from their creatures."""
    for name, key in COMPANIONS.items():
        companion = path and beside(path, name)
        for creature in creatures.values():
            creature[key] = [] if companion else [f"all, as {name} is not beside this file"]
        for part in map(_unwrapped, _entries(_parsed(companion)) if companion else ()):
            if parent := creatures.get(str(part.get("parent"))):
                parent[key].append(part)
