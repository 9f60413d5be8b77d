"""The numbers in an entry, however deep, by dotted keys such as `slam.dc` or `attacks.club.damage`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from game.files.schema.entry import Entry
from game.files.schema.spelling import as_id

E = TypeVar("E", bound=Entry)

_WORDS = {"name", "art", "picture", "portrait", "weapon"}
"""The keys that may be unset, or look like dice, and are no numbers."""
_DICE = re.compile(r"[\dd+-]*\d")


class Figure(NamedTuple):
    """A number, dice, a short list of numbers, a degree of cover, or a yes or no. None is unset."""

    steps: tuple[str | int, ...]
    value: Any


def figures_of(entry: Entry) -> dict[str, Figure]:
    return dict(_figures(entry.model_dump(mode="json", by_alias=True), (), ()))


def with_figure(entry: E, figure: Figure, value: object) -> E:
    """Raises `FileError` as a file with that value would."""
    table = entry.written()
    place: Any = table
    *steps, last = figure.steps
    for step in steps:
        place = place[step]
    place[last] = value
    return entry.read(table)


def _figures(value: Any, steps: tuple[str | int, ...], keys: tuple[str, ...]) -> Iterator[tuple[str, Figure]]:
    if isinstance(value, dict):
        for key, item in value.items():
            # Whatever is unset within a list's table is mostly a word that it has no use for.
            if key not in _WORDS and not (item is None and steps):
                yield from _figures(item, (*steps, key), (*keys, key))
    elif isinstance(value, list) and not (value and all(isinstance(each, int) for each in value)):
        for place, item in enumerate(value):
            if isinstance(item, dict):
                name = as_id(item.get("name") or item.get("like") or str(place + 1))
                yield from _figures(item, (*steps, place), (*keys, name))
    elif not isinstance(value, str) or _DICE.fullmatch(value) or keys[-1].endswith("cover"):
        yield ".".join(keys), Figure(steps, value)
