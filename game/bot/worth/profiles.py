"""What one kind of unit can do to another, asked of the core once on a bare board and then remembered."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.bot.caches import Shared
from game.bot.worth.outlines import Outline, outline
from game.bot.worth.reserves import is_limited
from game.rules import referee
from game.rules.commands import Attack, Command, Fire, FireAt, UsePower
from game.rules.driving.ramming import RamContact, SlamContact
from game.rules.house_rules import HouseRules
from game.rules.options import is_harmful
from game.rules.powers.strength import most_targets, weapon_of
from game.rules.powers.using import aimed
from game.rules.powers.vocabulary import Power
from game.rules.refusal import Refusal
from game.rules.rolls.odds import Stake
from game.rules.space.board import Board
from game.rules.space.grid import SQUARE_FEET, Square
from game.rules.space.terrain import Terrain
from game.rules.state import State, Turn
from game.rules.turns.multiattack import attacks_bought, fits
from game.rules.units.designs import PASSENGER
from game.rules.units.stat_block import Routine, StatBlock, Weapon
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, StationState, Unit
from game.rules.values import derived, replace

NO_STAKE = Stake("")


Rules = Shared[HouseRules]


def firepower(weapon: Weapon | None) -> float:
    """A weapon's mean damage, with half as much again if it takes an area or is hard on machines."""
    if weapon is None or weapon.tethers:
        return 0.0
    mean = weapon.damage.mean
    for payload in weapon.on_hit:
        mean += sum(each.dice.mean for each in payload.damage) * (0.7 if payload.save else 1)
    return mean * (1.5 if weapon.area or weapon.doubles_against_objects else 1)


@lru_cache(maxsize=1 << 10)
def punch(stats: StatBlock) -> float:
    """The `firepower` of a creature's best action. A power that runs out counts for half."""
    weapons = max(map(firepower, stats.attacks), default=0) * stats.attacks_per_action
    if stats.multiattack:
        single = max(map(firepower, stats.attacks), default=0)
        weapons = max(single, *(_routine_power(stats, each, SQUARE_FEET) for each in stats.multiattack))
    extras = sum(each.extra.dice.mean for each in stats.traits if each.extra) / 2
    powers = (
        firepower(replace(weapon_of(stats, power, power.level), area=power.area))
        * power.targets
        / (2 if is_limited(power) else 1)
        for power in filter(is_harmful, stats.actions)
    )
    return max(weapons + extras, max(powers, default=0))


def _routine_power(stats: StatBlock, routine: Routine, feet: int) -> float:
    reaching = {each.name: firepower(each) for each in stats.attacks if each.longest >= feet}
    return sum(max((reaching.get(name, 0) for name in choice), default=0) for choice in routine)


def _times(creature: Creature, weapon: Weapon, feet: int) -> float:
    """How many attacks like this one an action that begins with it is worth, from so far off."""
    stats = creature.stats
    if not stats.multiattack:
        return attacks_bought(creature)
    routines = (each for each in stats.multiattack if fits(each, [weapon.name]))
    whole = max((_routine_power(stats, each, feet) for each in routines), default=0)
    return max(1, whole / firepower(weapon)) if firepower(weapon) > 0 else 1


def fights_from_afar(stats: StatBlock) -> bool:
    """Whether it has a ranged weapon, or a ranged power that never runs out."""
    return stats.shoots or any(
        is_harmful(power) and power.range > 2 * SQUARE_FEET and not is_limited(power)
        for power in stats.actions
    )


def can_fight(creature: Creature) -> bool:
    return bool(creature.stats.attacks) or any(map(is_harmful, creature.stats.actions))


def is_a_boarder(creature: Creature) -> bool:
    """Whether it would jump aboard to fight. A caster or a flier does better where it is."""
    return not (creature.is_aloft or (creature.stats.is_a_caster and fights_from_afar(creature.stats)))


