"""Keeping the rigs and creatures that a user makes, a content file for each."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, takewhile
from pathlib import Path

import tomli_w

from game import limits
from game.files import folders, formats
from game.files.content.loading import GARAGE_HEADER, load_catalogue
from game.files.content.powers import Book
from game.files.content.ready_creatures import ReadyCreature
from game.files.content.sections import DesignEntry, parse_content
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id, digest, file_name
from game.files.storage.destination import Destination
from game.files.storage.disk import exists, handling, parse_toml, read_text
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Proficiency
from game.words.imports import Kept

_STEM = limits.NAME_LENGTH - 6


def save_design(
    name: str, frame_id: str, level: int, component_ids: Sequence[str], picture: str | None = None
) -> str:
    """Keep a rig, in place of any that the garage has kept under that name. Returns its id."""
    entry = DesignEntry.read(
        {
            "name": name,
            "frame": frame_id,
            "level": level,
            "components": list(component_ids),
            "picture": picture,
        }
    )
    catalogue = load_catalogue()
    catalogue.rig(entry.frame, entry.level, entry.components)
    return _save("designs", entry.name, entry.written(), catalogue.machines)


def save_creature(name: str, stats: StatBlock) -> str:
    """Keep a creature, in place of any that the garage has kept under that name. Returns its id."""
    catalogue = load_catalogue()
    return _save_creature(name, stats, catalogue.creatures, catalogue.powers)


def add_creatures(creatures: Iterable[ReadyCreature], drivers: bool = False) -> Iterator[Kept]:
    """Keep creatures one by one.

    A character updates its earlier self. Any other whose name is taken gets a number.
    `drivers` makes them proficient with land vehicles.
    """
    catalogue = load_catalogue()
    known = catalogue.creatures
    taken = set(known)
    # "Goblin 2" may be an earlier import's "Goblin".
    have = {
        _essence(name, each.stats)
        for each in known.values()
        for name in (each.name, re.sub(r" \d+$", "", each.name))
    }
    numbers: dict[str, Iterator[int]] = {}
    settled: set[str] = set()
    if drivers:
        creatures = map(as_driver, creatures)
    for creature in creatures:
        earlier = earlier_self(creature, known)
        # A namesake in the same import is somebody else.
        if earlier and earlier.name not in settled:
            settled.add(earlier.name)
            if (stats := updated(earlier, creature).stats) == earlier.stats:
                yield Kept(creature.name, None)
            else:
                _save_creature(earlier.name, stats, taken, catalogue.powers)
                yield Kept(creature.name, earlier.name, is_update=True)
            continue
        if _essence(creature.name, creature.stats) in have:
            yield Kept(creature.name, None)
            continue
        name = creature.name
        while as_id(name) in taken or exists(_path("creatures", name)):
            number = next(numbers.setdefault(as_id(creature.name), count(2)))
            name = _numbered(creature.name, number)
        taken.add(_save_creature(name, creature.stats, taken, catalogue.powers))
        have.add(_essence(creature.name, creature.stats))
        yield Kept(creature.name, name)


def earlier_self(creature: ReadyCreature, known: Mapping[str, ReadyCreature]) -> ReadyCreature | None:
    """The garage's character of that name, or of that name with the number that it had to take."""
    if not creature.stats.death_saves:
        return None
    names = chain([creature.name], (_numbered(creature.name, number) for number in count(2)))
    namesakes = (known[id] for id in takewhile(known.__contains__, map(as_id, names)))
    return next((each for each in namesakes if each.stats.death_saves and owns_creature(each.name)), None)


def updated(earlier: ReadyCreature, creature: ReadyCreature) -> ReadyCreature:
    """With what the user gave it here, and no export has: its portrait, and leave to drive."""
    newer = as_driver(creature) if earlier.stats.drives_rigs else creature
    return ReadyCreature(earlier.name, replace(newer.stats, portrait=earlier.stats.portrait))


def _numbered(name: str, number: int) -> str:
    return f"{name[:_STEM].strip()} {number}"


def as_driver(creature: ReadyCreature) -> ReadyCreature:
    """With the proficiency that a rig's helm needs."""
    skills = creature.stats.proficiencies | {Proficiency.LAND_VEHICLES}
    return ReadyCreature(creature.name, replace(creature.stats, proficiencies=skills))


def _essence(name: str, stats: StatBlock) -> tuple[str, StatBlock]:
    """What stays the same when a long name is cut to take a number, or a portrait is chosen."""
    return as_id(name[:_STEM]), replace(stats, portrait=None)


def _save_creature(name: str, stats: StatBlock, taken: Collection[str], book: Book) -> str:
    entry = StatsEntry.of(name, stats, book)
    entry.stat_block(book)
    return _save("creatures", name, {"name": entry.name, **entry.numbers()}, taken)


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
    unique = file_name(name, digest(as_id(name).encode(errors="replace")), ".toml")
    return folders.content_folder() / f"{section[:-1]}-{unique}"


def _text(section: str, name: str, table: object) -> str:
    return GARAGE_HEADER + tomli_w.dumps({"format": formats.CONTENT.version, section: {as_id(name): table}})


def _is_ours(section: str, name: str) -> bool:
    """Whether its file is just as some release of the garage wrote it, with nothing added by hand."""
    try:
        return _is_as_written(section, name, read_text(_path(section, name)).replace("\r\n", "\n"))
    except FileError:
        return False


@lru_cache(maxsize=1 << 14)
def _is_as_written(section: str, name: str, text: str) -> bool:
    try:
        written = parse_toml(text)
        entry = {"format": written["format"], section: {as_id(name): written[section][as_id(name)]}}
        return bool(parse_content(text)) and text == GARAGE_HEADER + tomli_w.dumps(entry)
    except (ValueError, LookupError, TypeError):
        return False


def _save(section: str, name: str, table: object, taken: Collection[str]) -> str:
    id, path = as_id(name), _path(section, name)
    if not 0 < len(id) <= limits.NAME_LENGTH:
        raise FileError(f"{quoted(name)} cannot serve as a name; choose another")
    if (id in taken or exists(path)) and not _is_ours(section, name):
        raise FileError(
            f"the name {quoted(name)} is taken, by the game or a hand-written file; choose another"
        )
    Destination(path, formats.CONTENT, in_place=True).write_keeping_old(_text(section, name, table).encode())
    return id


def _delete(section: str, name: str) -> None:
    if not _is_ours(section, name):
        raise FileError(f"{quoted(name)} was not made in the garage, or has been edited by hand, so it stays")
    path = _path(section, name)
    with handling(path, "deleted"):
        path.unlink()
