"""Whose numbers a reader may know."""

from collections.abc import Callable

Knows = Callable[[str | None], bool]
"""Whether the reader may know a side's numbers."""


def knows_all(side: str | None) -> bool:
    return True
