"""Walking an export, where any key may be absent, null or of another type."""

import re
from typing import TypeVar

from game import limits
from game.files.errors import FileError
from game.files.schema.spelling import as_id

T = TypeVar("T")

_LONGEST_WORD = 200


class Node:
    """A value and its place. What is absent, or not of the type that is asked for, reads as empty."""

    __slots__ = ("place", "value")

    def __init__(self, value: object = None, place: str = "") -> None:
        self.value, self.place = value, place

    def __getitem__(self, path: str) -> "Node":
        """By a dotted path, such as `attributes.hp.max`."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.place}.{path}" if self.place else path)

    def __bool__(self) -> bool:
        return bool(self.value) and self.value != "0"

    @property
    def each(self) -> list["Node"]:
        """The items of a list, or the values of a table."""
        values = list(self.value.values()) if isinstance(self.value, dict) else self.value
        return (
            [Node(each, self.place) for each in limited(values, self.place)]
            if isinstance(values, list)
            else []
        )

    @property
    def head(self) -> "Node":
        """The first item of a list, or the value itself."""
        if isinstance(self.value, list):
            return Node(self.value[0] if self.value else None, self.place)
        return self

    @property
    def text(self) -> str:
        """A number is text too, since formulas and ids come as either."""
        if isinstance(self.value, str):
            return self.value.strip()
        return "" if self.given is None else str(self.given)

    @property
    def word(self) -> str:
        """Spelled as an id."""
        return as_id(self.text[:_LONGEST_WORD])

    @property
    def words(self) -> set[str]:
        """Those of a list, or the keys of a table that are set."""
        if isinstance(self.value, dict):
            return {Node(key).word for key, is_set in self.value.items() if is_set}
        return {each.word for each in self.each}

    @property
    def amount(self) -> float | None:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,12}(\.\d{1,12})?\s*", value):
            return float(value)
        if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**12:
            return float(value)
        return None

    @property
    def given(self) -> int | None:
        """A whole number, if there is one."""
        return None if (amount := self.amount) is None else int(amount)

    @property
    def number(self) -> int:
        return self.given or 0

    def required(self) -> int:
        if self.given is None:
            raise FileError("a number is missing", self.place)
        return self.given


def limited(entries: list[T], place: str, most: int = limits.SHEET_ENTRIES) -> list[T]:
    if len(entries) > most:
        raise FileError(f"there are more than the limit of {most:,} entries", place)
    return entries


def require_within_limits(export: object) -> None:
    waiting, count = [export], 0
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict | list):
            count += len(value)
            if count > limits.SHEET_VALUES:
                raise FileError(f"it holds more than the limit of {limits.SHEET_VALUES:,} values")
            waiting += value.values() if isinstance(value, dict) else value
