"""The numbers that creatures and machines are described by."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from game.rules.values import frozen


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


class Skill(StrEnum):
    ACROBATICS = "acrobatics"
    ANIMAL_HANDLING = "animal-handling"
    ARCANA = "arcana"
    ATHLETICS = "athletics"
    DECEPTION = "deception"
    HISTORY = "history"
    INSIGHT = "insight"
    INTIMIDATION = "intimidation"
    INVESTIGATION = "investigation"
    MEDICINE = "medicine"
    NATURE = "nature"
    PERCEPTION = "perception"
    PERFORMANCE = "performance"
    PERSUASION = "persuasion"
    RELIGION = "religion"
    SLEIGHT_OF_HAND = "sleight-of-hand"
    STEALTH = "stealth"
    SURVIVAL = "survival"

    @property
    def ability(self) -> Ability:
        return next(ability for ability, skills in _SKILLS.items() if self in skills)


_SKILLS = {
    Ability.STR: (Skill.ATHLETICS,),
    Ability.DEX: (Skill.ACROBATICS, Skill.SLEIGHT_OF_HAND, Skill.STEALTH),
    Ability.INT: (Skill.ARCANA, Skill.HISTORY, Skill.INVESTIGATION, Skill.NATURE, Skill.RELIGION),
    Ability.WIS: (Skill.ANIMAL_HANDLING, Skill.INSIGHT, Skill.MEDICINE, Skill.PERCEPTION, Skill.SURVIVAL),
    Ability.CHA: (Skill.DECEPTION, Skill.INTIMIDATION, Skill.PERFORMANCE, Skill.PERSUASION),
}


class CreatureType(StrEnum):
    ABERRATION = "aberration"
    BEAST = "beast"
    CELESTIAL = "celestial"
    CONSTRUCT = "construct"
    DRAGON = "dragon"
    ELEMENTAL = "elemental"
    FEY = "fey"
    FIEND = "fiend"
    GIANT = "giant"
    HUMANOID = "humanoid"
    MONSTROSITY = "monstrosity"
    OOZE = "ooze"
    PLANT = "plant"
    UNDEAD = "undead"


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
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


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
    nonmagical_immunities: frozenset[DamageType] = frozenset()
    nonmagical_resistances: frozenset[DamageType] = frozenset()

    def against_nonmagical(self) -> "Defences":
        """As they hold against a weapon that is not magical."""
        if not (self.nonmagical_immunities or self.nonmagical_resistances):
            return self
        immunities = self.immunities | self.nonmagical_immunities
        return replace(
            self, immunities=immunities, resistances=self.resistances | self.nonmagical_resistances
        )

    def petrified(self) -> "Defences":
        """Stone resists all damage, and is proof against poison."""
        return replace(
            self,
            immunities=self.immunities | {DamageType.POISON},
            resistances=frozenset(DamageType),
            condition_immunities=self.condition_immunities | {Condition.POISONED},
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
    """A sphere's radius, a cube's side, or the length of a cone or of a line."""
    width: int = 5
    """Of a line."""
