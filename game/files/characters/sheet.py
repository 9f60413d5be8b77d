"""What a reader finds in an export, in terms that are the same for every program."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from game.files.bestiary.prose import ROUNDS
from game.files.characters.classes import Class
from game.files.content.powers import Keys
from game.files.schema.spelling import as_id
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Abilities, Ability, Condition, DamageType, Proficiency

Terms = list[tuple[str, int]]
"""The parts of a sum, each with its name."""

TOOL_IDS = {
    "vehicles-land": Proficiency.LAND_VEHICLES,
    "land-vehicles": Proficiency.LAND_VEHICLES,
    "land": Proficiency.LAND_VEHICLES,
    "smiths-tools": Proficiency.SMITHS_TOOLS,
    "smith": Proficiency.SMITHS_TOOLS,
    "tinkers-tools": Proficiency.TINKERS_TOOLS,
    "tinker": Proficiency.TINKERS_TOOLS,
}

_HEADING = re.compile(r"^(?:fighting style|ki|eldritch invocations?|invocations?)\s*:\s*", re.I)


def bare_id(name: str) -> str:
    """`Fighting Style: Archery (Ranger)` is `archery`."""
    return as_id(_HEADING.sub("", name).partition("(")[0].replace("/", " "))


@dataclass(slots=True)
class Arm:
    """A weapon, before its wielder's ability and proficiency are added."""

    name: str
    damage: Dice
    type: DamageType | None
    is_ranged: bool = False
    reach: int = 5
    range: tuple[int, int] | None = None
    is_finesse: bool = False
    is_for_monks: bool = False
    is_proficient: bool = True
    is_equipped: bool = False
    is_magical: bool = False
    abilities: list[Ability] = field(default_factory=list)
    """Those that it may use. With none, the usual ones."""
    adds_modifier: bool = True
    """To its damage."""
    to_hit: int = 0
    whole_bonus: int | None = None
    """In place of all that would be added up."""
    plus: list[tuple[Dice, DamageType | None]] = field(default_factory=list)


@dataclass(slots=True)
class Results:
    """What an export says that a spell or a feature does, at its own level."""

    range: int = 0
    area: Keys = field(default_factory=dict)
    targets: int = 1
    attack: str | None = None
    bonus: int | None = None
    save: Ability | None = None
    dc: int = 0
    halves: bool | None = None
    """None if only its text can tell."""
    damage: list[tuple[Dice, DamageType]] = field(default_factory=list)
    heal: Dice | None = None
    temp_hp: Dice | None = None
    adds_modifier: bool = False
    higher: Dice | None = None
    higher_targets: int = 0
    grows: bool = False
    """It is a cantrip whose dice grow with its caster's level."""
    conditions: list[Condition] = field(default_factory=list)
    rounds: int = 0
    """0 if it is over at once."""


@dataclass(slots=True)
class Talent:
    """A spell or a feature."""

    name: str
    text: str = ""
    cost: str | None = None
    """As a power's. None if it is always on, or takes longer than a turn."""
    level: int | None = None
    cast_at: int = 0
    """The level that it is always cast at, if that is above its own."""
    concentration: bool = False
    limit: Keys = field(default_factory=dict)
    """Any of `uses`, `rest`, `recharge` and `at_will`."""
    ability: Ability | None = None
    is_prepared: bool | None = None
    """None if it need not be."""
    is_counted: bool = False
    """The sheet's numbers have it in them."""
    results: Results = field(default_factory=Results)

    @property
    def id(self) -> str:
        return bare_id(self.name)


@dataclass
class Sheet:
    name: str
    abilities: Abilities
    level: int
    proficiency_bonus: int
    classes: list[Class]
    ac: Terms = field(default_factory=list)
    hp: Terms = field(default_factory=list)
    keys: Keys = field(default_factory=dict)
    """Those of a stat block that need no more work."""
    arms: list[Arm] = field(default_factory=list)
    talents: list[Talent] = field(default_factory=list)
    slots: list[int] = field(default_factory=list)
    pact_slots: list[int] = field(default_factory=list)
    spell_ability: Ability | None = None
    spell_dc_bonus: int = 0
    spell_attack_bonus: int = 0
    martial_arts: int = 0
    """The sides of its die."""
    notes: list[str] = field(default_factory=list)

    def modifier(self, ability: Ability) -> int:
        return self.abilities.modifier(ability)

    def term(self, ability: Ability, most: int | None = None) -> tuple[str, int]:
        return ability.upper(), self.modifier(ability) if most is None else min(most, self.modifier(ability))

    def level_in(self, class_id: str) -> int:
        return sum(each.level for each in self.classes if each.id == class_id)

    @cached_property
    def features(self) -> frozenset[str]:
        """Their ids. It is not to be asked before the talents are in."""
        return frozenset(each.id for each in self.talents if each.level is None)


def total(terms: Terms) -> int:
    return sum(amount for _, amount in terms)


def area_keys(shape: str, feet: int, width: int = 0) -> Keys:
    """As near as the four shapes come."""
    near = {
        "cylinder": "sphere",
        "radius": "sphere",
        "emanation": "sphere",
        "circle": "sphere",
        "square": "cube",
    }
    shape, feet = near.get(shape, shape), 5 * round(feet / 5)
    if feet <= 0 or shape not in ("sphere", "cube", "cone", "line"):
        return {}
    return {"shape": shape, "area": feet} | ({"width": width} if shape == "line" and width > 5 else {})


def rounds_of(count: int, unit: str) -> int:
    each = 1 if unit == "turn" else ROUNDS.get(unit, 0)
    return min(max(1, count) * each, ROUNDS["day"])


def speed_keys(sheet: Sheet, speeds: dict[str, int]) -> Keys:
    """By gait. Those that the game does not play go into the sheet's notes."""
    if others := [f"{gait} {speeds[gait]} ft" for gait in ("climb", "burrow") if speeds[gait]]:
        sheet.notes.append(f"Speeds: {', '.join(others)}")
    return {"speed": max(0, speeds["walk"]), "fly": speeds["fly"], "swim": speeds["swim"]}


def tools_among(ids: Iterable[str]) -> list[Proficiency]:
    return sorted({TOOL_IDS[id] for id in ids if id in TOOL_IDS})
