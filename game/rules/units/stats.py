"""The numbers that creatures and machines are described by."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from game.rules.rolls.dice import Dice
from game.rules.space.grid import Size
from game.rules.values import Deriving, derived, frozen, kept_hash


class Ability(StrEnum):
    STR = "str"
    DEX = "dex"
    CON = "con"
    INT = "int"
    WIS = "wis"
    CHA = "cha"


@dataclass(frozen=True, slots=True)
class Abilities:
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, _SCORES[ability])
        return score

    def modifier(self, ability: Ability) -> int:
        return (self.score(ability) - 10) // 2


_SCORES = dict(zip(Ability, Abilities.__slots__, strict=True))


class DamageType(StrEnum):
    ACID = "acid"
    BLUDGEONING = "bludgeoning"
    COLD = "cold"
    FIRE = "fire"
    FORCE = "force"
    LIGHTNING = "lightning"
    NECROTIC = "necrotic"
    PIERCING = "piercing"
    POISON = "poison"
    PSYCHIC = "psychic"
    RADIANT = "radiant"
    SLASHING = "slashing"
    THUNDER = "thunder"


class Condition(StrEnum):
    WOBBLING = "wobbling"
    OVERTURNED = "overturned"
    BROKEN_DOWN = "broken-down"
    DESTROYED = "destroyed"
    OVERHEATED = "overheated"
    ENGINE_TROUBLE = "engine-trouble"
    STEERING_LOCKED = "steering-locked"
    DAMAGED_WEAPON = "damaged-weapon"
    BLOWN_CONSOLE = "blown-console"
    RUPTURED_ARMOR = "ruptured-armor"
    DOWN = "down"
    PRONE = "prone"
    BLINDED = "blinded"
    DODGING = "dodging"
    CHARMED = "charmed"
    DEAFENED = "deafened"
    EXHAUSTION = "exhaustion"
    FRIGHTENED = "frightened"
    GRAPPLED = "grappled"
    INCAPACITATED = "incapacitated"
    INVISIBLE = "invisible"
    PARALYZED = "paralyzed"
    PETRIFIED = "petrified"
    POISONED = "poisoned"
    RESTRAINED = "restrained"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"


DEFENCELESS = frozenset({Condition.PARALYZED, Condition.PETRIFIED, Condition.STUNNED, Condition.UNCONSCIOUS})
"""These take a creature's turns, fail its STR and DEX saves, and give its attackers advantage."""

LIMP = frozenset({Condition.PARALYZED, Condition.UNCONSCIOUS})
"""These make any hit from within 5 ft critical."""

SHAKEN = frozenset({Condition.FRIGHTENED, Condition.POISONED})
"""These give disadvantage on attacks and ability checks."""

HELD = frozenset({Condition.GRAPPLED, Condition.RESTRAINED})
"""These take a creature's speed."""

CREATURES_ONLY = HELD | {Condition.PRONE, Condition.INCAPACITATED, Condition.INVISIBLE}

AILMENTS = (
    DEFENCELESS
    | SHAKEN
    | CREATURES_ONLY
    | {Condition.BLINDED, Condition.CHARMED, Condition.DEAFENED, Condition.EXHAUSTION}
)
"""The conditions that a scenario or the game master may put on a creature."""


class Cover(IntEnum):
    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2
    TOTAL = 3

    @property
    def bonus(self) -> int:
        """To AC and to DEX saves. Only the game master's word reaches what has total cover."""
        return (0, 2, 5, 5)[self]


class Proficiency(StrEnum):
    LAND_VEHICLES = "land-vehicles"
    SMITHS_TOOLS = "smiths-tools"
    TINKERS_TOOLS = "tinkers-tools"
    MACHINIST = "machinist"


TOOLS = frozenset({Proficiency.SMITHS_TOOLS, Proficiency.TINKERS_TOOLS})


@dataclass(frozen=True, slots=True)
class Defences:
    immunities: frozenset[DamageType] = frozenset()
    resistances: frozenset[DamageType] = frozenset()
    vulnerabilities: frozenset[DamageType] = frozenset()
    condition_immunities: frozenset[Condition] = frozenset()

    def petrified(self) -> "Defences":
        """Stone resists all damage, and is proof against poison."""
        return Defences(
            self.immunities | {DamageType.POISON},
            frozenset(DamageType),
            self.vulnerabilities,
            self.condition_immunities | {Condition.POISONED},
        )


class Shape(StrEnum):
    """Of any area, a weapon's or a spell's. The rulebooks call a weapon's a burst or a square."""

    SPHERE = "sphere"
    CUBE = "cube"
    CONE = "cone"
    LINE = "line"

    @property
    def is_aimed(self) -> bool:
        return self in (Shape.CONE, Shape.LINE)


@frozen
class Area:
    shape: Shape
    feet: int
    """A sphere's radius, a cube's side, or the length of a cone or of a line 5 ft wide."""


@frozen
class Weapon(Deriving):
    """A creature's attack or a station's weapon."""

    name: str
    damage: Dice = Dice(0, 1)
    damage_type: DamageType = DamageType.BLUDGEONING
    bonus: int = 0
    adds_proficiency: bool = False
    """Whether the firer's proficiency bonus goes on the attack roll or the area's DC."""
    reach: int = 0
    range: tuple[int, int] | None = None
    area: Area | None = None
    area_dc: int = 0
    """Whatever is in the area makes a DEX save against this for half."""
    tethers: bool = False
    """A hit deals no damage but ties the target to the rig, on a line as long as the range."""
    needs_loading: bool = False
    ammunition: int | None = None
    overheats: bool = False
    resilient: bool = False
    """Damaged Weapon passes it over."""
    awkward_within: int = 0
    doubles_against_objects: bool = False
    destroys_creatures: bool = False
    provisional: tuple[str, ...] = ()
    """Which of its numbers are ours and not the rulebook's, such as "range"."""

    @derived
    def longest(self) -> int:
        return max(self.reach, self.range[1] if self.range else 0)


@frozen
class StatBlock(Deriving):
    """What a creature is, apart from where it stands and how it fares."""

    ac: int
    hp: int
    size: Size = Size.MEDIUM
    speed: int = 30
    abilities: Abilities = Abilities()
    proficiency_bonus: int = 2
    proficiencies: frozenset[Proficiency] = frozenset()
    saves: frozenset[Ability] = frozenset()
    carries: frozenset[Proficiency] = frozenset()
    attacks: tuple[Weapon, ...] = ()
    attacks_per_action: int = 1
    defences: Defences = Defences()
    portrait: str | None = None
    """The name of a bundled drawing, or the key of the user's own picture."""
    left_out: tuple[str, ...] = ()
    """What an imported creature has that the game does not play, for the game master to rule on."""

    __hash__ = kept_hash

    @derived
    def drives_rigs(self) -> bool:
        return Proficiency.LAND_VEHICLES in self.proficiencies

    @derived
    def shoots(self) -> bool:
        return any(weapon.range for weapon in self.attacks)

    @derived
    def reach(self) -> int:
        """The farthest that it can strike in melee."""
        return max((weapon.reach for weapon in self.attacks), default=0)