def reach_of(power: Power) -> int:
    """The farthest that it can touch anything."""
    return max(SQUARE_FEET, power.range + (power.area.feet if power.area else 0))


@dataclass(frozen=True, eq=False)
class Profile:
    """An outline without its name and side: all that is left may change the odds of a blow."""

    unit: Unit
    ride: "Profile | None" = None

    @derived
    def longest(self) -> int:
        """The range of the farthest-reaching weapon that it could use."""
        own = self.unit.stats.attacks if isinstance(self.unit, Creature) else ()
        return max((weapon.longest for weapon in (*own, self.gun) if weapon), default=0)

    @property
    def gun(self) -> Weapon | None:
        """The weapon at its station."""
        if self.ride and isinstance(self.unit, Creature) and isinstance(self.ride.unit, Machine):
            station = self.ride.unit.design.station(self.unit.place)
            return station.weapon if station else None
        return None


def profile_of(state: State, unit: Unit) -> Profile:
    """Equal profiles are one object, which is quick to hash."""
    if isinstance(unit, Creature) and unit.aboard:
        return _profile(outline(unit), outline(state.machines[unit.aboard]), unit.place)
    return _profile(outline(unit))


def seated(creature: Creature, machine: Machine, place: str) -> Profile:
    """A creature as it would be at a place aboard."""
    return _profile(outline(creature), outline(machine), place)


@lru_cache(maxsize=1 << 12)
def _profile(named: Outline, ride: Outline | None = None, place: str = PASSENGER) -> Profile:
    unit = named.value
    if isinstance(unit, Creature):
        unit = replace(unit, name="", side=None, hp=unit.max_hp, aboard=None, place=place)
    else:
        loaded = {station.id: StationState(loaded=True) for station in unit.design.stations}
        steady = unit.conditions - {Condition.WOBBLING}
        unit = replace(unit, name="", sides=(), conditions=steady, stations=loaded)
    return _only_profile(unit, ride and _profile(ride))


_only_profile = lru_cache(maxsize=1 << 12)(Profile)


class Blow(NamedTuple):
    """One weapon against one target, over a band of range in which the odds are the same."""

    nearest: int
    farthest: int
    weapon: Weapon
    mounted: bool
    stake: Stake
    hit: float
    times: float
    """How many an action buys. The rest of a Multiattack counts as so many of this one."""


@lru_cache(maxsize=1 << 13)
def blows(attacker: Profile, target: Profile, rules: Rules, together: bool = False) -> tuple[Blow, ...]:
    """Every attack of one on the other in the open. `together` puts both on the target's machine."""
    assert isinstance(attacker.unit, Creature)
    stats, gun = attacker.unit.stats, attacker.gun
    found = []
    for weapon, mounted in [*((each, False) for each in stats.attacks), *([(gun, True)] if gun else [])]:
        for nearest, farthest in _bands(weapon, together):
            state = _face_to_face(attacker, target, 0 if together else nearest, rules)
            try:
                odds = referee.odds(state, _command(state, weapon, mounted))
            except Refusal:
                continue
            stake = next((each for each in odds.stakes if each.unit == "target"), NO_STAKE)
            times = 1 if mounted else _times(attacker.unit, weapon, nearest)
            found.append(Blow(nearest, farthest, weapon, mounted, stake, odds.success or 1.0, times))
    return tuple(found)


@lru_cache(maxsize=1 << 13)
def casts(
    user: Profile, target: Profile, power: Power, level: int | None, rules: Rules, together: bool
) -> tuple[Blow, ...]:
    """`blows`, for one dart of a power, or for one unit in its area."""
    assert isinstance(user.unit, Creature)
    weapon, reach = replace(weapon_of(user.unit.stats, power, level), area=power.area), reach_of(power)
    single = replace(power, area=None, range=reach, targets=1, higher_targets=0)
    found = []
    for nearest, farthest in _bands(weapon, together) if power.attack else [(SQUARE_FEET, reach)]:
        state = _face_to_face(user, target, 0 if together else nearest, rules)
        command = UsePower(power.id, ("target",))
        try:
            odds = aimed(state, state.creatures["attacker"], single, level, command).odds(state)
        except Refusal:
            continue
        times = most_targets(power, level) if power.repeats else 1
        found.append(Blow(nearest, farthest, weapon, False, odds.stakes[0], odds.success or 1.0, times))
    return tuple(found)


