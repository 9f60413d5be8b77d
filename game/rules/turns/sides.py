"""A side, and what it plays for."""

from game.rules.units.players import Player, Strength, Style
from game.rules.values import frozen


@frozen
class Goal:
    """Any part that is set wins."""

    reach: str | None = None
    disable: bool = False
    lead: int | None = None
    survive: int | None = None
    all_down: bool = True
    """Putting every enemy down wins, until the game master plays on past it."""


@frozen
class Side:
    name: str
    goal: Goal = Goal()
    player: Player = Player.HUMAN
    style: Style = Style.BALANCED
    party: str | None = None
    """The name of the saved party that has taken its place."""
    wins: int | None = None
    """The percentage of games that it is meant to win, against which the lab gives its verdict."""
    strength: Strength = Strength.NORMAL
    """The computer's, with whichever of its creatures it plays."""
