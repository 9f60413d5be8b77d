"""What whoever has the pointer is doing with it. None of it is a move, and none of it is saved."""

from dataclasses import dataclass
from typing import NamedTuple

from game.rules.commands import Command
from game.rules.space.grid import Square


class Ping(NamedTuple):
    number: int
    """It tells one from the next in the same place."""
    at: Square


@dataclass(slots=True)
class Gestures:
    pointed: tuple[Command, ...] = ()
    """The choice that a click would play."""
    measured: tuple[str | Square, str | Square] | None = None
    """The ruler's ends."""
    ping: Ping | None = None

    def ping_at(self, at: Square) -> None:
        self.ping = Ping(self.ping.number + 1 if self.ping else 0, at)
