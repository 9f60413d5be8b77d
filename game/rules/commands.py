"""What a player can ask for. Each is made by the creature whose turn it is; units go by exact name."""

from game.rules.grid import Square
from game.rules.helm import Resource
from game.rules.players import Player, Style
from game.rules.stats import Condition, DamageType
from game.rules.values import frozen


@frozen
class Drive:
    feet: int
    pay: Resource | None = None
    """Pays for the next new segment, ahead of the usual order."""


@frozen
class Ram:
    feet: int
    pay: Resource | None = None


@frozen
class Segment:
    resource: Resource | None = None


@frozen
class Steer:
    """The move `turn`. Positive degrees are to the right."""

    degrees: int


@frozen
class Walk:
    to: Square


@frozen
class Stand:
    pass


@frozen
class Dash:
    pass


@frozen
class Disengage:
    pass


@frozen
class Dodge:
    pass


@frozen
class Attack:
    target: str
    weapon: str | None = None
    """Left out: the first of the creature's attacks that reaches."""


@frozen
class Fire:
    """The station's weapon at a unit."""

    target: str


@frozen
class FireAt:
    """The station's weapon at a grid corner: an area's centre, or a Grapple Rig's anchor."""

    corner: Square


@frozen
class Load:
    pass


@frozen
class Take:
    place: str
    """A station's id or kind, `passenger` or `clinging`."""


@frozen
class Embark:
    """The move `board`."""

    machine: str


@frozen
class Leave:
    to: Square | None = None


@frozen
class Pull:
    pass


@frozen
class Release:
    pass


@frozen
class BreakLoose:
    pass


@frozen
class Drag:
    target: str


@frozen
class Pry:
    """The Salvage Arm opens the door nearest to a grid corner."""

    corner: Square


@frozen
class UseDoor:
    """The moves `open` and `close`, on the door nearest to a grid corner."""

    corner: Square
    close: bool = False


@frozen
class Right:
    """Help to right a machine on foot, or right it with the Salvage Arm."""

    machine: str


@frozen
class ClearWreck:
    machine: str | None = None
    """Left out: the one that the creature is aboard or beside."""


@frozen
class Fix:
    malfunction: Condition
    machine: str | None = None


@frozen
class Refuel:
    machine: str | None = None


@frozen
class End:
    pass


@frozen
class GmDamage:
    target: str
    amount: int
    damage_type: DamageType = DamageType.BLUDGEONING


@frozen
class GmHandling:
    vehicle: str
    dc: int


@frozen
class GmCondition:
    target: str
    condition: Condition
    on: bool = True


@frozen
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
