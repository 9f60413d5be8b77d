"""A scene: what a seat may know of the board at one instant."""

from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, Self

from game import limits
from game.rules.house_rules import Wobble
from game.rules.powers.vocabulary import Look
from game.rules.space.board import Door, Picture
from game.rules.space.grid import Box, Diagonals, Facing, Point, Size, Square, distance
from game.rules.state import Tether
from game.rules.units.designs import Design, Kind
from game.rules.units.stats import Condition
from game.rules.units.unit import Band, Machine
from game.words.terms import label
from game.words.text import Tone

_STAND_INS = {Kind.VEHICLE: "apc", Kind.SIEGE_WEAPON: "heavy-turret"}
_PLIGHTS = {
    Condition.DESTROYED: "Destroyed",
    Condition.BROKEN_DOWN: "Broken down",
    Condition.OVERTURNED: "Overturned",
}
_WOBBLES = {Wobble.NEXT_TURN: "Wobbling: can’t move", Wobble.ONE_SEGMENT: "Wobbling: a segment less"}
_RIGS = {Size.HUGE: "hauler", Size.GARGANTUAN: "ruiner"}


class Hull(NamedTuple):
    """What a machine's picture is drawn from: its own picture, or else its art, or else the stand-in."""

    picture: str | None
    art: str | None
    stand_in: str
    fittings: tuple[str, ...]

    @classmethod
    def of(cls, design: Design) -> Self:
        stand_in = _STAND_INS.get(design.kind, _RIGS.get(design.size, "skirmisher"))
        fittings = (*(part.id for part in design.components), *([design.mount] if design.mount else []))
        return cls(design.picture, design.art, stand_in, fittings)


class Health(NamedTuple):
    hp: int
    most: int
    temp: int = 0

    def __str__(self) -> str:
        return f"{self.hp}/{self.most}" + (f" +{self.temp}" if self.temp else "")


class Pip(NamedTuple):
    """An effect, or the like, as a mark on a portrait."""

    icon: str
    name: str
    tone: Tone


class Ambush(NamedTuple):
    """The ground on which a creature's readied move would go off."""

    side: str | None
    box: Box
    text: str


@dataclass(frozen=True, slots=True)
class MachineToken:
    name: str
    side: str | None
    box: Box
    is_up: bool
    health: Health | None
    """None if the seat may not know it."""
    conditions: tuple[Condition, ...]
    hull: Hull
    look: str
    facing: Facing
    band: Band
    has_nose: bool
    wreck_points: int
    is_overloaded: bool
    riders: tuple["CreatureToken", ...]
    pips: tuple[Pip, ...] = ()
    is_hidden: bool = False
    """From other sides."""
    wobble: Wobble = Wobble.NEXT_TURN

    aboard = None
    is_unseen = False

    @property
    def plight(self) -> str:
        """What keeps it from moving, or slows it, if anything does."""
        plights = _PLIGHTS | {Condition.WOBBLING: _WOBBLES[self.wobble]}
        return next((text for condition, text in plights.items() if condition in self.conditions), "")


@dataclass(frozen=True, slots=True)
class CreatureToken:
    name: str
    side: str | None
    box: Box
    """A rider has its machine's."""
    is_up: bool
    health: Health | None
    conditions: tuple[Condition, ...]
    portrait: str | None
    aboard: str | None
    place: str
    """Its place aboard, in words."""
    initiative: int | None
    is_the_computers: bool
    pips: tuple[Pip, ...] = ()
    tally: tuple[int, int] | None = None
    """The death saves that a dying creature has passed and failed."""
    is_aloft: bool = False
    is_hidden: bool = False
    is_unseen: bool = False
    """It is invisible, and so is not on the board. Its `box` is only where it was last seen."""

    @property
    def fallen_icon(self) -> str:
        """For one that is not up: whether there is still hope."""
        return "stable" if self.tally or Condition.STABLE in self.conditions else "down"

    @property
    def states(self) -> list[str]:
        """All that ails or aids it, in words."""
        if self.tally:
            return [f"Dying: {self.tally[0]} passed, {self.tally[1]} failed"]
        ended = [each for each in (Condition.DEAD, Condition.STABLE) if each in self.conditions]
        if not self.is_up:
            return [label(ended[0] if ended else Condition.DOWN)]
        return [
            *(["Hidden"] if self.is_hidden else []),
            *map(label, self.conditions),
            *(pip.name for pip in self.pips),
        ]


Token = MachineToken | CreatureToken


class Track(NamedTuple):
    """Tyre marks. Those of a skid or of a turn at speed start and end in one square."""

    start: Square
    end: Square
    span: int
    heading: int = 0
    """In degrees, before it turned."""
    degrees: int = 0
    """How far it turned."""
    is_skid: bool = False

    def carried(self, before: Square, after: Square) -> "Track":
        """From a board with one origin to a board with another."""
        dx, dy = before[0] - after[0], before[1] - after[1]
        (x, y), (to_x, to_y) = self.start, self.end
        return self._replace(start=(x + dx, y + dy), end=(to_x + dx, to_y + dy))


