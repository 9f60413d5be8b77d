"""Rams, collisions, Slam and Crushing Tracks."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from game.rules.combat.damage import hurt, knock_prone
from game.rules.combat.hits import can_be_hurt, halved, stake, taken, trouble_threshold, upsets
from game.rules.driving import malfunctions
from game.rules.driving.course import Meeting, Stride, meeting
from game.rules.events import Placed, Rammed, Rule
from game.rules.house_rules import HouseRules, RamOverturns
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check, saving_throw
from game.rules.rolls.dice import Dice, Roll
from game.rules.rolls.odds import Amount, Spread, Stake, chance
from game.rules.space.free_spaces import room_beside_lane
from game.rules.state import State
from game.rules.units.designs import Slam
from game.rules.units.stats import Ability, Condition, DamageType
from game.rules.units.unit import Creature, Machine, Unit

BLUNT, SHARP = DamageType.BLUDGEONING, DamageType.PIERCING


def self_damage(rolled: Amount, rig: Machine) -> Amount:
    """What a collision deals to the rig, from what its ram dice showed."""
    return halved(halved(rolled)) if rig.design.halves_self_damage else halved(rolled)


def _is_prone(unit: Unit) -> bool:
    return unit.is_prone if isinstance(unit, Creature) else unit.is_overturned


def _knock_down(play: Resolution, target: Unit) -> None:
    """A machine's riders fall with it, though it is no crash."""
    knock_prone(play, target.name)
    for rider in play.state.riders(target):
        knock_prone(play, rider.name)


@dataclass(frozen=True, slots=True)
class Contact(ABC):
    """One thing that a driving machine meets."""

    machine: Machine
    target: Unit | None
    """None is something solid."""
    feet: int

    @abstractmethod
    def resolve(self, play: Resolution) -> int:
        """Play it out, and return what its main dice showed."""

    @abstractmethod
    def stake(self, state: State) -> Stake | None: ...

    def _floors(self, state: State, target: Unit, damaged: bool) -> bool:
        """Whether a failed save knocks the target prone."""
        if _is_prone(target):
            return False
        if isinstance(target, Creature):
            return Condition.PRONE not in target.defences.condition_immunities
        rule = state.rules.ram_overturns
        is_enough = damaged if rule is RamOverturns.PAST_THRESHOLD else rule is RamOverturns.FAILED_SAVE
        return is_enough and not target.is_destroyed

    def _overturns(
        self, state: State, target: Unit, hit: Spread, floors: bool, cut: Spread | None = None
    ) -> float:
        """The chance that a machine is overturned by a hit, by the `cut` of Spikes, or by being floored."""
        if not isinstance(target, Machine):
            return 0.0
        if floors and self._floors(state, target, False):
            return 1.0
        stays_up, trouble = np.ones(len(hit.values)), trouble_threshold(target)
        if floors and self._floors(state, target, True):
            stays_up[hit.values > 0] = 0
        if trouble is not None and (upset := upsets(state.rules, target)):
            stays_up[hit.values >= max(1, trouble)] *= 1 - upset
            stays_up[hit.values < target.hp] *= 1 - (upset * cut.at_least(max(1, trouble)) if cut else 0)
        return float((1 - stays_up) @ hit.chances)

    def _floor_chance(self, state: State, target: Unit, failed: float, hit: Spread) -> float:
        if self._floors(state, target, damaged=False):
            return failed
        return failed * hit.at_least(1) if self._floors(state, target, damaged=True) else 0.0


@dataclass(frozen=True, slots=True)
class RamContact(Contact):
    rules: HouseRules

    @property
    def has_run_up(self) -> bool:
        return self.feet >= self.rules.ram_feet_per_die

    @property
    def is_collision(self) -> bool:
        return self.target is None or meeting(self.machine, self.target) is Meeting.COLLISION

    @property
    def _dice(self) -> tuple[Dice, ...]:
        """The ram's own, and then Ram Plate's. With no run-up there are none at all."""
        return (self.rules.ram_dice(self.feet), *self.machine.design.ram_dice) if self.has_run_up else ()

    @property
    def _is_a_nudge(self) -> bool:
        """With no run-up, a machine is only pushed aside."""
        return not self.has_run_up and isinstance(self.target, Machine)

    def resolve(self, play: Resolution) -> int:
        rig = self.machine
        play.emit(Rammed(rig.name, self.target.name if self.target else None, self.feet, self.is_collision))
        rolled = play.roll(Roll.RAM, Rule.RAM, rig.name, self.rules.ram_dice(self.feet))
        if self.target is None or self._is_a_nudge:
            return rolled
        target = play.state.unit(self.target.name)
        amount = rolled + sum(play.roll(Roll.RAM_PLATE, Rule.RAM_PLATE, rig.name, d) for d in self._dice[1:])
        saved = play.passes(self._save(target))
        dealt = halved(amount) if saved else amount
        damaged = bool(self._dice) and hurt(play, target.name, dealt, BLUNT, Rule.RAM, rig.name) > 0
        if not saved:
            if rig.design.spikes and can_be_hurt(play.state.unit(target.name)):
                cut = play.roll(Roll.SPIKES, Rule.SPIKES, rig.name, rig.design.spikes)
                hurt(play, target.name, cut, SHARP, Rule.SPIKES, rig.name)
            if target.size <= rig.size and self._floors(play.state, target, damaged):
                _knock_down(play, target)
        return rolled

    def stake(self, state: State) -> Stake | None:
        target, design = self.target, self.machine.design
        if target is None:
            return None
        if self._is_a_nudge:
            return Stake(target.name)
        dice = self._dice
        dealt = reduce(Spread.__add__, map(Spread.of, dice)) if dice else Spread.certain(0)
        save = self._save(target)
        saved = chance(save)
        full, half = taken(target, dealt, BLUNT), taken(target, dealt.map(halved), BLUNT)
        spiked = _with_spikes(target, full, design.spikes) if design.spikes else full
        can_floor = target.size <= design.size
        cut = taken(target, Spread.of(design.spikes), SHARP) if design.spikes else None
        on_failing = self._overturns(state, target, full, can_floor, cut)
        return stake(
            self.rules,
            target,
            Spread.either([(1 - saved, full), (saved, half)]),
            dice,
            total=Spread.either([(1 - saved, spiked), (saved, half)]),
            save=save,
            floored=self._floor_chance(state, target, 1 - saved, full) if can_floor else 0.0,
            overturned=(1 - saved) * on_failing + saved * self._overturns(state, target, half, False),
        )

    def own_stake(self) -> Stake:
        """What the collision risks for the rig itself."""
        dice = self.rules.ram_dice(self.feet)
        dealt = Spread.of(dice).map(lambda rolled: self_damage(rolled, self.machine))
        return stake(self.rules, self.machine, taken(self.machine, dealt, BLUNT), (dice,))

    def _save(self, target: Unit) -> Check:
        return saving_throw(target, Ability.DEX, self.rules.ram_save_dc, Rule.RAM)


