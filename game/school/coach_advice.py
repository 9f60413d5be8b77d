"""The coach's advice as plain values. The window can show them without importing the computer player."""

from dataclasses import dataclass

from game.rules.commands import Command
from game.rules.driving.helm import TurnKind
from game.rules.rolls.odds import Mishaps
from game.rules.space.grid import Facing, Square
from game.rules.state import State

SAME = 0.005
"""Lines within so many rounds of each other are as good: the solver is no more exact than that."""


class NoLine(Exception):
    """Why there is no racing line, in words for the player."""


@dataclass(frozen=True, slots=True)
class Route:
    """A way to drive, as the board shows it."""

    commands: tuple[Command, ...]
    path: tuple[Square, ...]
    """Where it starts, each place where it turns, and where it stops."""
    facing: Facing
    feet: int
    turn: TurnKind | None
    mishaps: Mishaps


@dataclass(frozen=True, slots=True)
class RatedRoute:
    route: Route
    gained: int
    """The feet by which it shortens the way to the zone."""
    rounds: float
    """Expected to the finish, this one included."""

    def behind(self, best: "RatedRoute") -> float:
        """In rounds, as the difference of the two figures on show."""
        return round(self.rounds, 2) - round(best.rounds, 2)


@dataclass(frozen=True, slots=True)
class Advice:
    options: tuple[RatedRoute, ...] = ()
    """The best first."""
    suggestion: Route | None = None
    """With no racing line, what the computer would do."""
    note: str = ""
    """Why there are no options."""


def advise_in_worker(state: State) -> Advice:
    """For a worker process to call, so that only it waits for the import."""
    from game.school.coach import advise

    return advise(state)