class Zone(NamedTuple):
    name: str
    box: Box
    goal_of: str | None


class Countdown(NamedTuple):
    left: str
    text: str


class Lead(NamedTuple):
    """How far a side is from its enemies, and how far it must be as a round ends."""

    side: str
    feet: int
    needed: int

    def __str__(self) -> str:
        return f"Lead · {self.feet} of {self.needed} ft" if self.feet < limits.FEET else "Lead · out of sight"


class Outcome(NamedTuple):
    winner: str | None
    headline: str
    text: str


class Landscape(NamedTuple):
    """What is painted. It is the same for every seat."""

    rows: tuple[str, ...]
    walls: tuple[tuple[Point, ...], ...]
    origin: Square = (0, 0)
    """It changes, and every square's number with it, when an endless road's far end is dropped."""
    picture: Picture | None = None
    has_legs: bool = False

    @property
    def box(self) -> Box:
        return Box(0, 0, len(self.rows[0]), len(self.rows))


class PatchMark(NamedTuple):
    name: str
    look: Look
    areas: tuple[Box, ...]
    detail: str
    is_hidden: bool


@dataclass(frozen=True, eq=False)
class Scene:
    tokens: dict[str, Token]
    """Machines first."""
    actor: CreatureToken | None
    round: int
    round_limit: int | None
    order: tuple[str, ...]
    to_come: tuple[str, ...]
    doors: tuple[Door, ...]
    zones: tuple[Zone, ...]
    tethers: tuple[Tether, ...]
    tracks: tuple[Track, ...]
    """Newest first."""
    countdowns: tuple[Countdown, ...]
    outcome: Outcome | None
    diagonals: Diagonals
    moves: int
    """How many of the game's moves are over. The log and the recap tell no more than these."""
    ambushes: tuple[Ambush, ...]
    terrain: Landscape
    patches: tuple[PatchMark, ...]
    lead: Lead | None

    @property
    def turn(self) -> tuple[int, str | None]:
        """It tells one turn from another."""
        return self.round, self.actor.name if self.actor else None

    def machine(self, name: str) -> MachineToken:
        token = self.tokens[name]
        assert isinstance(token, MachineToken)
        return token

    def creature(self, name: str) -> CreatureToken:
        token = self.tokens[name]
        assert isinstance(token, CreatureToken)
        return token

    def body(self, token: Token) -> Token:
        """What stands on the board for a unit: its machine if it rides, and otherwise itself."""
        return self.tokens[token.aboard] if token.aboard else token

    def token_at(self, square: Square) -> Token | None:
        """The standing hide the downed."""
        here = (token for token in self.standing if token.box.holds(square))
        return max(here, key=lambda token: (isinstance(token, MachineToken), token.is_up), default=None)

    def feet(self, a: Token, b: Token) -> int:
        return distance(a.box, b.box, self.diagonals)

    @cached_property
    def standing(self) -> list[Token]:
        """All but riders and the unseen."""
        return [token for token in self.tokens.values() if not (token.aboard or token.is_unseen)]

    @cached_property
    def gaps(self) -> list[tuple[Token, int]]:
        """Each unit that is up and how many feet it is from whoever acts, the nearest first."""
        actor = self.actor
        if actor is None or actor.is_unseen:
            return []
        gaps = [
            (each, self.feet(actor, each))
            for each in self.tokens.values()
            if each.is_up and not each.is_unseen
        ]
        return sorted(gaps, key=itemgetter(1))

    @property
    def nearest_enemy(self) -> tuple[Token, int] | None:
        """Of whoever acts, with the gap."""
        side = self.actor.side if self.actor else None
        return next((gap for gap in self.gaps if side and gap[0].side not in (None, side)), None)

    @property
    def goal(self) -> tuple[Zone, int] | None:
        """The acting side's zone, or else any side's, and the straight way's feet for one of that side."""
        actor, goals = self.actor, [zone for zone in self.zones if zone.goal_of]
        if actor is None or not goals:
            return None
        zone = next((each for each in goals if each.goal_of == actor.side), goals[0])
        racers = [
            each for each in self.standing if isinstance(each, MachineToken) and each.side == zone.goal_of
        ]
        measured = racers if racers and actor.side != zone.goal_of else [actor]
        return zone, min(distance(each.box, zone.box, self.diagonals) for each in measured)

    @cached_property
    def rival(self) -> tuple[Token, int] | None:
        """The enemy machine nearest to whoever acts, or failing that the nearest enemy, with the gap."""
        if self.actor is None:
            return None
        own, side = self.body(self.actor), self.actor.side
        others = [gap for gap in self.gaps if not gap[0].aboard and gap[0] is not own]
        enemies = [gap for gap in others if gap[0].side not in (None, side)] if side else others
        return min(enemies, key=lambda gap: isinstance(gap[0], CreatureToken), default=None)


def machine_look(machine: Machine) -> str:
    if machine.is_destroyed:
        return "destroyed"
    if machine.is_overturned:
        return "overturned"
    if not machine.hp:
        return "broken"
    return "damaged" if 2 * machine.hp <= machine.max_hp or machine.ruptures else "sound"
