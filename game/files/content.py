"""The tables of a content file that describe machines and their parts."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from game.files import likenesses, limits
from game.files.entry import Entry, as_key
from game.files.errors import FileError, unknown, within
from game.files.fields import (
    BY_ID,
    Amount,
    Bonus,
    Change,
    Count,
    CoverField,
    DiceField,
    FacingField,
    Feet,
    Flag,
    Gallons,
    Id,
    Level,
    Name,
    Positive,
    Reference,
    Score,
    Several,
    SizeField,
    Some,
    Speed,
    member,
    real,
    whole,
)
from game.files.spelling import FEET, pick
from game.files.statblocks import AttackEntry, BodyEntry
from game.rules.building import LEAST_LEVEL
from game.rules.designs import (
    CLINGING,
    HELM,
    PASSENGER,
    SIEGE_WEAPON,
    Component,
    Design,
    Kind,
    Rarity,
    Slam,
    Station,
)
from game.rules.dice import Dice
from game.rules.grid import Facing, Size
from game.rules.stats import Area, Cover, Shape, Weapon

Section = Annotated[dict[str, dict[str, Any]], Field(max_length=limits.CONTENT_ENTRIES), BY_ID]
SpeedChange = Annotated[int, whole(-limits.SPEED, limits.SPEED, FEET)]


class ContentFile(Entry):
    """Tables by id. They are read only once every file has had its say, since each may give a few keys."""

    weapons: Section = Field(default_factory=dict)
    frames: Section = Field(default_factory=dict)
    components: Section = Field(default_factory=dict)
    vehicles: Section = Field(default_factory=dict)
    siege_weapons: Section = Field(default_factory=dict)
    designs: Section = Field(default_factory=dict)
    creatures: Section = Field(default_factory=dict)


class Marked(Entry):
    provisional: Several[Id] = Field(default_factory=list)
    """The keys whose values no rulebook gives."""

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(as_key(key) for key in self.provisional)

    @model_validator(mode="after")
    def _marks_are_keys(self) -> Self:
        for key in self.marks:
            if key not in self.file_keys():
                raise ValueError(unknown("provisional key", key, self.file_keys()))
        return self


class WeaponEntry(AttackEntry, Marked):
    damage: DiceField = Dice(0, 1)
    shape: Annotated[Shape, member("shape", Shape)] = Shape.BURST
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
        step = 10 if self.shape is Shape.SQUARE else 5
        if self.area % step:
            raise FileError(f"a {self.shape} is a multiple of {step} ft, not {self.area}", "area")
        if self.dc is None:
            raise FileError('the key "dc" is missing, which an area needs')
        return Area(self.shape, self.area, self.dc)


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


class Pictured(Entry):
    """The keys that give a machine the user's own picture."""

    picture: Reference | None = None
    picture_facing: FacingField = Facing.N

    def picture_from(self, file: Path) -> str | None:
        return likenesses.find_likeness(self.picture, file, self.picture_facing) if self.picture else None


class HullEntry(BodyEntry, Marked, Pictured):
    """The keys that every kind of machine has."""

    name: Name
    art: Id | None = None
    size: SizeField
    hp: Positive
    damage_threshold: Amount = 0
    righting_crew: Some | None = None
    intelligence: Score = Field(0, alias="int")
    wisdom: Score = Field(0, alias="wis")
    charisma: Score = Field(0, alias="cha")

    def _design(self, id: str, kind: Kind, stations: list[Station], **numbers: Any) -> Design:
        return Design(
            id,
            self.name,
            kind,
            self.art or id,
            self.size,
            self.abilities(),
            self.hp,
            tuple(stations),
            damage_threshold=self.damage_threshold,
            defences=self.defences(),
            righting_crew=self.righting_crew or 2 * max(1, self.size - Size.MEDIUM),
            provisional=self.marks,
            **numbers,
        )


class FrameEntry(HullEntry):
    ac: Count
    speed: Speed
    mishap_threshold: Positive
    crew_slots: Some
    passenger_slots: Count = 0
    helm_cover: CoverField = Cover.HALF
    interior_cover: CoverField = Cover.NONE
    slots: Annotated[dict[Level, Count], Field(max_length=limits.LIST_LENGTH)]
    """Component slots, by the level from which it has that many."""

    def design(self, id: str, weapons: Mapping[str, Weapon]) -> Design:
        return self._design(
            id,
            Kind.RIG,
            [Station(HELM, "Helm", cover=self.helm_cover)],
            armor=self.ac,
            speed=self.speed,
            mishap_threshold=self.mishap_threshold,
            crew_slots=self.crew_slots,
            passenger_slots=self.passenger_slots,
            interior_cover=self.interior_cover,
            slots_by_level=tuple(sorted(self.slots.items())),
        )


class SlamEntry(Entry):
    name: Name = "Slam"
    largest: SizeField
    dc: Count
    damage: DiceField


class VehicleEntry(HullEntry):
    speed: Speed
    malfunction_score: Positive | None = None
    crew_slots: Some
    passenger_slots: Count = 0
    helm_cover: CoverField = Cover.TOTAL
    interior_cover: CoverField = Cover.TOTAL
    mount_cover: CoverField | None = None
    mileage: Annotated[float, real(0.01, limits.NUMBER, "mpg")] | None = None
    tank: Gallons | None = None
    slam: SlamEntry | None = None
    stations: Annotated[dict[str, StationEntry], Field(max_length=limits.LIST_LENGTH), BY_ID] = Field(
        default_factory=dict
    )
    """Those other than the helm."""

    def design(self, id: str, weapons: Mapping[str, Weapon]) -> Design:
        if (self.mileage is None) != (self.tank is None):
            raise FileError('"mileage" and "tank" go together; give both or neither')
        if HELM in self.stations:
            raise FileError('every vehicle has its helm; "helm_cover" sets its cover', "stations")
        stations = [Station(HELM, "Helm", cover=self.helm_cover)]
        for kind, entry in self.stations.items():
            with within("stations", kind):
                stations.append(entry.station(kind, weapons))
        slam = self.slam
        return self._design(
            id,
            Kind.VEHICLE,
            stations,
            speed=self.speed,
            malfunction_score=self.malfunction_score,
            crew_slots=self.crew_slots,
            passenger_slots=self.passenger_slots,
            interior_cover=self.interior_cover,
            mount_cover=self.mount_cover,
            mileage=self.mileage,
            tank=self.tank,
            slam=slam and Slam(slam.name, slam.largest, slam.dc, slam.damage),
        )


class SiegeWeaponEntry(HullEntry):
    size: SizeField = Size.LARGE
    ac: Count
    weapon: Id
    modular: Flag = False
    strength: Score = Field(0, alias="str")
    dexterity: Score = Field(0, alias="dex")
    constitution: Score = Field(0, alias="con")

    def design(self, id: str, weapons: Mapping[str, Weapon]) -> Design:
        station = Station(
            SIEGE_WEAPON, self.name, cover=Cover.NONE, weapon=pick("weapon", self.weapon, weapons)
        )
        return self._design(
            id, Kind.SIEGE_WEAPON, [station], crew_slots=1, armor=self.ac, modular=self.modular
        )


class DesignEntry(Pictured):
    """A rig as somebody has built it."""

    name: Name
    frame: Id
    level: Level = LEAST_LEVEL
    components: Several[Id] = Field(default_factory=list)
