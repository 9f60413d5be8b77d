"""A scenario's machines and creatures, each from its table."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from game import limits
from game.files.content.catalogue import Build, Catalogue
from game.files.content.sections import Pictured
from game.files.content.statblocks import StatsEntry, read_creature
from game.files.errors import FileError, quoted, within
from game.files.imports import is_bestiary, pick_creature
from game.files.schema.fields import (
    Amount,
    Bonus,
    ConditionField,
    FacingField,
    Flag,
    Gallons,
    Id,
    Level,
    Name,
    Positive,
    Reference,
    Several,
    SquareField,
    whole,
)
from game.files.schema.spelling import as_id, pick
from game.files.storage.disk import beside
from game.rules.driving.malfunctions import damageable
from game.rules.game_master.overrides import conditions_for
from game.rules.house_rules import HouseRules
from game.rules.refusal import Reason, Refusal
from game.rules.space.grid import Facing
from game.rules.units import building
from game.rules.units.designs import Design, Kind
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, StationState, Unit
from game.words.text import plural

_KEYS_BY_KIND = {
    Kind.RIG: ("level", "components", "wreck_points", "overloaded"),
    Kind.VEHICLE: ("fuel", "mount"),
}


class MachineEntry(Pictured):
    name: Name
    side: Name | None = None
    design: Id
    level: Level | None = None
    components: Several[Id] | None = None
    mount: Id | None = None
    at: SquareField
    facing: FacingField = Facing.E
    hp: Amount | None = None
    wreck_points: Amount = 0
    overloaded: Flag = False
    hidden: Flag = False
    fuel: Gallons | None = None
    conditions: Several[ConditionField] = Field(default_factory=list)

    def machine(self, catalogue: Catalogue, side: str | None, scenario: Path, rules: HouseRules) -> Machine:
        design = self._design(catalogue)
        if self.picture is not None:
            design = replace(design, picture=self.picture_from(scenario))
        limit = rules.wreck_limit
        if self.wreck_points > limit:
            raise FileError(f"must be from 0 to {limit}, not {self.wreck_points}", "wreck_points")
        destroyed = self.wreck_points == limit
        if destroyed and self.hp:
            raise FileError(f"a rig with {plural(limit, 'wreck point')} is destroyed, and has none", "hp")
        machine = Machine(
            self.name,
            design,
            self.at,
            self.facing,
            0 if destroyed else _current_hp(self.hp, design.hp),
            (side,) if side else (),
            frozenset({Condition.DESTROYED} if destroyed else ()),
            wreck_points=self.wreck_points,
            overloaded=self.overloaded,
            fuel=self._fuel(design),
            hidden=self.hidden,
        )
        with within("conditions"):
            for condition in self.conditions:
                machine = _afflicted(machine, condition)
        return machine

    def _design(self, catalogue: Catalogue) -> Design:
        base = catalogue.find("design", self.design, catalogue.machines)
        kind = Kind.RIG if isinstance(base, Build) else base.kind
        for owner, keys in _KEYS_BY_KIND.items():
            for key in keys:
                if owner is not kind and getattr(self, key):
                    raise FileError(f"only a {owner} has this, and {base.name} is a {_label(kind)}", key)
        if isinstance(base, Design) and kind is not Kind.RIG:
            if self.mount is None:
                return base
            with within("mount"):
                return building.mount(
                    base, catalogue.find("siege weapon", self.mount, catalogue.siege_weapons)
                )
        build = base if isinstance(base, Build) else Build(base.name, base.id, building.LEAST_LEVEL, ())
        with within("components"):
            parts = build.components if self.components is None else self.components
            level = build.level if self.level is None else self.level
            return catalogue.rig(build.frame, level, parts, build.picture)

    def _fuel(self, design: Design) -> float | None:
        if self.fuel is None or (not self.fuel and design.kind is not Kind.VEHICLE):
            return design.tank
        if design.tank is None:
            raise FileError(f"{design.name} has no tank", "fuel")
        if self.fuel > design.tank:
            raise FileError(f"{self.fuel:g} gallons is more than its tank's {design.tank:g}", "fuel")
        return self.fuel


class CreatureEntry(StatsEntry):
    name: Name
    side: Name | None = None
    statblock: Reference | None = None
    max_hp: Positive | None = None
    at: SquareField | None = None
    aboard: Name | None = None
    station: Id | None = None
    initiative: Bonus | None = None
    stock: Flag | None = None
    hidden: Flag = False
    temp_hp: Amount = 0
    slots_spent: Several[Annotated[int, whole(1, limits.SPELL_LEVEL)]] = Field(default_factory=list)
    uses_spent: Several[Id] = Field(default_factory=list)
    conditions: Several[ConditionField] = Field(default_factory=list)

    def creature(self, catalogue: Catalogue, side: str | None, scenario: Path) -> Creature:
        """The creature, with a rider yet to be seated."""
        if (self.at is None) == (self.aboard is None):
            both = ", not both" if self.at else ""
            raise FileError(f'give either "at", for a creature on foot, or "aboard", for a rider{both}')
        if self.station and self.aboard is None:
            raise FileError('only a rider has one; give "aboard" in place of "at"', "station")
        stats = self._stats(catalogue, scenario)
        creature = Creature(
            self.name,
            stats,
            _current_hp(self.hp, stats.hp),
            side,
            self.at,
            initiative=self.initiative,
            conditions=frozenset(self.conditions),
            is_stock=self._is_ready_made(stats, catalogue) if self.stock is None else self.stock,
            hidden=self.hidden,
            temp_hp=self.temp_hp,
            slots_spent=tuple(self.slots_spent),
            uses_spent=tuple(self.uses_spent),
        )
        if Counter(self.slots_spent) - Counter(dict(enumerate(stats.slots, 1))):
            raise FileError("is more slots than it has", "slots_spent")
        with within("uses_spent"):
            for id in self.uses_spent:
                pick("power", id, {power.id: power for power in stats.powers})
        with within("conditions"):
            for condition in self.conditions:
                _require_open_to(creature, condition, conditions_for(creature))
        return creature

    def _is_ready_made(self, stats: StatBlock, catalogue: Catalogue) -> bool:
        """Whether it is one of the game's ready creatures, with no change but to its hit points and face."""
        ready = catalogue.creatures.get(as_id(self.statblock or ""))
        return bool(
            ready
            and ready.is_stock
            and ready.stats == replace(stats, hp=ready.stats.hp, portrait=ready.stats.portrait)
        )

    def _stats(self, catalogue: Catalogue, scenario: Path) -> StatBlock:
        entry: StatsEntry = self.found_from(scenario)
        # `hp` alone is the maximum too, unless it is 0.
        most = self.max_hp or self.hp
        if self.statblock is not None:
            with within("statblock"):
                base = _stat_block(self.statblock, self.name, catalogue, scenario)
            entry, most = entry.over(StatsEntry.of(self.name, base, catalogue.powers)), most or base.hp
        return entry.model_copy(update={"hp": 1 if most == 0 else most}).stat_block(catalogue.powers)


