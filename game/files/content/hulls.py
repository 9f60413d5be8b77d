"""A content file's machines: frames, vehicles and siege weapons."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from game import limits
from game.files.content.parts import StationEntry
from game.files.content.sections import Marked, Pictured
from game.files.content.statblocks import BodyEntry
from game.files.errors import FileError, within
from game.files.schema.entry import Entry
from game.files.schema.fields import (
    BY_ID,
    Amount,
    Count,
    CoverField,
    DiceField,
    Flag,
    Gallons,
    Id,
    Level,
    Name,
    Positive,
    Score,
    SizeField,
    Some,
    Speed,
    real,
)
from game.files.schema.spelling import pick
from game.rules.space.grid import Size
from game.rules.units.designs import HATCH_DC, HELM, SIEGE_WEAPON, Design, Kind, Slam, Station
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Cover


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
    hatch_dc: Count = HATCH_DC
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
            hatch_dc=self.hatch_dc,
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
