"""What a machine is: frames, components and stations, and the design that they add up to."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules.rolls.dice import Dice
from game.rules.space.footing import Gait
from game.rules.space.grid import Size
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Abilities, Cover, Defences
from game.rules.values import Deriving, derived, frozen, kept_hash

HELM = "helm"
SIEGE_WEAPON = "siege-weapon"
PASSENGER = "passenger"
CLINGING = "clinging"

HATCH_DC = 20


class Kind(StrEnum):
    RIG = "rig"
    VEHICLE = "vehicle"
    SIEGE_WEAPON = "siege-weapon"


LOOSE_PLACES = {Kind.RIG: (PASSENGER,), Kind.VEHICLE: (PASSENGER, CLINGING), Kind.SIEGE_WEAPON: ()}
"""The places aboard that are no station."""


class Rarity(StrEnum):
    COMMON = "common"
    UNCOMMON = "uncommon"
    RARE = "rare"
    VERY_RARE = "very-rare"

    @property
    def level(self) -> int:
        return {Rarity.RARE: 5, Rarity.VERY_RARE: 9}.get(self, 3)

    @property
    def resources_dc(self) -> int:
        return {Rarity.RARE: 20, Rarity.VERY_RARE: 25}.get(self, 15)


@frozen
class Station(Deriving):
    kind: str
    """`helm`, a component's id, `turret` and so on."""
    name: str
    seats: int = 1
    cover: Cover | None = None
    """None takes the design's interior cover."""
    weapon: Weapon | None = None
    arm_reach: int = 0
    number: int = 1
    """Tells stations of one kind apart."""

    @derived
    def id(self) -> str:
        return self.kind if self.number == 1 else f"{self.kind}-{self.number}"


@dataclass(frozen=True, slots=True)
class Component:
    id: str
    name: str
    slots: int = 1
    rarity: Rarity = Rarity.COMMON
    level: int = 3
    frames: tuple[str, ...] = ()
    """The frames that it fits; empty for all."""
    stacks: bool = False
    ac: int = 0
    hp: int = 0
    speed: int = 0
    stacked_speed: int = 0
    """Speed for each one after the first."""
    damage_threshold: int = 0
    mishap_threshold: int = 0
    crew_slots: int = 0
    passenger_slots: int = 0
    cover_steps: int = 0
    all_terrain: bool = False
    drift_dc: int | None = None
    ram_dice: Dice | None = None
    halves_self_damage: bool = False
    spikes: Dice | None = None
    station: Station | None = None
    provisional: tuple[str, ...] = ()

    @property
    def least_level(self) -> int:
        return max(self.level, self.rarity.level)


@frozen
class Slam:
    """A vehicle's Slam or Crushing Tracks."""

    name: str
    largest: Size
    dc: int
    damage: Dice


@frozen
class Design(Deriving):
    """A machine's final numbers. A frame is the design of a rig with no components."""

    id: str
    name: str
    kind: Kind
    art: str
    size: Size
    abilities: Abilities
    hp: int
    stations: tuple[Station, ...]
    crew_slots: int
    passenger_slots: int = 0
    armor: int = 0
    speed: int = 0
    damage_threshold: int = 0
    interior_cover: Cover = Cover.NONE
    defences: Defences = Defences()
    righting_crew: int = 2
    """Creatures needed to right it."""
    provisional: tuple[str, ...] = ()
    """Which of its numbers are not the rulebook's, by their keys in a content file."""
    picture: str | None = None
    """The key of the user's own picture, nose up, which is shown in place of `art`."""

    # Rigs
    mishap_threshold: int | None = None
    slots_by_level: tuple[tuple[int, int], ...] = ()
    level: int = 3
    components: tuple[Component, ...] = ()

    # Vehicles and siege weapons
    malfunction_score: int | None = None
    slam: Slam | None = None
    hatch_dc: int = HATCH_DC
    """For the STR check by which an enemy who clings outside gets in."""
    mileage: float | None = None
    tank: float | None = None
    mount_cover: Cover | None = None
    """The cover at a mounted siege weapon; None if it can carry none."""
    mount: str | None = None
    """The art of the siege weapon that it carries."""
    modular: bool = False

    __hash__ = kept_hash

    @property
    def ac(self) -> int:
        return self.abilities.constitution if self.kind is Kind.VEHICLE else self.armor

    @property
    def capacity(self) -> int:
        return self.crew_slots + self.passenger_slots

    @property
    def slots(self) -> int:
        return max((slots for level, slots in self.slots_by_level if level <= self.level), default=0)

    @property
    def slots_used(self) -> int:
        return sum(part.slots for part in self.components)

    @derived
    def gait(self) -> Gait:
        return Gait.TREADS if any(part.all_terrain for part in self.components) else Gait.WHEELS

    @derived
    def drift_dc(self) -> int | None:
        return min((part.drift_dc for part in self.components if part.drift_dc), default=None)

    @property
    def ram_dice(self) -> list[Dice]:
        return [part.ram_dice for part in self.components if part.ram_dice]

    @property
    def halves_self_damage(self) -> bool:
        return any(part.halves_self_damage for part in self.components)

    @derived
    def spikes(self) -> Dice | None:
        fitted = (part.spikes for part in self.components if part.spikes)
        return max(fitted, key=lambda dice: dice.mean, default=None)

    def station(self, place: str) -> Station | None:
        """The station with that id. Passengers and clingers have none."""
        return self._stations_by_id.get(place)

    @derived
    def _stations_by_id(self) -> dict[str, Station]:
        return {station.id: station for station in reversed(self.stations)}
