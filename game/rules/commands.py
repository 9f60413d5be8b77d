"""What a player can ask for. Each is made by the creature whose turn it is; units go by exact name."""

from dataclasses import dataclass

from game.rules.grid import Square
from game.rules.helm import Resource
from game.rules.players import Player, Style
from game.rules.stats import Condition, DamageType


@dataclass(frozen=True, slots=True)
class Drive:
    feet: int
    pay: Resource | None = None
    """Pays for the next new segment, ahead of the usual order."""


@dataclass(frozen=True, slots=True)
class Ram:
    feet: int
    pay: Resource | None = None


@dataclass(frozen=True, slots=True)
class Segment:
    resource: Resource | None = None


@dataclass(frozen=True, slots=True)
class Steer:
    """The move `turn`. Positive degrees are to the right."""

    degrees: int


@dataclass(frozen=True, slots=True)
class Walk:
    to: Square


@dataclass(frozen=True, slots=True)
class Stand:
    pass


@dataclass(frozen=True, slots=True)
class Dash:
    pass


@dataclass(frozen=True, slots=True)
class Disengage:
    pass


@dataclass(frozen=True, slots=True)
class Dodge:
    pass


@dataclass(frozen=True, slots=True)
class Attack:
    target: str
    weapon: str | None = None
    """Left out: the first of the creature's attacks that reaches."""


@dataclass(frozen=True, slots=True)
class Fire:
    """The station's weapon at a unit."""

    target: str


@dataclass(frozen=True, slots=True)
class FireAt:
    """The station's weapon at a grid corner: an area's centre, or a Grapple Rig's anchor."""

    corner: Square


@dataclass(frozen=True, slots=True)
class Load:
    pass


@dataclass(frozen=True, slots=True)
class Take:
    place: str
    """A station's id or kind, `passenger` or `clinging`."""


@dataclass(frozen=True, slots=True)
class Embark:
    """The move `board`."""

    machine: str


@dataclass(frozen=True, slots=True)
class Leave:
    to: Square | None = None


@dataclass(frozen=True, slots=True)
class Pull:
    pass


@dataclass(frozen=True, slots=True)
class Release:
    pass


@dataclass(frozen=True, slots=True)
class BreakLoose:
    pass


@dataclass(frozen=True, slots=True)
class Drag:
    target: str


@dataclass(frozen=True, slots=True)
class Pry:
    """The Salvage Arm opens the door nearest to a grid corner."""

    corner: Square


@dataclass(frozen=True, slots=True)
class UseDoor:
    """The moves `open` and `close`, on the door nearest to a grid corner."""

    corner: Square
    close: bool = False


@dataclass(frozen=True, slots=True)
class Right:
    """Help to right a machine on foot, or right it with the Salvage Arm."""

    machine: str


@dataclass(frozen=True, slots=True)
class ClearWreck:
    machine: str | None = None
    """Left out: the one that the creature is aboard or beside."""


@dataclass(frozen=True, slots=True)
class Fix:
    malfunction: Condition
    machine: str | None = None


@dataclass(frozen=True, slots=True)
class Refuel:
    machine: str | None = None


@dataclass(frozen=True, slots=True)
class End:
    pass


@dataclass(frozen=True, slots=True)
class GmDamage:
    target: str
    amount: int
    damage_type: DamageType = DamageType.BLUDGEONING


@dataclass(frozen=True, slots=True)
class GmHandling:
    vehicle: str
    dc: int


@dataclass(frozen=True, slots=True)
class GmCondition:
    target: str
    condition: Condition
    on: bool = True


@dataclass(frozen=True, slots=True)
class GmPlayer:
    """Hand a side, or else the creature of that name, to a person or to the computer."""

    who: str
    player: Player
    style: Style = Style.BALANCED


GmCommand = GmDamage | GmHandling | GmCondition | GmPlayer
Command = (
    Drive
    | Ram
    | Segment
    | Steer
    | Walk
    | Stand
    | Dash
    | Disengage
    | Dodge
    | Attack
    | Fire
    | FireAt
    | Load
    | Take
    | Embark
    | Leave
    | Pull
    | Release
    | BreakLoose
    | Drag
    | Pry
    | UseDoor
    | Right
    | ClearWreck
    | Fix
    | Refuel
    | End
    | GmCommand
)
