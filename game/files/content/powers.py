"""Powers and effects as a file gives them, and the way back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from functools import cache, reduce
from typing import Annotated, Any, TypeVar

from pydantic import Field, PlainSerializer, PlainValidator

from game import limits
from game.files import folders
from game.files.content.layers import merged
from game.files.errors import FileError, quoted, within
from game.files.schema.entry import Entry
from game.files.schema.fields import (
    AbilityField,
    Amount,
    Bonus,
    Count,
    CreatureTypeField,
    DamageTypeField,
    DiceField,
    Feet,
    Flag,
    Id,
    Level,
    Name,
    Positive,
    Several,
    SizeField,
    Speed,
    member,
    one_of,
    read_dice,
    text,
    whole,
)
from game.files.schema.spelling import FEET, as_id, id_of, ids_of, pick
from game.files.storage.disk import parse_toml, read_text
from game.rules.powers.strength import most_targets
from game.rules.powers.vocabulary import (
    CHOSEN_LAPSES,
    TESTS,
    AttackKind,
    Damage,
    Effect,
    Grant,
    Hazard,
    Lapse,
    Look,
    Modifier,
    Payload,
    Power,
    Provocation,
    Rest,
    Timing,
    Until,
    When,
)
from game.rules.rolls.dice import Dice, Edge, Roll
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.stats import AILMENTS, Area, Condition, DamageType, Shape

T = TypeVar("T")
Keys = dict[str, Any]
Book = Mapping[str, Keys]
"""The keys of each power that a creature may name, by id."""


def _damage(value: object) -> Damage:
    """Such as "2d6 fire". With no type, it is the weapon's."""
    if isinstance(value, Damage):
        return value
    words = str(value).split()
    kind = ids_of(DamageType).get(as_id(words[-1])) if words else None
    return Damage(read_dice(" ".join(words[:-1] if kind else words)), kind)


def _written_damage(damage: Damage) -> str:
    return f"{damage.dice} {damage.type or ''}".strip()


def _die(value: object) -> int:
    """Such as "d4" or "-1d4"."""
    found = re.fullmatch(r"([-−+]?) ?1?d ?([1-9]\d?|100)", str(value).strip().lower())
    if found is None:
        raise ValueError(f'must be one die, such as "d4" or "-d4", not {quoted(value)}')
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])


def _written_die(sides: int) -> str:
    return f"{'-' if sides < 0 else ''}d{abs(sides)}"


DamageField = Annotated[Damage, PlainValidator(_damage), PlainSerializer(_written_damage, return_type=str)]
EdgeField = Annotated[Edge, member("edge", Edge)]
WhenField = Annotated[When, member("circumstance", When)]
AilmentField = Annotated[Condition, one_of("condition", {each.value: each for each in sorted(AILMENTS)})]
TextOrBlank = Annotated[str, text(limits.TEXT_LENGTH, blank=True)]
NameOrBlank = Annotated[str, text(limits.NAME_LENGTH, blank=True)]
Targets = Annotated[int, whole(0, limits.TARGETS)]


def built(kind: type[T], entry: Entry, **given: object) -> T:
    """One of the rules' values, from an entry whose keys have the names of its fields."""
    values = {}
    for each in fields(kind):  # type: ignore[arg-type]
        value = given[each.name] if each.name in given else getattr(entry, each.name)
        values[each.name] = (
            type(each.default)(value) if isinstance(value, list) and each.default is not MISSING else value
        )
    return kind(**values)


def keys_of(value: Any) -> Any:
    """The way back from `built`, without any key that goes without saying."""
    match value:
        case Enum():
            return id_of(value)
        case Dice():
            return str(value)
        case Damage():
            return _written_damage(value)
        case frozenset():
            return sorted(map(keys_of, value))
        case tuple():
            return [keys_of(each) for each in value]
        case Modifier(die=die) if die:
            return keys_of(replace(value, die=0)) | {"die": _written_die(die)}
    if not is_dataclass(value):
        return value
    return {
        each.name: keys_of(getattr(value, each.name))
        for each in fields(value)
        if getattr(value, each.name) != each.default
    }


class ModifierEntry(Entry):
    rolls: Several[Annotated[Roll, one_of("roll", {each.value: each for each in TESTS})]]
    ability: AbilityField | None = None
    when: WhenField | None = None
    edge: EdgeField | None = None
    bonus: Bonus = 0
    die: Annotated[int, PlainValidator(_die), PlainSerializer(_written_die, return_type=str)] = 0


