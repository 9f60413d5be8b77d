"""A creature's numbers as a file gives them: in a scenario, in a content file or in a file of their own."""

from dataclasses import astuple
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from game import limits
from game.files import formats
from game.files.content.powers import (
    Book,
    PayloadEntry,
    built,
    find_power,
    keys_of,
    payload_keys,
    stock_book,
    written_power,
)
from game.files.errors import FileError, quoted, within
from game.files.images import likenesses
from game.files.schema.entry import Entry
from game.files.schema.fields import (
    LISTED,
    AbilityField,
    Amount,
    Bonus,
    ConditionField,
    Count,
    CreatureTypeField,
    DamageTypeField,
    DiceField,
    Feet,
    Flag,
    Name,
    ProficiencyField,
    RangeField,
    Reference,
    Score,
    Several,
    SizeField,
    SkillField,
    Some,
    Speed,
    Text,
    one_of,
    whole,
)
from game.files.schema.spelling import as_id, folded, match_name
from game.files.storage.disk import read_toml
from game.rules.powers.vocabulary import Power, Timing
from game.rules.space.grid import SQUARE_FEET, Size
from game.rules.units.stat_block import Routine, StatBlock, Weapon
from game.rules.units.stats import TOOLS, Abilities, Ability, CreatureType, DamageType, Defences, Proficiency

ToolsField = Annotated[Proficiency, one_of("tool set", {tools.value: tools for tools in sorted(TOOLS)})]