def most_run_ups(rules: HouseRules) -> int:
    """A run-up is the feet for one ram die. With no dice allowed, the first still makes a ram of a nudge."""
    return max(1, rules.max_ram_dice)


def wobble_rounds(rules: HouseRules) -> float:
    """The rounds that a wobble costs. One segment is a third of a round on a straight, and all at a bend."""
    return 1.0 if rules.wobble_takes_the_turn else 0.5


@lru_cache(maxsize=1024)
def rams(rammer: Profile, target: Profile, rules: Rules) -> tuple[tuple[Stake, Stake], ...]:
    """What a ram or slam risks for its target and for the rammer, by each run-up travelled."""
    machine, state = rammer.unit, State(bare_board(1), {}, {}, rules=rules.value)
    assert isinstance(machine, Machine)
    most, run_up = most_run_ups(state.rules), state.rules.ram_feet_per_die
    if not machine.is_rig:
        slam = machine.design.slam
        stake = SlamContact(machine, target.unit, 0, slam).stake(state) if slam else NO_STAKE
        return ((stake, NO_STAKE),) * (most + 1)
    contacts = (RamContact(machine, target.unit, run_up * each, state.rules) for each in range(1, most + 1))
    stakes = (
        (each.stake(state) or NO_STAKE, each.own_stake() if each.is_collision else NO_STAKE)
        for each in contacts
    )
    return ((NO_STAKE, NO_STAKE), *stakes)


def _bands(weapon: Weapon, together: bool) -> Iterator[tuple[int, int]]:
    edges = {weapon.longest}
    if not weapon.area:
        edges |= {SQUARE_FEET, weapon.reach, weapon.awkward_within, *(weapon.range or ())}
    nearest = SQUARE_FEET
    for edge in [SQUARE_FEET] if together else sorted(edges):
        if nearest <= edge <= weapon.longest:
            yield nearest, edge
            nearest = (edge // SQUARE_FEET + 1) * SQUARE_FEET


def _command(state: State, weapon: Weapon, mounted: bool) -> Command:
    if not mounted:
        return Attack("target", weapon.name)
    box = state.box(state.unit("target"))
    return FireAt((box.x, box.y)) if weapon.area else Fire("target")


def _face_to_face(attacker: Profile, target: Profile, feet: int, rules: Rules) -> State:
    """The two so many feet apart, or with 0 on one machine."""
    x = (attacker.ride or attacker).unit.size.span - 1 + feet // SQUARE_FEET
    state = State(bare_board(x + 8), {}, {}, rules=rules.value, round=1)
    state.turn = Turn("attacker")
    put(state, attacker, "attacker", (0, 0))
    put(state, target, "target", (x, 0))
    if not feet:
        state.creatures["attacker"] = replace(state.creatures["attacker"], aboard="target's")
        del state.machines["attacker's"]
    return state


def put(state: State, profile: Profile, name: str, at: Square) -> None:
    """Add a profile to a state as a unit, with any machine that it rides."""
    unit = profile.unit
    if isinstance(unit, Machine):
        state.machines[name] = replace(unit, name=name, at=at)
    elif profile.ride:
        put(state, profile.ride, f"{name}'s", at)
        state.creatures[name] = replace(unit, name=name, side=name, aboard=f"{name}'s")
    else:
        state.creatures[name] = replace(unit, name=name, side=name, at=at)


@lru_cache(maxsize=64)
def bare_board(width: int) -> Board:
    """Open ground, deep enough for any footprint."""
    return Board((Terrain.GROUND * width,) * 8)