class EffectEntry(Entry):
    name: Name | None = None
    conditions: Several[AilmentField] = Field(default_factory=list)
    modifiers: Several[ModifierEntry] = Field(default_factory=list)
    attacked_with: EdgeField | None = None
    ac: Bonus = 0
    least_ac: Count = 0
    unarmored_ac: Count = 0
    speed: Annotated[int, whole(-limits.SPEED, limits.SPEED, FEET)] = 0
    speed_percent: Annotated[int, whole(0, 400)] = 100
    fly: Speed = 0
    resistances: Several[DamageTypeField] = Field(default_factory=list)
    attacks: Annotated[int, whole(0, 10)] = 0
    extra: DamageField | None = None
    extra_when: WhenField | None = None
    once_a_turn: Flag = False
    marks: Flag = False
    ongoing: DamageField | None = None
    evasion: Flag = False
    no_reactions: Flag = False
    no_spells: Flag = False
    no_healing: Flag = False
    rounds: Amount | None = None
    until: Annotated[Until, member("end", Until)] = Until.USER_STARTS
    save_ends: Flag = False
    ends_on: Several[Annotated[Lapse, one_of("end", {each.value: each for each in CHOSEN_LAPSES})]] = Field(
        default_factory=list
    )
    escape_dc: Count = 0
    holds: Flag = False

    def effect(self, id: str, name: str) -> Effect:
        """With no name of its own, it has the id and the name of what brings it."""
        if Condition.PRONE in self.conditions:
            raise FileError(
                "no effect ends being prone; give prone = true beside the effect", "effect", "conditions"
            )
        modifiers = tuple(built(Modifier, each, rolls=frozenset(each.rolls)) for each in self.modifiers)
        return built(
            Effect,
            self,
            id=as_id(self.name) if self.name else id,
            name=self.name or name,
            modifiers=modifiers,
        )


class PayloadEntry(Entry):
    damage: DiceField | None = None
    type: DamageTypeField | None = None
    plus: Several[DamageField] = Field(default_factory=list)
    save: AbilityField | None = None
    dc: Count = 0
    halves: Flag = False
    effect: EffectEntry | None = None
    prone: Flag = False
    push: Speed = 0
    largest: SizeField | None = None

    def payload(self, id: str, name: str) -> Payload:
        if self.save is None and (self.halves or (self.effect and self.effect.save_ends)):
            raise FileError('the key "save" is missing, and "halves" or "save_ends" needs it')
        damage = (*([Damage(self.damage, self.type)] if self.damage else []), *self.plus)
        return built(Payload, self, damage=damage, effect=self.effect and self.effect.effect(id, name))


def payload_keys(payload: Payload, name: str) -> Keys:
    """`name` is that of the weapon or the power."""
    keys: Keys = keys_of(replace(payload, damage=()))
    if payload.damage:
        first, *others = payload.damage
        given = {"damage": str(first.dice), "type": keys_of(first.type), "plus": keys_of(tuple(others))}
        keys = {key: value for key, value in given.items() if value} | keys
    if payload.effect:
        del keys["effect"]["id"]
        if payload.effect.name == name:
            del keys["effect"]["name"]
    return keys


class HazardEntry(PayloadEntry):
    name: Name | None = None
    look: Annotated[Look, member("look", Look)] = Look.SLICK
    difficult: Flag = False
    blocks_sight: Flag = False
    control_dc: Count = 0
    rounds: Positive | None = None

    def hazard(self, id: str, name: str) -> Hazard:
        """With no name of its own, it has the id and the name of what brings it."""
        id, name = (as_id(self.name), self.name) if self.name else (id, name)
        if self.damage and not self.type:
            raise FileError("its damage needs one", "hazard", "type")
        return built(Hazard, self, id=id, name=name, payload=self.payload(id, name))


def hazard_keys(hazard: Hazard, name: str = "") -> Keys:
    """`name` is that of the power."""
    keys: Keys = keys_of(replace(hazard, payload=Payload()))
    keys["look"] = hazard.look.value
    del keys["id"]
    if hazard.name == name:
        del keys["name"]
    return keys | payload_keys(hazard.payload, hazard.name)


