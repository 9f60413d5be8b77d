"""Creatures and machines as they stand. They are frozen: an event replaces one with another."""

from dataclasses import field, replace
from enum import IntEnum

from game import limits
from game.rules.powers.vocabulary import ActiveEffect, Effect, Readied
from game.rules.rolls.dice import Favour
from game.rules.space.footing import Gait
from game.rules.space.grid import Box, Facing, Size, Square, footprint
from game.rules.units.designs import HELM, PASSENGER, Design, Kind
from game.rules.units.players import Player, Style
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import DEFENCELESS, HELD, Abilities, Ability, Condition, Defences, Proficiency
from game.rules.values import Deriving, derived, frozen

RUPTURE = 5
"""What each Ruptured Armor takes from the damage threshold."""


class Band(IntEnum):
    """A rig's speed band: the number of segments committed."""

    STOPPED = 0
    CRUISING = 1
    FAST = 2
    FULL_TILT = 3


BANDS = tuple(Band)


@frozen
class StationState:
    used_round: int = 0
    """The last round in which its main action was used."""
    used_by: str | None = None
    """On a vehicle or siege weapon: whose next turn frees it."""
    loaded: bool = False
    loaded_round: int = 0
    shots: int = 0
    streak: int = 0
    cooling: int = 0
    """Whole rounds that an overheated weapon has yet to miss."""
    damaged: bool = False
    is_readied: bool = False
    """Its use in `used_round` was a readied shot that has not gone off."""


@frozen
class Machine(Deriving):
    """A rig, a vehicle or a siege weapon on the ground."""

    name: str
    design: Design
    at: Square
    facing: Facing
    hp: int
    sides: tuple[str, ...] = ()
    """Every side that has held it, the present one last."""
    conditions: frozenset[Condition] = frozenset()
    band: Band = Band.STOPPED
    wreck_points: int = 0
    overloaded: bool = False
    fuel: float | None = None
    ruptures: int = 0
    stations: dict[str, StationState] = field(default_factory=dict, hash=False)
    helm_round: int = 0
    """The round of its last helm turn."""
    moved_round: int = 0
    is_under_way: bool = False
    """Whether it has moved in its last helm turn, and no round has passed without one."""
    out_of_action_for: frozenset[str] = frozenset()
    """The sides against which it has not been running at any moment of this round."""
    heave_round: int = 0
    heaves: int = 0
    """Creatures that have put their backs into righting it in `heave_round`."""
    favours: tuple[Favour, ...] = ()
    effects: tuple[ActiveEffect, ...] = ()
    hidden: bool = False
    """Its riders are hidden with it."""

    # So that any unit can be asked.
    aboard = None
    temp_hp = 0
    is_aloft = False

    @property
    def influences(self) -> tuple[Effect, ...]:
        return _distinct(self.effects) if self.effects else ()

    @derived
    def side(self) -> str | None:
        return self.sides[-1] if self.sides else None

    @property
    def size(self) -> Size:
        return self.design.size

    @property
    def ac(self) -> int:
        return _armored(self, self.design.ac) if self.effects else self.design.ac

    @property
    def max_hp(self) -> int:
        return self.design.hp

    @property
    def abilities(self) -> Abilities:
        return self.design.abilities

    @property
    def defences(self) -> Defences:
        return _guarded(self, self.design.defences) if self.effects else self.design.defences

    @property
    def gait(self) -> Gait:
        return self.design.gait

    @derived
    def box(self) -> Box:
        return footprint(self.at, self.design.size)

    @derived
    def is_rig(self) -> bool:
        return self.design.kind is Kind.RIG

    @derived
    def is_overturned(self) -> bool:
        return Condition.OVERTURNED in self.conditions

    @property
    def is_destroyed(self) -> bool:
        return Condition.DESTROYED in self.conditions

    @derived
    def is_inert(self) -> bool:
        """Whether it can neither swerve nor resist."""
        return self.hp == 0 or self.is_overturned or self.design.kind is Kind.SIEGE_WEAPON

    @property
    def has_live_stations(self) -> bool:
        """A rig's go on working while it is overturned, and no other machine's do."""
        return self.hp > 0 and (self.is_rig or not self.is_overturned)

    @property
    def miles_left(self) -> float | None:
        """How far the fuel in its tank will take it. None for a machine that burns none."""
        mileage = self.design.mileage
        return None if self.fuel is None or not mileage else self.fuel * mileage

    @property
    def is_out_of_fuel(self) -> bool:
        return self.fuel is not None and self.fuel <= 0

    @property
    def is_wobbling(self) -> bool:
        """Whether a mishap is still to be paid for in its next helm turn."""
        return Condition.WOBBLING in self.conditions

    @property
    def can_steer(self) -> bool:
        return Condition.STEERING_LOCKED not in self.conditions

    @property
    def damage_threshold(self) -> int:
        return max(0, self.design.damage_threshold - RUPTURE * self.ruptures)

    @property
    def pace(self) -> Band:
        """The band that a jump on or off meets. A vehicle that moved in its last helm turn is as Fast."""
        if self.is_rig:
            return self.band
        return Band.FAST if self.is_under_way and not self.is_inert else Band.STOPPED

    def can_drive_over(self, unit: "Unit") -> bool:
        """Whether it would carry on through a unit: a rig by a ram, a vehicle by its Slam."""
        if self.is_rig:
            return unit.size < self.size
        return self.design.slam is not None and unit.size <= self.design.slam.largest

    def station_state(self, station: str) -> StationState:
        """By a station's id. One that was never used is fresh."""
        return self.stations.get(station, _FRESH)


