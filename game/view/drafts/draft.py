"""What has been picked so far, and all that follows from it."""

from typing import NamedTuple

from game.match.match import Choice
from game.rules.driving.helm import Resource
from game.rules.space.grid import Box, Point, Square
from game.view.lanes import LaneOffer
from game.words.text import Tone


class Picks(NamedTuple):
    """Each way of pointing reads those that it needs, and puts right any that are not on offer."""

    offer: str = ""
    step: int = 0
    turn: int = 0
    pay: Resource | None = None
    point: Point | None = None
    targets: tuple[str, ...] = ()
    line: int = 0
    power: str = ""
    level: int | None = None
    readied: int = 0
    feet: int | None = None


class Option(NamedTuple):
    label: str
    picks: Picks
    """All of them, once this is taken."""
    is_on: bool = False
    icon: str = ""
    detail: str = ""
    unit: str = ""
    is_dim: bool = False
    """It would be refused. It can still be taken, to learn why."""
    slots: tuple[int, int] | None = None


class OptionRow(NamedTuple):
    title: str
    options: tuple[Option, ...]
    is_minor: bool = False
    """It has a usual answer, and so needs little room."""


class Region(NamedTuple):
    tone: Tone
    squares: tuple[Square, ...]


class Ghost(NamedTuple):
    unit: str
    box: Box
    degrees: int = 0


class Draft(NamedTuple):
    picks: Picks
    hint: str = ""
    """For as long as there is no choice."""
    choice: Choice = ()
    rows: tuple[OptionRow, ...] = ()
    lane: LaneOffer | None = None
    """With a lane, the pick `step` is one of its stops."""
    onward: LaneOffer | None = None
    takes_point: bool = False
    """Whether the pick `point` may be anywhere on the board."""
    is_aimed: bool = False
    """Whether that point is worth moving a square at a time."""
    regions: tuple[Region, ...] = ()
    ghost: Ghost | None = None
    path: tuple[Point, ...] = ()
    sign: str = ""
    """For the end of the path."""
    feet: int = 0
    """How far off the aim is."""
    heading: tuple[str, str] | None = None
    """What is being used, and what it does."""

    @property
    def is_an_area(self) -> bool:
        return any(region.tone is Tone.DIRE for region in self.regions)