class PowerEntry(PayloadEntry):
    name: Name
    id: Id | None = None
    text: TextOrBlank = ""

    cost: Annotated[Timing, one_of("cost", ids_of(Timing) | {"bonus-action": Timing.BONUS})] = Timing.ACTION
    level: Annotated[int, whole(0, limits.SPELL_LEVEL)] | None = None
    at_will: Flag = False
    uses: Count = 0
    rest: Annotated[Rest, member("rest", Rest)] = Rest.LONG
    recharge: Annotated[int, whole(0, 6)] = 0
    pool: NameOrBlank = ""
    concentration: Flag = False
    on: Annotated[Provocation, member("moment", Provocation)] | None = None
    when: WhenField | None = None

    range: Feet = 0
    targets: Annotated[int, whole(1, limits.TARGETS)] = 1
    repeats: Flag = False
    shape: Annotated[Shape, member("shape", Shape)] | None = None
    area: Annotated[int, whole(0, limits.AREA_FEET, FEET)] = 0
    width: Annotated[int, whole(SQUARE_FEET, limits.AREA_FEET, FEET)] = SQUARE_FEET
    helps: Flag | None = None
    selective: Flag = False
    hulls: Flag | None = None
    only: Several[CreatureTypeField] = Field(default_factory=list)
    never: Several[CreatureTypeField] = Field(default_factory=list)

    attack: Annotated[AttackKind, member("attack", AttackKind)] | None = None
    bonus: Bonus | None = None
    ignores_cover: Flag = False

    heal: DiceField | None = None
    temp_hp: DiceField | None = None
    adds_modifier: Flag = False
    adds_level: Flag = False
    teleport: Flag = False
    cures: Several[AilmentField] = Field(default_factory=list)
    stabilises: Flag = False
    revives: Flag = False
    dispels: Flag = False
    grants: Several[Annotated[Grant, member("grant", Grant)]] = Field(default_factory=list)
    softens: Flag = False
    counters: Flag = False
    hazard: HazardEntry | None = None

    higher: DiceField | None = None
    higher_targets: Targets = 0
    at_level: Annotated[dict[Level, Keys], Field(max_length=limits.LIST_LENGTH)] = Field(default_factory=dict)
    """The keys that change as its user gains levels."""

    def changes_by(self, level: int) -> list[Keys]:
        return [self.at_level[each] for each in sorted(self.at_level) if each <= level]

    def power(self, id: str | None = None) -> Power:
        self._require_sense()
        id = self.id or id or as_id(self.name)
        payload = self.payload(id, self.name)
        return built(
            Power,
            self,
            id=id,
            payload=payload,
            hazard=self.hazard and self.hazard.hazard(id, self.name),
            area=Area(self.shape or Shape.SPHERE, self.area, self.width) if self.area else None,
            helps=_looks_helpful(payload, self.attack or self.hazard) if self.helps is None else self.helps,
            hulls=bool(payload.damage) if self.hulls is None else self.hulls,
        )

    def _require_sense(self) -> None:
        waits = self.cost in (Timing.REACTION, Timing.FREE)
        for key, is_wrong, cause in (
            ("area", self.shape and not self.area, "a shape needs its size in feet"),
            ("area", self.area % SQUARE_FEET, f"must be a multiple of {SQUARE_FEET} ft"),
            ("area", self.hazard and not self.area, "a hazard needs one to lie on"),
            ("attack", self.attack and self.area, "an area has a save, and no attack roll"),
            ("range", (self.attack or self.teleport) and not self.range, "an attack or a teleport needs one"),
            (
                "type",
                self.damage and not self.type and self.on is not Provocation.HITS,
                "its damage needs one",
            ),
            (
                "on",
                self.cost is Timing.REACTION and not self.on,
                'a reaction needs a moment, such as "is-hit"',
            ),
            ("on", self.on and not waits, 'only a power that costs "reaction" or "free" waits for a moment'),
            ("on", self.on is Provocation.LEAVES_REACH, "only an opportunity attack answers that"),
            ("heal", self.revives and not self.heal, "a power that revives needs it"),
            ("hulls", self.hulls and (self.heal or self.temp_hp), "no power heals a machine"),
            (
                "pool",
                self.pool and not (self.uses or self.recharge),
                'it needs "uses" or "recharge" to share',
            ),
            ("uses", self.uses and self.recharge, 'give either this or "recharge"'),
        ):
            if is_wrong:
                raise FileError(cause, key)


