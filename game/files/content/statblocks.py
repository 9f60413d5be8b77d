"""A creature's numbers as a file gives them: in a scenario, in a content file or in a file of their own."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from game import limits
from game.files import formats
from game.files.errors import FileError, within
from game.files.images import likenesses
from game.files.schema.entry import Entry
from game.files.schema.fields import (
    AbilityField,
    Amount,
    Bonus,
    ConditionField,
    Count,
    DamageTypeField,
    DiceField,
    Feet,
    Flag,
    Name,
    Note,
    ProficiencyField,
    RangeField,
    Reference,
    Score,
    Several,
    SizeField,
    Some,
    Speed,
    one_of,
)
from game.files.schema.spelling import as_id, folded
from game.files.storage.disk import read_toml
from game.rules.space.grid import SQUARE_FEET, Size
from game.rules.units.stats import (
    TOOLS,
    Abilities,
    Ability,
    DamageType,
    Defences,
    Proficiency,
    StatBlock,
    Weapon,
)

ToolsField = Annotated[Proficiency, one_of("tool set", {tools.value: tools for tools in sorted(TOOLS)})]


class AttackEntry(Entry):
    name: Name
    damage: DiceField
    type: DamageTypeField = DamageType.BLUDGEONING
    bonus: Bonus = 0
    adds_proficiency: Flag = False
    reach: Feet = 0
    range: RangeField | None = None
    awkward_within: Feet = 0
    doubles_against_objects: Flag = False
    destroys_creatures: Flag = False

    def weapon(self) -> Weapon:
        return Weapon(
            self.name,
            self.damage,
            self.type,
            self.bonus,
            self.adds_proficiency,
            reach=self.reach or (0 if self.range else SQUARE_FEET),
            range=self.range,
            awkward_within=self.awkward_within,
            doubles_against_objects=self.doubles_against_objects,
            destroys_creatures=self.destroys_creatures,
        )


class BodyEntry(Entry):
    """The keys that creatures and machines have in common."""

    strength: Score = Field(10, alias="str")
    dexterity: Score = Field(10, alias="dex")
    constitution: Score = Field(10, alias="con")
    intelligence: Score = Field(10, alias="int")
    wisdom: Score = Field(10, alias="wis")
    charisma: Score = Field(10, alias="cha")
    immunities: Several[DamageTypeField] = Field(default_factory=list)
    resistances: Several[DamageTypeField] = Field(default_factory=list)
    vulnerabilities: Several[DamageTypeField] = Field(default_factory=list)
    condition_immunities: Several[ConditionField] = Field(default_factory=list)

    def abilities(self) -> Abilities:
        return Abilities(
            self.strength, self.dexterity, self.constitution, self.intelligence, self.wisdom, self.charisma
        )

    def defences(self) -> Defences:
        return Defences(
            frozenset(self.immunities),
            frozenset(self.resistances),
            frozenset(self.vulnerabilities),
            frozenset(self.condition_immunities),
        )


class StatsEntry(BodyEntry):
    name: Name | None = None
    ac: Count | None = None
    hp: Amount | None = None
    size: SizeField = Size.MEDIUM
    speed: Speed = 30
    proficiency_bonus: Count = 2
    proficiencies: Several[ProficiencyField] = Field(default_factory=list)
    saves: Several[AbilityField] = Field(default_factory=list)
    carries: Several[ToolsField] = Field(default_factory=list)
    attacks: Several[AttackEntry] = Field(default_factory=list)
    attacks_per_action: Some = 1
    portrait: Reference | None = None
    left_out: Annotated[list[Note], Field(max_length=limits.LIST_LENGTH)] = Field(default_factory=list)

    @classmethod
    def of(cls, name: str, stats: StatBlock) -> Self:
        """The entry that reads back as these numbers."""
        return cls.read(
            {
                "name": name,
                **{key: getattr(stats, key) for key in _AS_THEY_ARE},
                **dict(zip(Ability, astuple(stats.abilities), strict=True)),
                **{key: sorted(getattr(stats, key)) for key in ("proficiencies", "saves", "carries")},
                **{key: sorted(getattr(stats.defences, key)) for key in Defences.__slots__},
                "attacks": [_attack_keys(weapon) for weapon in stats.attacks],
                "left_out": list(stats.left_out),
            }
        )

    def numbers(self) -> dict[str, Any]:
        """Its keys for a TOML writer, without its name or any that go without saying."""
        table = self.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"name"})
        for attack in table.get("attacks", ()):
            if attack.get("reach") == SQUARE_FEET and "range" not in attack:
                del attack["reach"]
        return table

    def over(self, base: "StatsEntry") -> "StatsEntry":
        """Another entry, with whichever numbers this one gives in place of its own."""
        given = self.model_fields_set & StatsEntry.model_fields.keys()
        return base.model_copy(update={key: getattr(self, key) for key in given})

    def found_from(self, file: Path) -> Self:
        """With the key of the portrait that it names, if that is a picture beside the file."""
        if not (self.portrait and likenesses.is_file(self.portrait)):
            return self
        return self.model_copy(update={"portrait": likenesses.find_likeness(self.portrait, file)})

    def stat_block(self) -> StatBlock:
        if self.ac is None or self.hp is None:
            raise FileError(f'the key "{"ac" if self.ac is None else "hp"}" is missing')
        if not self.hp:
            raise FileError("must be at least 1", "hp")
        if len({folded(attack.name) for attack in self.attacks}) < len(self.attacks):
            raise FileError("two have the same name, so a move could not tell them apart", "attacks")
        return StatBlock(
            self.ac,
            self.hp,
            self.size,
            self.speed,
            self.abilities(),
            self.proficiency_bonus,
            frozenset(self.proficiencies),
            frozenset(self.saves),
            frozenset(self.carries),
            tuple(attack.weapon() for attack in self.attacks),
            self.attacks_per_action,
            self.defences(),
            self._portrait(),
            tuple(self.left_out),
        )

    def _portrait(self) -> str | None:
        if self.portrait and likenesses.is_file(self.portrait):
            return self.portrait
        return as_id(self.portrait or "")[: limits.NAME_LENGTH] or None


_AS_THEY_ARE = ("ac", "hp", "size", "speed", "proficiency_bonus", "attacks_per_action", "portrait")


def _attack_keys(weapon: Weapon) -> dict[str, object]:
    keys = {key: getattr(weapon, "damage_type" if key == "type" else key) for key in AttackEntry.file_keys()}
    return {key: value for key, value in keys.items() if value}


def read_creature(path: Path) -> StatBlock:
    """A file that holds one creature's keys and nothing else."""
    with within(file=path):
        return StatsEntry.read(read_toml(path, formats.CREATURE)).found_from(path).stat_block()
