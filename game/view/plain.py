"""The view's data as JSON carries it."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from game.files.move_writing import write_move
from game.rules.commands import Command

_PLAIN = frozenset([type(None), bool, str, int, float])


def as_json(value: object) -> object:
    """A record becomes an object, and a move the line that `parse_move` reads, which serves as its id."""
    kind: type = type(value)
    return value if kind in _PLAIN else _writer(kind)(value)


@cache
def _writer(kind: type) -> Callable[[Any], object]:
    if issubclass(kind, Enum):
        return lambda member: member.name.lower()
    if issubclass(kind, str | int | float):
        return lambda value: value
    if issubclass(kind, Command):
        return write_move
    names = [each.name for each in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", None)
    if names is not None:
        return lambda record: {name: as_json(getattr(record, name)) for name in names}
    if issubclass(kind, dict):
        return lambda table: {_key(key): as_json(each) for key, each in table.items()}
    if issubclass(kind, tuple | list):
        return lambda items: [as_json(each) for each in items]
    raise TypeError(f"{kind.__name__} is not plain data")


def _key(key: str | tuple[int, int]) -> str:
    return key if isinstance(key, str) else "{},{}".format(*key)
