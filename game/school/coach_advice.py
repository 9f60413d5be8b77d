"""The coach's advice as plain values. The window can show them without importing the computer player."""

from dataclasses import dataclass

from game.rules.commands import Command
from game.rules.danger.rams import RamThreat
from game.rules.danger.shots import ShotThreat
from game.rules.driving.helm import TurnKind
from game.rules.game import Game
from game.rules.rolls.odds import Mishaps, Stake
from game.rules.space.grid import Facing, Square
from game.rules.state import State
from game.words.losers import beaten_sides

SAME = 0.005
"""Lines within so many rounds of each other are as good: the solver is no more exact than that."""

SLIGHT = 0.1
"""Danger worth no more rounds than this is no reason for another line."""


class NoLine(Exception):
    """Why there is no racing line, in words for the player."""


@dataclass(frozen=True, slots=True)
class Peril:
    """What enemies could do, in their next turns, to a machine that stops at a place. The worst is first."""

    rams: tuple[RamThreat, ...] = ()
    shots: tuple[ShotThreat, ...] = ()
    """One for each shooter."""
    rounds: float = 0.0
    """What it is all worth."""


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
    peril: Peril = Peril()
    """Where it stops."""
    strikes: tuple[Stake, ...] = ()
    """What it may do to the enemies that it rams."""
    checked: tuple[str, ...] = ()
    """The hazards on it that call for a check."""
    crossed: tuple[str, ...] = ()
    """Those that would at a higher speed."""
    malfunction: float = 0.0
    """A vehicle's chance of one."""


@dataclass(frozen=True, slots=True)
class RatedRoute:
    route: Route
    gained: int
    """The feet by which it shortens the way to the zone."""
    rounds: float
    """Expected to the finish, this one included. With no zone, only the gaps between lines mean anything."""

    @property
    def cost(self) -> float:
        """Pace and danger together, in rounds."""
        return self.rounds + self.route.peril.rounds

    def behind(self, best: "RatedRoute") -> float:
        """In rounds, as the difference of the figures on show."""
        ours, theirs = (round(each.rounds, 2) + round(each.route.peril.rounds, 2) for each in (self, best))
        return round(ours - theirs, 2)


@dataclass(frozen=True, slots=True)
class Advice:
    options: tuple[RatedRoute, ...] = ()
    """The best first."""
    suggestion: Route | None = None
    """With no racing line, what the computer would do."""
    note: str = ""
    """Why there are no options."""
    fastest: RatedRoute | None = None
    """The best line if there were no enemy."""
    clear: RatedRoute | None = None
    """The fastest line that ends where nothing can ram, if any does."""
    ahead: tuple[str, ...] = ()
    """The hazards that would call for a check, straight on at full speed."""


@dataclass(frozen=True, slots=True)
class Finding:
    """What lost a game."""

    machine: str
    turn: int | None
    """Which of its reviewed helm turns to look at."""
    title: str
    why: str
    better: RatedRoute | None = None
    instead: str = ""
    """The better line in words, or whatever else should have been done."""


def driven_sides(game: Game) -> set[str | None]:
    """Those for which a person held a helm, at the start or at the end."""
    return {
        each.side
        for state in (game.states[1], game.state)
        for each in state.creatures.values()
        if each.side and each.is_at_helm and state.style_of(each) is None
    }


def beaten_drivers(game: Game) -> set[str | None]:
    """The beaten sides whose driving was a person's."""
    return driven_sides(game) & beaten_sides(game.state)


def advise_in_worker(state: State) -> Advice:
    """For a worker process to call, so that only it waits for the import."""
    from game.school.coach import advise

    return advise(state)


def find_in_worker(game: Game) -> Finding | None:
    """For a game that people have lost. Like `advise_in_worker`, it is for a worker process to call."""
    from game.school.coach_finding import peoples_loss

    return peoples_loss(game)
