"""A content file's weapons, stations and components."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from game import limits
from game.files.content.sections import Marked
from game.files.content.statblocks import AttackEntry
from game.files.errors import FileError
from game.files.schema.entry import Entry
from game.files.schema.fields import (
    Amount,
    Bonus,
    Change,
    Count,
    CoverField,
    DiceField,
    Feet,
    Flag,
    Id,
    Level,
    Name,
    Several,
    Some,
    member,
    one_of,
    whole,
)
from game.files.schema.spelling import FEET, pick
from game.rules.rolls.dice import Dice
from game.rules.units.building import LEAST_LEVEL
from game.rules.units.designs import (
    CLINGING,
    HELM,
    PASSENGER,
    SIEGE_WEAPON,
    Component,
    Design,
    Rarity,
    Station,
)
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Area, Shape
from game.words.terms import WEAPON_SHAPES

SpeedChange = Annotated[int, whole(-limits.SPEED, limits.SPEED, FEET)]
_SHAPES = {word: shape for shape, word in WEAPON_SHAPES.items()}


class WeaponEntry(AttackEntry, Marked):
    damage: DiceField = Dice(0, 1)
    shape: Annotated[str, one_of("shape", {word: word for word in _SHAPES})] = WEAPON_SHAPES[Shape.SPHERE]
    area: Annotated[int, whole(0, limits.AREA_FEET, FEET)] = 0
    dc: Count | None = None
    tethers: Flag = False
    needs_loading: Flag = False
    ammunition: Amount | None = None
    overheats: Flag = False
    resilient: Flag = False

    def weapon(self) -> Weapon:
        if not (self.tethers or "damage" in self.model_fields_set):
            raise FileError('the key "damage" is missing')
        return replace(
            super().weapon(),
            area=self._area(),
            area_dc=self.dc if self.area and self.dc else 0,
            tethers=self.tethers,
            needs_loading=self.needs_loading,
            ammunition=self.ammunition,
            overheats=self.overheats,
            resilient=self.resilient,
            provisional=self.marks,
        )

    def _area(self) -> Area | None:
        if not self.area:
            return None
        step = 10 if _SHAPES[self.shape] is Shape.CUBE else 5
        if self.area % step:
            raise FileError(f"a {self.shape} is a multiple of {step} ft, not {self.area}", "area")
        if self.dc is None:
            raise FileError('the key "dc" is missing, which an area needs')
        return Area(_SHAPES[self.shape], self.area)


class StationEntry(Entry):
    name: Name
    seats: Some = 1
    cover: CoverField | None = None
    weapon: Id | None = None
    arm_reach: Feet = 0

    def station(self, kind: str, weapons: Mapping[str, Weapon]) -> Station:
        if kind in (PASSENGER, CLINGING, SIEGE_WEAPON):
            raise FileError(f'"{kind}" is taken, and cannot be the id of a station')
        weapon = pick("weapon", self.weapon, weapons) if self.weapon else None
        return Station(kind, self.name, self.seats, self.cover, weapon, self.arm_reach)


class ComponentEntry(StationEntry, Marked):
    """It is a station if it has a weapon or an arm."""

    slots: Count = 1
    rarity: Annotated[Rarity, member("rarity", Rarity)] = Rarity.COMMON
    level: Level = LEAST_LEVEL
    frames: Several[Id] = Field(default_factory=list)
    stacks: Flag = False
    ac: Bonus = 0
    hp: Change = 0
    speed: SpeedChange = 0
    stacked_speed: SpeedChange = 0
    damage_threshold: Change = 0
    mishap_threshold: Change = 0
    crew_slots: Bonus = 0
    passenger_slots: Bonus = 0
    cover_steps: Count = 0
    all_terrain: Flag = False
    drift_dc: Some | None = None
    ram_dice: DiceField | None = None
    halves_self_damage: Flag = False
    spikes: DiceField | None = None

    def component(self, id: str, weapons: Mapping[str, Weapon], frames: Mapping[str, Design]) -> Component:
        if id == HELM:
            raise FileError(f'"{HELM}" is taken, and cannot be the id of a component')
        effects = ComponentEntry.model_fields.keys() & set(Component.__slots__) - {"frames", "provisional"}
        return Component(
            id,
            frames=tuple(pick("frame", frame, frames).id for frame in self.frames),
            station=self.station(id, weapons) if self.weapon or self.arm_reach else None,
            provisional=self.marks,
            **{key: getattr(self, key) for key in effects},
        )