_FRESH = StationState()


@frozen
class Creature(Deriving):
    """On foot it has `at`. A rider has `aboard` and `place` instead, so it cannot be left behind."""

    name: str
    stats: StatBlock
    hp: int
    side: str | None = None
    at: Square | None = None
    aboard: str | None = None
    place: str = PASSENGER
    """A station's id, `passenger` or `clinging`."""
    initiative: int | None = None
    conditions: frozenset[Condition] = frozenset()
    reacted: bool = False
    player: Player | None = None
    """None leaves it, and `style`, to its side."""
    style: Style = Style.BALANCED
    favours: tuple[Favour, ...] = ()
    is_stock: bool = False
    """One of a scenario's crew as the game supplies it. It has no abilities but those that are played."""
    effects: tuple[ActiveEffect, ...] = ()
    temp_hp: int = 0
    slots_spent: tuple[int, ...] = ()
    """The level of each."""
    uses_spent: tuple[str, ...] = ()
    """A power's id for each."""
    concentration: str | None = None
    """The name of the power."""
    readied: Readied | None = None
    death_passes: int = 0
    death_failures: int = 0
    hidden: bool = False

    # So that any unit can be asked.
    damage_threshold = 0

    @property
    def influences(self) -> tuple[Effect, ...]:
        """Its traits and the effects on it."""
        return self.stats.traits + _distinct(self.effects) if self.effects else self.stats.traits

    @property
    def size(self) -> Size:
        return self.stats.size

    @property
    def ac(self) -> int:
        return _armored(self, self.stats.ac) if self.influences else self.stats.ac

    @property
    def max_hp(self) -> int:
        return self.stats.hp

    @property
    def abilities(self) -> Abilities:
        return self.stats.abilities

    @property
    def defences(self) -> Defences:
        defences = _guarded(self, self.stats.defences) if self.influences else self.stats.defences
        return defences.petrified() if Condition.PETRIFIED in self.conditions else defences

    @property
    def gait(self) -> Gait:
        if self.is_aloft:
            return Gait.WINGS
        return Gait.FINS if self.stats.swim else Gait.FEET

    @property
    def fly(self) -> int:
        if not self.effects:
            return self.stats.fly
        return max(self.stats.fly, *(each.effect.fly for each in self.effects))

    @derived
    def is_aloft(self) -> bool:
        is_free = self.aboard is None and not (self.fly == 0 or self.is_defenceless or self.is_held)
        return is_free and Condition.PRONE not in self.conditions

    @derived
    def speed(self) -> int:
        """On land, or in the air while it is aloft."""
        stats = self.stats
        return self.paced(
            max(stats.speed, self.fly) if self.is_aloft else stats.speed or self.fly or stats.swim
        )

    def paced(self, speed: int) -> int:
        """One of its speeds, as its effects leave it."""
        if influences := self.influences:
            speed = max(0, speed + sum(effect.speed for effect in influences))
            for effect in influences:
                speed = speed * effect.speed_percent // 100
        return min(speed, limits.SPEED)

    @property
    def is_dead(self) -> bool:
        return Condition.DEAD in self.conditions or Condition.DESTROYED in self.conditions

    @property
    def clings_to_life(self) -> bool:
        """Whether it is dying or stable."""
        return self.hp == 0 and self.stats.death_saves and not self.is_dead

    @property
    def is_dying(self) -> bool:
        return self.clings_to_life and Condition.STABLE not in self.conditions

    @property
    def takes_turns(self) -> bool:
        return self.hp > 0 or self.is_dying

    @property
    def can_react(self) -> bool:
        return not (
            self.reacted or self.is_incapacitated or any(each.no_reactions for each in self.influences)
        )

    @derived
    def box(self) -> Box:
        """Its footprint on foot. `State.box` serves for a rider too."""
        assert self.at is not None
        return footprint(self.at, self.stats.size)

    @property
    def is_down(self) -> bool:
        return self.hp == 0

    @derived
    def is_helpless(self) -> bool:
        """Whether it can neither act nor move, and so can do nothing but end its turn."""
        return self.is_defenceless or (self.is_incapacitated and (self.is_held or not self.speed))

    @derived
    def is_incapacitated(self) -> bool:
        """Whether it has no action, bonus action or reaction."""
        return self.is_defenceless or Condition.INCAPACITATED in self.conditions

    @property
    def is_prone(self) -> bool:
        """By the condition, or by lying senseless."""
        senseless = self.hp == 0 or Condition.UNCONSCIOUS in self.conditions
        can_fall = Condition.PRONE not in self.stats.defences.condition_immunities
        return Condition.PRONE in self.conditions or (senseless and can_fall)

    @property
    def is_defenceless(self) -> bool:
        return self.hp == 0 or not DEFENCELESS.isdisjoint(self.conditions)

    @property
    def is_held(self) -> bool:
        return not HELD.isdisjoint(self.conditions)

    @property
    def is_dodging(self) -> bool:
        return Condition.DODGING in self.conditions and not (self.is_incapacitated or self.is_held)

    @derived
    def is_at_helm(self) -> bool:
        return self.aboard is not None and self.place == HELM

    def is_proficient(self, proficiency: Proficiency) -> bool:
        return proficiency in self.stats.proficiencies

    def can_drive(self, machine: Machine) -> bool:
        """Only a rig needs proficiency. This asks nothing of place or condition."""
        return not machine.is_rig or self.stats.drives_rigs

    def is_fit_to_work(self, machine: Machine) -> bool:
        """Whether it is able to drive a machine, or fire a siege weapon. A rig needs only its movement."""
        if machine.is_rig:
            return self.stats.drives_rigs and not self.is_helpless
        return not self.is_incapacitated


Unit = Creature | Machine


def _distinct(effects: tuple[ActiveEffect, ...]) -> tuple[Effect, ...]:
    """Two of one kind do not add up."""
    return tuple({each.effect.id: each.effect for each in effects}.values())


def _armored(unit: Unit, ac: int) -> int:
    dexterity = unit.abilities.modifier(Ability.DEX)
    for effect in unit.influences:
        if effect.unarmored_ac:
            ac = max(ac, effect.unarmored_ac + dexterity)
    ac += sum(effect.ac for effect in unit.influences)
    return max(ac, *(effect.least_ac for effect in unit.influences))


def _guarded(unit: Unit, defences: Defences) -> Defences:
    resistances = defences.resistances.union(*(effect.resistances for effect in unit.influences))
    return defences if resistances == defences.resistances else replace(defences, resistances=resistances)


def are_friends(a: Unit, b: Unit) -> bool:
    """A unit with no side is nobody's friend."""
    return a.side is not None and a.side == b.side


def are_enemies(a: Unit, b: Unit) -> bool:
    """A unit with no side is nobody's enemy."""
    return a.side is not None and b.side is not None and a.side != b.side
