"""The view's data as JSON carries it."""

from dataclasses import fields, is_dataclass
from enum import Enum

from game.files.move_writing import write_move
from game.rules.commands import Command


def as_json(value: object) -> object:
    """A record becomes an object, and a move the line that `parse_move` reads, which serves as its id."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Command):
        return write_move(value)
    if is_dataclass(value):
        return {each.name: as_json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return as_json(value._asdict())
    if isinstance(value, dict):
        return {_key(key): as_json(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(each) for each in value]
    raise TypeError(f"{type(value).__name__} is not plain data")


def _key(key: str | tuple[int, int]) -> str:
    return key if isinstance(key, str) else "{},{}".format(*key)