def _looks_helpful(payload: Payload, menace: object) -> bool:
    return not (payload.damage or payload.save or payload.prone or payload.push or menace)


def read_power(keys: Keys, level: int, id: str | None = None) -> Power:
    """As a creature of that level has it."""
    entry = PowerEntry.read(keys)
    if changes := entry.changes_by(level):
        with within("at_level"):
            return PowerEntry.read(reduce(merged, changes, keys)).power(id)
    return entry.power(id)


def check_power(keys: Keys, id: str) -> None:
    """At every level."""
    for level in (0, *PowerEntry.read(keys).at_level):
        read_power(keys, level, id)


def find_power(given: str | Keys, level: int, book: Book) -> Power:
    """By id or name, or as keys. With `like`, the keys change a power of the book."""
    keys = {"like": given} if isinstance(given, str) else dict(given)
    like = next((keys.pop(key) for key in list(keys) if as_id(key) == "like"), None)
    if like is None:
        return read_power(keys, level)
    ids = {as_id(str(each.get("name"))): id for id, each in book.items()} | {id: id for id in book}
    id = pick("power", like, ids)
    # What the creature's own entry gives holds at any level.
    levelled = reduce(merged, PowerEntry.read(book[id]).changes_by(level), dict(book[id]))
    return read_power(merged(levelled | {"at_level": {}}, keys), level, id)


def raised_keys(spell: Power, level: int) -> Keys:
    """Those that change when a spell is always cast at a level above its own."""
    steps = level - (spell.level or 0)
    if not spell.level or steps <= 0:
        return {}
    keys: Keys = {"level": level, "targets": most_targets(spell, level)}
    damage = spell.payload.damage[0].dice if spell.payload.damage else None
    for key, dice in (("damage", damage), ("heal", spell.heal), ("temp_hp", spell.temp_hp)):
        if dice and spell.higher:
            keys[key] = str(sum([spell.higher] * steps, dice))
    return keys


def named_effect(name: str, book: Book) -> Effect:
    """That of the power with this id or name, if it has one, and otherwise a mere name."""
    with suppress(FileError):
        if effect := find_power(name, 1, book).payload.effect:
            return effect
    return Effect(as_id(name), name)


def hazards_in(book: Book) -> dict[str, Hazard]:
    """Each that a power of the book leaves, by that power's id."""
    powers = (find_power(id, 1, book) for id, keys in book.items() if "hazard" in keys)
    return {power.id: power.hazard for power in powers if power.hazard}


def find_hazard(given: str, book: Book) -> Hazard:
    hazards = hazards_in(book)
    return pick("hazard", given, {as_id(each.name): each for each in hazards.values()} | hazards)


def power_keys(power: Power) -> Keys:
    """All that `read_power` needs."""
    keys: Keys = keys_of(replace(power, payload=Payload(), area=None, helps=False, hulls=False, hazard=None))
    if power.hazard:
        keys["hazard"] = hazard_keys(power.hazard, power.name)
    if area := power.area:
        keys |= {"shape": area.shape.value, "area": area.feet} | (
            {"width": area.width} if area.width != SQUARE_FEET else {}
        )
    if power.helps != _looks_helpful(power.payload, power.attack or power.hazard):
        keys["helps"] = power.helps
    if power.hulls != bool(power.payload.damage):
        keys["hulls"] = power.hulls
    if power.id == as_id(power.name):
        del keys["id"]
    return keys | payload_keys(power.payload, power.name)


def written_power(power: Power, level: int, book: Book) -> str | Keys:
    """The shortest entry that `find_power` reads as this."""
    keys = power_keys(power)
    if power.id in book:
        usual = find_power(power.id, level, book)
        if usual == power:
            return power.id
        known = power_keys(usual)
        changes = {"like": power.id} | {key: value for key, value in keys.items() if value != known.get(key)}
        with suppress(FileError):
            if find_power(changes, level, book) == power:
                return changes
    return keys


@cache
def stock_book() -> Book:
    """The game's own powers."""
    files = folders.files_in(folders.catalogue_folder(), ".toml")
    tables = (each for path in files for each in parse_toml(read_text(path)).get("powers", {}).items())
    return {id: {"name": id.replace("-", " ").title()} | keys for id, keys in tables}
