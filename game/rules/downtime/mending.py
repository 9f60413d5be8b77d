"""Righting, repairing and fixing a machine."""

import math
from dataclasses import dataclass, replace

from game.rules import commands
from game.rules.downtime.camp import Camp, Step, as_state, at_rest, require_rig, require_whole
from game.rules.events import Rule
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check, ability_check
from game.rules.rolls.dice import Dice, Roll
from game.rules.rolls.odds import Spread, chance
from game.rules.units.designs import PASSENGER
from game.rules.units.repairs import FixPlan, plan_fix
from game.rules.units.stats import Ability, Condition, Proficiency
from game.rules.units.unit import Creature, Machine

RIG_HP_AN_HOUR = 10
RIGHTING_HOURS = 1
REPAIR_DC = 15
REPAIR_DICE = Dice(3, 6)
TOOL_ABILITIES = {Proficiency.SMITHS_TOOLS: Ability.DEX, Proficiency.TINKERS_TOOLS: Ability.INT}


def repair_hours(rig: Machine) -> int:
    """The hours that would bring a rig to full hit points."""
    return math.ceil((rig.max_hp - rig.hp) / RIG_HP_AN_HOUR)


def tool_check(worker: Creature, tools: Proficiency) -> Check:
    """The check for an hour's work on a vehicle, with one set of tools."""
    bonus = worker.stats.proficiency_bonus if worker.is_proficient(tools) else 0
    return ability_check(worker, TOOL_ABILITIES[tools], REPAIR_DC, Rule.REPAIR, bonus=bonus)


def expected_hours(vehicle: Machine, check: Check) -> float:
    """The mean number of hourly checks that would bring a vehicle to full hit points."""
    passing, mended = chance(check), Spread.of(REPAIR_DICE)
    outcomes = list(zip(mended.values.tolist(), mended.chances.tolist(), strict=True))
    successes = [0.0]
    for missing in range(1, vehicle.max_hp - vehicle.hp + 1):
        successes.append(1 + sum(p * successes[max(0, missing - hp)] for hp, p in outcomes))
    return successes[-1] / passing if passing else math.inf


@dataclass(frozen=True, slots=True)
class SetUpright(Step):
    machine: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        machine = require_whole(camp.machine(self.machine))
        if not machine.is_overturned:
            raise Refusal(Reason.NOT_OVERTURNED, machine=machine.name)
        return camp.with_changes(
            machine, RIGHTING_HOURS, conditions=machine.conditions - {Condition.OVERTURNED}
        )


@dataclass(frozen=True, slots=True)
class ClearWreckPoints(Step):
    """A Machinist clears them all: at an action each, they take no time worth counting."""

    machine: str
    by: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = require_whole(camp.machine(self.machine))
        if not rig.wreck_points:
            raise Refusal(Reason.NO_WRECK_POINTS, machine=rig.name)
        if not camp.worker(self.by).is_proficient(Proficiency.MACHINIST):
            raise Refusal(Reason.NOT_A_MACHINIST, creature=self.by)
        return camp.with_changes(rig, wreck_points=0)


@dataclass(frozen=True, slots=True)
class RepairRig(Step):
    """So many hours of work, or as many as it needs."""

    machine: str
    hours: int | None = None

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = _require_damaged(require_rig(camp.machine(self.machine)))
        if rig.wreck_points and not rig.hp:
            raise Refusal(Reason.WRECK_POINTS_FIRST, machine=rig.name)
        hours = repair_hours(rig) if self.hours is None else min(self.hours, repair_hours(rig))
        return camp.with_changes(rig, hours, hp=min(rig.max_hp, rig.hp + hours * RIG_HP_AN_HOUR))


@dataclass(frozen=True, slots=True)
class LeaveStation(Step):
    creature: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        worker = camp.worker(self.creature)
        if worker.aboard is None:
            raise Refusal(Reason.NOT_ABOARD, creature=worker.name)
        return replace(camp, crew=camp.crew | {worker.name: replace(worker, aboard=None, place=PASSENGER)})


@dataclass(frozen=True, slots=True)
class RepairVehicle(Step):
    """An hour's work on a vehicle or siege weapon, with the tools named or else the worker's best."""

    machine: str
    by: str
    tools: Proficiency | None = None

    def check(self, camp: Camp) -> Check:
        """Raises `Refusal` if the work cannot be done."""
        vehicle, worker = camp.machine(self.machine), camp.worker(self.by)
        if vehicle.is_rig:
            raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
        _require_damaged(vehicle)
        check = tool_check(worker, self.tools_used(camp))
        if worker.aboard == vehicle.name and vehicle.design.station(worker.place):
            raise Refusal(Reason.ON_STATION, creature=worker.name, machine=vehicle.name)
        return check

    def tools_used(self, camp: Camp) -> Proficiency:
        worker = camp.worker(self.by)
        carried = [each for each in TOOL_ABILITIES if each in worker.stats.carries]
        if not carried:
            raise Refusal(Reason.NO_TOOLS, creature=worker.name)
        if self.tools and self.tools not in carried:
            raise Refusal(Reason.NOT_THOSE_TOOLS, creature=worker.name)
        return self.tools or max(carried, key=lambda tools: chance(tool_check(worker, tools)))

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        passed, vehicle = play.passes(self.check(camp)), camp.machine(self.machine)
        mended = play.roll(Roll.REPAIR, Rule.REPAIR, self.by, REPAIR_DICE) if passed else 0
        return camp.with_changes(vehicle, 1, hp=min(vehicle.max_hp, vehicle.hp + mended))


@dataclass(frozen=True, slots=True)
class FixMalfunction(Step):
    """The same fix as in a fight, on a vehicle that stands still."""

    machine: str
    malfunction: Condition
    by: str

    def check(self, camp: Camp) -> Check:
        """Raises `Refusal` if the fix cannot be tried."""
        return self._plan(camp).check

    def _plan(self, camp: Camp) -> FixPlan:
        vehicle = require_whole(camp.machine(self.machine))
        fixer = replace(camp.worker(self.by), aboard=vehicle.name, place=PASSENGER)
        return plan_fix(as_state(camp, fixer), fixer, commands.Fix(self.malfunction, vehicle.name))

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        self._plan(camp).resolve(play)
        return camp.with_changes(at_rest(play.state.machines[self.machine]))


def _require_damaged(machine: Machine) -> Machine:
    if require_whole(machine).hp >= machine.max_hp:
        raise Refusal(Reason.UNDAMAGED, machine=machine.name)
    return machine
