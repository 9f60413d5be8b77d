"""When two spellings are one word."""

import re
from collections.abc import Container, Iterable, Mapping
from difflib import get_close_matches
from enum import Enum
from functools import cache, lru_cache
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from game import limits
from game.files.errors import FileError, unknown
from game.rules.units.designs import CLINGING, PASSENGER, Design

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

FEET = r"(?:ft\.?|feet|foot|['’′])"
"""A pattern for the unit after a distance."""


def tidy(name: str) -> str:
    """A name without stray spaces."""
    return " ".join(normalize("NFC", name).split())


def name_of(path: Path) -> str:
    """A name for what a file holds, when it gives none."""
    return tidy("".join(filter(str.isprintable, tidy(path.stem)))[: limits.NAME_LENGTH])


def folded(name: str) -> str:
    """What two names share if they differ only in letter case, spacing or the style of apostrophe."""
    return tidy(name).casefold().replace("’", "'")


def numbered(name: str, taken: Container[str]) -> str:
    """The name, or else its first twin, such as `Jackal 2`, that is free. `taken` holds folded names."""
    twins = (
        name if number == 1 else f"{name[: limits.NAME_LENGTH - 5].strip()} {number}" for number in count(1)
    )
    return next(each for each in twins if folded(each) not in taken)


@lru_cache(maxsize=1 << 13)
def as_id(text: str) -> str:
    """`Ram Plate`, `ram_plate` and `ram-plate` are all `ram-plate`. Apostrophes are dropped."""
    return re.sub(r"[\s_\-‐-—]+", "-", folded(normalize("NFKC", text)).replace("'", "")).strip("-")


def slug(text: str) -> str:
    """The part of a name that is safe in a file name on any system. It may be empty."""
    safe = "-".join(re.findall("[a-z0-9]+", normalize("NFKD", as_id(text))))[:40]
    # On Windows these are devices, whatever suffix follows.
    return f"{safe}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", safe) else safe


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def file_name(title: str, mark: str, suffix: str) -> str:
    """`mark` parts the titles that have the same safe letters, or none."""
    return "-".join(filter(None, [slug(title), mark])) + suffix


def id_of(member: Enum) -> str:
    """How a file spells a member of one of the rules' enums."""
    return member.value if isinstance(member.value, str) else as_id(member.name)


@cache
def ids_of(members: type[E]) -> dict[str, E]:
    return {id_of(member): member for member in members}


def pick(what: str, given: object, choices: Mapping[str, T]) -> T:
    """The choice with that id, however it is spelled."""
    if isinstance(given, str) and (key := as_id(given)) in choices:
        return choices[key]
    raise FileError(unknown(what, given, choices))


def match_name(what: str, given: str, names: Iterable[str]) -> str:
    """The name that is meant, as its owner spells it."""
    names = list(names)
    if given in names:
        return given
    for spell in (folded, as_id):
        wanted = spell(given)
        found = {name for name in names if spell(name) == wanted}
        if len(found) == 1:
            return found.pop()
    raise FileError(unknown(what, given, names))


def place_named(design: Design, given: str) -> str:
    """The place aboard that is meant: a station by id, kind or name, `passenger` or `clinging`.

    One that the machine lacks is passed on for the rules to refuse, unless it looks like a slip.
    """
    places = {as_id(station.name): station.kind for station in design.stations}
    places |= {place: place for place in (*(station.id for station in design.stations), PASSENGER, CLINGING)}
    wanted = as_id(given)
    return pick("station", given, places) if get_close_matches(wanted, places, 1, 0.8) else wanted