Slots = Annotated[list[Count], Field(max_length=limits.SPELL_LEVEL), LISTED]
Choices = Annotated[
    Several[Name], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
"""One attack of a Multiattack: a name, or a list of those that may fill its place."""


def _as_routines(value: object) -> object:
    """With only one mix, the outer brackets may be left out."""
    is_flat = isinstance(value, list) and any(isinstance(each, str) for each in value)
    return [value] if is_flat or isinstance(value, str) else value


def require_dcs(on_hit: list[PayloadEntry]) -> None:
    """A weapon has no spell save DC to fall back on."""
    if any(each.save and not each.dc for each in on_hit):
        raise FileError('the key "dc" is missing, and a save needs it')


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
    magical: Flag = False
    finesse: Flag = True
    on_hit: Annotated[list[PayloadEntry], Field(max_length=limits.ON_HIT), LISTED] = Field(
        default_factory=list
    )

    def weapon(self) -> Weapon:
        with within(f"attacks {quoted(self.name)}", "on_hit"):
            require_dcs(self.on_hit)
            on_hit = tuple(each.payload(as_id(self.name), self.name) for each in self.on_hit)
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
            magical=self.magical,
            finesse=self.finesse,
            on_hit=on_hit,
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
    nonmagical_immunities: Several[DamageTypeField] = Field(default_factory=list)
    nonmagical_resistances: Several[DamageTypeField] = Field(default_factory=list)

    def abilities(self) -> Abilities:
        return Abilities(
            self.strength, self.dexterity, self.constitution, self.intelligence, self.wisdom, self.charisma
        )

    def defences(self) -> Defences:
        return built(Defences, self)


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
    left_out: Annotated[list[Text], Field(max_length=limits.POWERS)] = Field(default_factory=list)
    creature_type: CreatureTypeField = CreatureType.HUMANOID
    fly: Speed = 0
    swim: Speed = 0
    skills: dict[SkillField, Bonus] = Field(default_factory=dict)
    save_bonus: Bonus = 0
    death_saves: Flag = False
    multiattack: Annotated[Several[Several[Choices]], BeforeValidator(_as_routines)] = Field(
        default_factory=list
    )
    powers: Annotated[list[Any], Field(max_length=limits.POWERS), LISTED] = Field(default_factory=list)
    level: Annotated[int, whole(1, limits.BONUS)] = 1
    slots: Slots = Field(default_factory=list)
    pact_slots: Slots = Field(default_factory=list)
    spell_dc: Some | None = None
    spell_attack: Bonus | None = None
    spell_modifier: Bonus | None = None

    @classmethod
    def of(cls, name: str, stats: StatBlock, book: Book | None = None) -> Self:
        """The entry that reads back as these numbers, with a book of powers or else with the game's own."""
        return cls.read(
            {
                "name": name,
                **{key: getattr(stats, key) for key in _AS_THEY_ARE},
                **dict(zip(Ability, astuple(stats.abilities), strict=True)),
                **{key: sorted(getattr(stats, key)) for key in ("proficiencies", "saves", "carries")},
                **{key: sorted(getattr(stats.defences, key)) for key in Defences.__slots__},
                "attacks": [attack_keys(weapon) for weapon in stats.attacks],
                **{key: list(getattr(stats, key)) for key in ("left_out", "slots", "pact_slots")},
                "skills": dict(stats.skills),
                "multiattack": keys_of(stats.multiattack),
                "powers": [written_power(each, stats.level, book or stock_book()) for each in stats.powers],
            }
        )

    def numbers(self) -> dict[str, Any]:
        """Its keys for a TOML writer, without its name or any that go without saying."""
        table = self.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"name"})
        for attack in table.get("attacks", ()):
            if attack.get("reach") == SQUARE_FEET and "range" not in attack:
                del attack["reach"]
        for routine in table.get("multiattack", ()):
            routine[:] = [choices if len(choices) > 1 else choices[0] for choices in routine]
        return table

    def over(self, base: "StatsEntry") -> "StatsEntry":
        """Another entry, with whichever numbers this one gives in place of its own."""
        given = self.model_fields_set & StatsEntry.model_fields.keys()
        changes = {key: getattr(self, key) for key in given}
        if "multiattack" not in given and given & {"attacks", "attacks_per_action"}:
            changes["multiattack"] = []
        elif "multiattack" not in given and "powers" in given:
            weapons = {attack.name for attack in base.attacks}
            changes["multiattack"] = [
                [each for each in mix if weapons.issuperset(each)] for mix in base.multiattack
            ]
        return base.model_copy(update=changes)

    def found_from(self, file: Path) -> Self:
        """With the key of the portrait that it names, if that is a picture beside the file."""
        if not (self.portrait and likenesses.is_file(self.portrait)):
            return self
        return self.model_copy(update={"portrait": likenesses.find_likeness(self.portrait, file)})

    def stat_block(self, book: Book | None = None) -> StatBlock:
        if self.ac is None or self.hp is None:
            raise FileError(f'the key "{"ac" if self.ac is None else "hp"}" is missing')
        if not self.hp:
            raise FileError("must be at least 1", "hp")
        if len({folded(attack.name) for attack in self.attacks}) < len(self.attacks):
            raise FileError("two have the same name, so a move could not tell them apart", "attacks")
        if any(pact > every for pact, every in zip_longest(self.pact_slots, self.slots, fillvalue=0)):
            raise FileError('they count among the "slots", which has too few', "pact_slots")
        powers = self._powers(book)
        multiattack = self._multiattack(powers)
        weapons = {attack.name for attack in self.attacks}
        counts = [sum(not weapons.isdisjoint(choices) for choices in routine) for routine in multiattack]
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
            max(1, *counts) if counts else self.attacks_per_action,
            self.defences(),
            self._portrait(),
            tuple(self.left_out),
            self.creature_type,
            self.fly,
            self.swim,
            tuple(sorted(self.skills.items())),
            self.save_bonus,
            self.death_saves,
            multiattack,
            powers,
            self.level,
            tuple(self.slots),
            tuple(self.pact_slots),
            self.spell_dc,
            self.spell_attack,
            self.spell_modifier,
        )

    def _powers(self, book: Book | None) -> tuple[Power, ...]:
        powers: dict[str, Power] = {}
        for number, given in enumerate(self.powers, 1):
            name = given.get("name", given.get("like")) if isinstance(given, dict) else None
            with within(f"powers {quoted(name)}" if name else f"powers #{number}"):
                if not isinstance(given, str | dict):
                    raise FileError(f"must be a power's id or a table, not {quoted(given)}")
                power = find_power(given, self.level, book or stock_book())
                if powers.setdefault(power.id, power) != power:
                    raise FileError(
                        f"another has the id {quoted(power.id)}, so a move could not tell them apart"
                    )
        return tuple(powers.values())

    def _multiattack(self, powers: tuple[Power, ...]) -> tuple[Routine, ...]:
        names = [attack.name for attack in self.attacks] + [
            each.name for each in powers if each.cost is Timing.ACTION
        ]
        with within("multiattack"):
            return tuple(
                tuple(tuple(match_name("attack", name, names) for name in choices) for choices in routine)
                for routine in self.multiattack
                if routine
            )

    def _portrait(self) -> str | None:
        if self.portrait and likenesses.is_file(self.portrait):
            return self.portrait
        return as_id(self.portrait or "")[: limits.NAME_LENGTH] or None


_AS_THEY_ARE = (
    "ac",
    "hp",
    "size",
    "speed",
    "proficiency_bonus",
    "attacks_per_action",
    "portrait",
    "creature_type",
    "fly",
    "swim",
    "save_bonus",
    "death_saves",
    "level",
    "spell_dc",
    "spell_attack",
    "spell_modifier",
)


def attack_keys(weapon: Weapon) -> dict[str, object]:
    keys = {key: getattr(weapon, "damage_type" if key == "type" else key) for key in AttackEntry.file_keys()}
    keys["on_hit"] = [payload_keys(each, weapon.name) for each in weapon.on_hit]
    return {key: value for key, value in keys.items() if value or key == "finesse"}


def read_creature(path: Path, book: Book | None = None) -> StatBlock:
    """A file that holds one creature's keys and nothing else."""
    with within(file=path):
        return StatsEntry.read(read_toml(path, formats.CREATURE)).found_from(path).stat_block(book)