def _with_spikes(target: Unit, hit: Spread, spikes: Dice) -> Spread:
    """A failed ram save's two hits together. The first may rupture the armor that the second meets."""
    cut = taken(target, Spread.of(spikes), SHARP)
    trouble = trouble_threshold(target)
    if not isinstance(target, Machine) or target.is_rig or trouble is None:
        return hit + cut
    ruptures = np.where(hit.values >= trouble, malfunctions.RUPTURED, 0)
    deeper = taken(replace(target, ruptures=target.ruptures + 1), Spread.of(spikes), SHARP)
    sound = Spread(hit.values, hit.chances * (1 - ruptures))
    ruptured = Spread(hit.values, hit.chances * ruptures)
    return Spread.either([(1.0, sound + cut), (1.0, ruptured + deeper)])


@dataclass(frozen=True, slots=True)
class SlamContact(Contact):
    slam: Slam

    def resolve(self, play: Resolution) -> int:
        assert self.target is not None
        vehicle, target = self.machine.name, play.state.unit(self.target.name)
        play.emit(Rammed(vehicle, target.name, self.feet, collision=False))
        if play.passes(self._save(target)):
            return 0
        rolled = play.roll(Roll.DAMAGE, Rule.SLAM, vehicle, self._dice(target))
        damaged = hurt(play, target.name, rolled, BLUNT, Rule.SLAM, vehicle) > 0
        if self._floors(play.state, target, damaged):
            _knock_down(play, target)
        return rolled

    def stake(self, state: State) -> Stake:
        target = self.target
        assert target is not None
        save, dice = self._save(target), self._dice(target)
        failed, full = 1 - chance(save), taken(target, Spread.of(dice), BLUNT)
        hit = Spread.either([(failed, full), (1 - failed, Spread.certain(0))])
        floored = self._floor_chance(state, target, failed, full)
        overturned = self._overturns(state, target, full, True)
        return stake(
            state.rules, target, hit, (dice,), save=save, floored=floored, overturned=failed * overturned
        )

    def _save(self, target: Unit) -> Check:
        return saving_throw(target, Ability.DEX, self.slam.dc, Rule.SLAM)

    def _dice(self, target: Unit) -> Dice:
        return self.slam.damage.doubled if _is_prone(target) else self.slam.damage


def contact(rules: HouseRules, machine: Machine, target: Unit, feet: int) -> Contact:
    """A rig's ram, or the Slam of a vehicle that has one."""
    slam = machine.design.slam
    return (
        SlamContact(machine, target, feet, slam)
        if slam and not machine.is_rig
        else RamContact(machine, target, feet, rules)
    )


def contacts(rules: HouseRules, machine: Machine, stride: Stride, rammed: set[str]) -> list[Contact]:
    """What a step rams but those in `rammed`. What the rig collides with comes first."""
    fresh = sorted((unit for unit in stride.met if unit.name not in rammed), key=lambda unit: -unit.size)
    found = [contact(rules, machine, unit, stride.travelled) for unit in fresh]
    if stride.collision and (not fresh or machine.can_drive_over(fresh[0])):
        found.insert(0, RamContact(machine, None, stride.travelled, rules))
    return found


def push_aside(play: Resolution, name: str, rammed: frozenset[str]) -> None:
    """Clear the squares that a machine has ended its move on, of the standing and of those it felled."""
    state = play.state
    machine = state.machines[name]
    box = machine.box
    for unit in state.units:
        is_there = unit.at is not None and unit.name != name and unit.box.overlaps(box)
        if is_there and (isinstance(unit, Machine) or unit.hp or unit.name in rammed):
            play.emit(Placed(unit.name, room_beside_lane(state, unit, machine), Rule.RAM))
