"""What people are doing with their pointers. None of it is a move, and none of it is saved."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.rules.commands import Command
from game.rules.space.grid import Square


class Ping(NamedTuple):
    number: int
    at: Square
    by: str
    """A guest's name, or nothing for whoever has the window."""


@dataclass(slots=True)
class Gestures:
    pointed: tuple[Command, ...] = ()
    """The choice that a click in the window would play."""
    measured: tuple[str | Square, str | Square] | None = None
    """The ends of the window's ruler."""
    pings_made: int = 0
    _pings: dict[str, Ping] = field(default_factory=dict)

    def ping_at(self, at: Square, by: str = "") -> None:
        self.pings_made += 1
        self._pings[by] = Ping(self.pings_made, at, by)

    def pings_after(self, number: int) -> list[Ping]:
        """Only each person's latest."""
        return [ping for ping in self._pings.values() if ping.number > number]
