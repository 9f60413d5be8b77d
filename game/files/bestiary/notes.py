"""The list of what was left out of a creature."""

from collections.abc import Iterable

from game import limits
from game.files.bestiary.values import shortened


class Notes:
    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, subject: str, text: str) -> None:
        line = shortened(f"{subject}: {text}", limits.NOTE_LENGTH - 1)
        self._lines.append(line + '"' * (line.count('"') % 2))

    def name(self, subject: str, names: Iterable[str]) -> None:
        """Name some things of one kind, on as many lines as they need."""
        line = ""
        for name in dict.fromkeys(filter(None, names)):
            if line and len(f"{subject}: {line}, {name}") >= limits.NOTE_LENGTH:
                self.add(subject, line)
                line = ""
            line = f"{line}, {name}" if line else name
        if line:
            self.add(subject, line)

    @property
    def lines(self) -> list[str]:
        lines, most = list(dict.fromkeys(self._lines)), limits.LIST_LENGTH
        if len(lines) <= most:
            return lines
        return [*lines[: most - 1], f"More: {len(lines) - most + 1} further lines like these"]
