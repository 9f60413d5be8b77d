"""The list of what was left out of a creature."""

from collections.abc import Iterable
from textwrap import wrap

from game import limits


class Notes:
    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, subject: str, text: str, is_in_part: bool = False) -> None:
        """Text that is too long for one line goes on in the next. With none, there is nothing to note."""
        start = f"{subject}{', in part' if is_in_part else ''}: "
        room = limits.TEXT_LENGTH - len(start)
        parts = wrap(text, room, break_on_hyphens=False) if len(text) > room else [text]
        self._lines += (start + part for part in parts if part)

    def name(self, subject: str, names: Iterable[str]) -> None:
        """Name some things of one kind."""
        self.add(subject, ", ".join(dict.fromkeys(filter(None, names))))

    @property
    def lines(self) -> list[str]:
        lines, most = list(dict.fromkeys(self._lines)), limits.POWERS
        if len(lines) <= most:
            return lines
        return [*lines[: most - 1], f"More: {len(lines) - most + 1} further lines like these"]