def _label(kind: Kind) -> str:
    return kind.replace("-", " ")


def _stat_block(reference: str, name: str, catalogue: Catalogue, scenario: Path) -> StatBlock:
    """`list.json#Goblin` picks one creature from a list."""
    picked = re.fullmatch(r"(.*?\.(?:json|txt|md))\s*#(.*)", reference, re.IGNORECASE)
    file, wanted = (picked[1], picked[2].strip() or None) if picked else (reference, None)
    if as_id(reference) not in catalogue.creatures and (path := beside(scenario, file)):
        if is_bestiary(path) or path.suffix.lower() in (".json", ".md"):
            return pick_creature(path, wanted, name).stats
        return read_creature(path, catalogue.powers)
    if file.lower().endswith((".toml", ".json", ".txt", ".md")):
        raise FileError(f"there is no file {quoted(file)} in {scenario.absolute().parent}")
    return catalogue.find("creature", reference, catalogue.creatures).stats


def _current_hp(given: int | None, most: int) -> int:
    if given is not None and given > most:
        raise FileError(f"{given} is more than its maximum of {most}", "hp")
    return most if given is None else given


def _require_open_to(unit: Unit, condition: Condition, allowed: frozenset[Condition]) -> None:
    immunities = unit.defences.condition_immunities
    if condition in immunities:
        raise Refusal(Reason.IMMUNE, target=unit.name, condition=condition)
    if condition in (Condition.DOWN, Condition.BROKEN_DOWN):
        raise FileError(f'"{condition}" follows from hp = 0; give that instead')
    if condition not in allowed:
        choices = ", ".join(sorted(allowed - immunities))
        raise FileError(f'{unit.name} cannot start with "{condition}"; choose from {choices}')


def _afflicted(machine: Machine, condition: Condition) -> Machine:
    """A machine with one more condition. Ruptured Armor and Damaged Weapon count each time."""
    if condition is Condition.PRONE:
        condition = Condition.OVERTURNED
    _require_open_to(machine, condition, conditions_for(machine))
    if condition is Condition.RUPTURED_ARMOR:
        if not machine.damage_threshold:
            raise FileError(f"{machine.name} has no damage threshold left to rupture")
        return replace(machine, ruptures=machine.ruptures + 1)
    if condition is Condition.DAMAGED_WEAPON:
        for station in damageable(machine):
            return replace(machine, stations=machine.stations | {station: StationState(damaged=True)})
        raise FileError(f"{machine.name} has no weapon left that can be damaged")
    return replace(machine, conditions=machine.conditions | {condition})
