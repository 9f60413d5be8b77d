"""What a player can ask for. Each is made by the creature whose turn it is; units go by exact name."""

from enum import StrEnum

from game.rules.driving.helm import Resource
from game.rules.powers.vocabulary import Effect, Hazard, Means, Readied, Rest
from game.rules.rolls.dice import Dice, Edge, Favour, RollKey
from game.rules.space.grid import Box, Facing, Point, Square
from game.rules.space.templates import Template
from game.rules.space.terrain import Terrain
from game.rules.turns.sides import Goal
from game.rules.units.designs import Design
from game.rules.units.players import Player, Strength, Style
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Ability, Condition, DamageType, Skill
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
class UsePower:
    """The move `use`. An area that is given a target is aimed at it."""

    power: str
    """Its id."""
    targets: tuple[str, ...] = ()
    corner: Square | None = None
    """Where an area starts, or the square of a teleport."""
    towards: Square | None = None
    level: int | None = None
    """Left out: the lowest slot that will do."""


@frozen
class Ready:
    readied: Readied


def held_move(readied: Readied) -> Attack | Fire | UsePower:
    if readied.means is Means.POWER:
        return UsePower(readied.name or "", (readied.target,), level=readied.level)
    return Fire(readied.target) if readied.means is Means.FIRE else Attack(readied.target, readied.name)


@frozen
class Shove:
    target: str
    prone: bool = False


@frozen
class Grapple:
    target: str


@frozen
class Escape:
    pass


@frozen
class Help:
    target: str


@frozen
class Stabilise:
    target: str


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
    skipped: bool = False
    """The game ended it, since the creature had nothing to do."""


@frozen
class SaveCall:
    ability: Ability
    dc: int
    halves: bool = True
    """Whether a success takes half, and not none."""


@frozen
class GmDamage:
    """One hit on a unit, or on each in an area, with all that follows from it."""

    target: str | Template
    amount: Dice
    damage_type: DamageType = DamageType.BLUDGEONING
    save: SaveCall | None = None
    spared: tuple[str, ...] = ()


@frozen
class GmHeal:
    target: str | Template
    amount: Dice
    spared: tuple[str, ...] = ()


@frozen
class GmTemp:
    creature: str
    temp_hp: int


@frozen
class GmEffect:
    """Put an effect on a unit: a power's, or a mere name. The other fields add to it."""

    target: str
    effect: Effect
    rounds: int | None = None
    ac: int = 0
    favours: tuple[Favour, ...] = ()


@frozen
class GmEndEffect:
    target: str
    effect: str
    """Its id."""


@frozen
class GmRest:
    rest: Rest
    creature: str | None = None
    """Left out: everyone."""


@frozen
class GmCheck:
    target: str
    ability: Ability
    dc: int
    is_save: bool = False
    skill: Skill | None = None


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


@frozen
class GmStrength:
    """How well the computer plays for a side."""

    side: str
    strength: Strength = Strength.NORMAL


@frozen
class GmDice:
    """Whether a side rolls real dice."""

    side: str | None
    real: bool = True


@frozen
class GmMove:
    """Put a unit on a square, or turn a machine, or both."""

    target: str
    to: Square | None = None
    facing: Facing | None = None


@frozen
class GmSeat:
    creature: str
    machine: str
    place: str | None = None
    """Left out: where boarding would put it."""


@frozen
class GmHitPoints:
    target: str
    hp: int


@frozen
class GmWreckPoints:
    machine: str
    points: int


@frozen
class GmSide:
    target: str
    side: str | None


@frozen
class GmInitiative:
    creature: str
    score: int


@frozen
class GmTurn:
    """End the present turn, and give a creature a whole one now."""

    creature: str


@frozen
class GmAdd:
    """A new unit, either on a square or aboard a machine."""

    name: str
    source: str
    """The id by which the catalogue knew `numbers`."""
    numbers: Design | StatBlock
    side: str | None = None
    to: Square | None = None
    facing: Facing = Facing.E
    machine: str | None = None
    place: str | None = None
    initiative: int | None = None


@frozen
class GmRemove:
    target: str
    with_riders: bool = False
    """Otherwise they are left standing."""


@frozen
class GmFavour:
    """For the unit's next roll of that name. One with no edge and no bonus withdraws the last."""

    target: str
    favour: Favour


@frozen
class GmHide:
    target: str
    hidden: bool = True


@frozen
class GmPaint:
    terrain: Terrain
    areas: tuple[Box, ...]


class Masonry(StrEnum):
    WALL = "wall"
    DOOR = "door"
    OPEN = "open"
    BREAK = "break"


@frozen
class GmBuild:
    """Put up a thin wall, a closed door or an open one, or break whichever of them lies along a line."""

    masonry: Masonry
    start: Point
    to: Point


@frozen
class GmHazard:
    hazard: Hazard
    areas: tuple[Box, ...]
    rounds: int | None = None
    """Left out: until it is cleared."""
    hidden: bool = False


@frozen
class GmClear:
    """Take every hazard off some squares."""

    areas: tuple[Box, ...]


class TriggerOrder(StrEnum):
    FIRE = "fire"
    DELAY = "delay"
    CANCEL = "cancel"


@frozen
class GmTrigger:
    trigger: str
    order: TriggerOrder
    rounds: int = 1
    """Of a delay."""


@frozen
class GmEndless:
    """Have the board run on into generated road."""

    edge: Facing
    seed: int = 1
    hazards: tuple[Hazard, ...] = ()


@frozen
class GmEnd:
    winner: str | None = None
    """None is a draw."""


@frozen
class GmGoal:
    side: str
    goal: Goal


@frozen
class GmRoundLimit:
    rounds: int | None


@frozen
class GmPlayOn:
    """Set aside the result, and the goals or the round limit that gave it."""


@frozen
class GmReroll:
    key: RollKey


@frozen
class GmAdjust:
    """Give a roll that has been made an edge or a bonus."""

    key: RollKey
    edge: Edge | None = None
    bonus: int = 0


@frozen
class GmPick:
    """Choose the station that Damaged Weapon has just struck."""

    vehicle: str
    station: str


Amendment = GmReroll | GmAdjust | GmPick
"""These play the last move again with one thing changed. Its other dice stay as they fell."""

GmCommand = (
    GmDamage
    | GmHeal
    | GmTemp
    | GmEffect
    | GmEndEffect
    | GmRest
    | GmCheck
    | GmHandling
    | GmCondition
    | GmPlayer
    | GmStrength
    | GmDice
    | GmMove
    | GmSeat
    | GmHitPoints
    | GmWreckPoints
    | GmSide
    | GmInitiative
    | GmTurn
    | GmAdd
    | GmRemove
    | GmFavour
    | GmHide
    | GmPaint
    | GmBuild
    | GmHazard
    | GmClear
    | GmTrigger
    | GmEndless
    | GmEnd
    | GmGoal
    | GmRoundLimit
    | GmPlayOn
    | Amendment
)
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
    | UsePower
    | Ready
    | Shove
    | Grapple
    | Escape
    | Help
    | Stabilise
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
