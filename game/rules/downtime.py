"""Between games: repairs, salvage, parts and fuel."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

from game.rules import commands
from game.rules.board import Board
from game.rules.building import build_rig
from game.rules.checks import Check, ability_check
from game.rules.designs import PASSENGER, Component, Design, Rarity
from game.rules.dice import Cup, Dice, Roll
from game.rules.events import Rolled, Rule
from game.rules.odds import Spread, chance
from game.rules.refusal import Reason, Refusal
from game.rules.repairs import FixPlan, plan_fix
from game.rules.resolution import Resolution
from game.rules.state import State, Turn
from game.rules.stats import Ability, Condition, Proficiency
from game.rules.units import Creature, Machine, StationState

RIG_HP_AN_HOUR = 10
RIGHTING_HOURS = 1
REPAIR_DC = 15
REPAIR_DICE = Dice(3, 6)
TOOL_ABILITIES = {Proficiency.SMITHS_TOOLS: Ability.DEX, Proficiency.TINKERS_TOOLS: Ability.INT}

_SLACK = 1e-9
"""Fuel is a float, and a journey of exactly the range must not fail by rounding."""


@dataclass(frozen=True, slots=True)
class Camp:
    """Machines at rest, those who can work on them, and the spare parts."""

    machines: dict[str, Machine] = field(default_factory=dict)
    crew: dict[str, Creature] = field(default_factory=dict)
    parts: tuple[Component, ...] = ()
    sold_out: frozenset[str] = frozenset()
    """The ids of components that a Resources check has failed to find at this source."""
    hours: int = 0

    @classmethod
    def after(cls, state: State) -> "Camp":
        """What a game leaves. A creature that is down does no work."""
        return cls(
            {name: at_rest(machine) for name, machine in state.machines.items()},
            {
                name: replace(each, conditions=frozenset(), favours=())
                for name, each in state.creatures.items()
                if each.hp
            },
        )

    def machine(self, name: str) -> Machine:
        if name not in self.machines:
            raise Refusal(Reason.NOT_A_MACHINE if name in self.crew else Reason.NO_SUCH_UNIT, name=name)
        return self.machines[name]

    def worker(self, name: str) -> Creature:
        if name not in self.crew:
            raise Refusal(Reason.NO_SUCH_WORKER, name=name)
        return self.crew[name]

    def hiring(self, creature: Creature) -> "Camp":
        return replace(self, crew={creature.name: creature} | self.crew)

    def with_changes(self, machine: Machine, hours: int = 0, **changes: Any) -> "Camp":
        """The camp after so many hours' work has changed a machine."""
        machines = self.machines | {machine.name: replace(machine, **changes)}
        return replace(self, machines=machines, hours=self.hours + hours)


def at_rest(machine: Machine) -> Machine:
    """A machine with only what outlasts a fight: damage, wreck points, malfunctions and fuel."""
    return Machine(
        machine.name,
        machine.design,
        machine.at,
        machine.facing,
        machine.hp,
        machine.sides[-1:],
        machine.conditions - {Condition.WOBBLING},
        wreck_points=machine.wreck_points,
        fuel=machine.fuel,
        ruptures=machine.ruptures,
        stations={id: StationState(damaged=True) for id, now in machine.stations.items() if now.damaged},
    )


def conditions(machine: Machine) -> list[Condition]:
    return _scene(Camp()).conditions(machine)


def repair_hours(rig: Machine) -> int:
    """The hours that would bring a rig to full hit points."""
    return math.ceil((rig.max_hp - rig.hp) / RIG_HP_AN_HOUR)


def tool_check(worker: Creature, tools: Proficiency) -> Check:
    bonus = worker.stats.proficiency_bonus if worker.is_proficient(tools) else 0
    return ability_check(worker, TOOL_ABILITIES[tools], REPAIR_DC, Rule.REPAIR, bonus=bonus)


def resources_check(rarity: Rarity, by: str, bonus: int) -> Check:
    return Check(Roll.CHECK, Rule.RESOURCES, by, bonus, rarity.resources_dc)


def expected_hours(vehicle: Machine, check: Check) -> float:
    """The mean number of hourly checks that would bring a vehicle to full hit points."""
    passing, mended = chance(check), Spread.of(REPAIR_DICE)
    outcomes = list(zip(mended.values.tolist(), mended.chances.tolist(), strict=True))
    successes = [0.0]
    for missing in range(1, vehicle.max_hp - vehicle.hp + 1):
        successes.append(1 + sum(p * successes[max(0, missing - hp)] for hp, p in outcomes))
    return successes[-1] / passing if passing else math.inf


def gallons_for(vehicle: Machine, miles: float) -> float:
    if vehicle.fuel is None or not vehicle.design.mileage:
        raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
    return miles / vehicle.design.mileage


def require_roadworthy(machine: Machine) -> None:
    """Refuse a machine that could not set out."""
    _require_whole(machine)
    if not machine.hp:
        raise Refusal(Reason.BROKEN_DOWN, machine=machine.name)
    if machine.is_overturned:
        raise Refusal(Reason.OVERTURNED, machine=machine.name)


@dataclass(frozen=True, slots=True)
class Work:
    """A step as it turned out."""

    step: "Step"
    before: Camp
    after: Camp
    rolls: tuple[Rolled, ...]


class Step(ABC):
    """One piece of downtime."""

    __slots__ = ()

    def take(self, camp: Camp, cup: Cup) -> Work:
        """Do it. If it raises `Refusal`, no die has been thrown."""
        play = Resolution(_scene(camp), cup)
        after = self._resolve(camp, play)
        return Work(self, camp, after, tuple(event for event in play.events if isinstance(event, Rolled)))

    def refusal(self, camp: Camp) -> Refusal | None:
        """Why it cannot be done, if it cannot."""
        try:
            self.take(camp, Cup(0))
        except Refusal as refusal:
            return refusal
        return None

    @abstractmethod
    def _resolve(self, camp: Camp, play: Resolution) -> Camp: ...


@dataclass(frozen=True, slots=True)
class Right(Step):
    machine: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        machine = _require_whole(camp.machine(self.machine))
        if not machine.is_overturned:
            raise Refusal(Reason.NOT_OVERTURNED, machine=machine.name)
        return camp.with_changes(
            machine, RIGHTING_HOURS, conditions=machine.conditions - {Condition.OVERTURNED}
        )


@dataclass(frozen=True, slots=True)
class ClearWreck(Step):
    """A Machinist clears them all: at an action each, they take no time worth counting."""

    machine: str
    by: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = _require_whole(camp.machine(self.machine))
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
        rig = _require_damaged(_require_rig(camp.machine(self.machine)))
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
class Fix(Step):
    """The same fix as in a fight, on a vehicle that stands still."""

    machine: str
    malfunction: Condition
    by: str

    def check(self, camp: Camp) -> Check:
        return self._plan(camp).check

    def _plan(self, camp: Camp) -> FixPlan:
        vehicle = _require_whole(camp.machine(self.machine))
        fixer = replace(camp.worker(self.by), aboard=vehicle.name, place=PASSENGER)
        return plan_fix(_scene(camp, fixer), fixer, commands.Fix(self.malfunction, vehicle.name))

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        self._plan(camp).resolve(play)
        return camp.with_changes(at_rest(play.state.machines[self.machine]))


@dataclass(frozen=True, slots=True)
class Dismantle(Step):
    machine: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = _require_whole(_require_rig(camp.machine(self.machine)))
        if rig.hp:
            raise Refusal(Reason.STILL_RUNNING, machine=rig.name)
        return camp.with_changes(rig, conditions=frozenset({Condition.DESTROYED}))


@dataclass(frozen=True, slots=True)
class Strip(Step):
    """A destroyed rig gives up every component, and nothing is left of it."""

    machine: str

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        wreck = _require_rig(camp.machine(self.machine))
        if not wreck.is_destroyed:
            raise Refusal(Reason.NOT_A_WRECK, machine=wreck.name)
        others = {name: machine for name, machine in camp.machines.items() if machine is not wreck}
        return replace(camp, machines=others, parts=camp.parts + wreck.design.components)


@dataclass(frozen=True, slots=True)
class Source(Step):
    """A Machinist's Resources check. The subclass is not in the rulebooks, so the user gives the bonus."""

    part: Component
    by: str
    bonus: int = 0

    def check(self, camp: Camp) -> Check:
        if not camp.worker(self.by).is_proficient(Proficiency.MACHINIST):
            raise Refusal(Reason.NO_RESOURCES, creature=self.by)
        if self.part.id in camp.sold_out:
            raise Refusal(Reason.SOLD_OUT, component=self.part.name)
        return resources_check(self.part.rarity, self.by, self.bonus)

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        if play.passes(self.check(camp)):
            return replace(camp, parts=(*camp.parts, self.part))
        return replace(camp, sold_out=camp.sold_out | {self.part.id})


@dataclass(frozen=True, slots=True)
class MoveOn(Step):
    """Time passes or a new source is found, so failed Resources checks may be tried again."""

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        return replace(camp, sold_out=frozenset())


@dataclass(frozen=True, slots=True)
class Install(Step):
    machine: str
    part: Component
    frame: Design

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = _require_rig(camp.machine(self.machine))
        part, spares = _taken_from(camp.parts, self.part.id)
        if part is None:
            raise Refusal(Reason.NO_SUCH_PART, component=self.part.name)
        refitted = _refit(camp, rig, self.frame, rig.design.level, (*rig.design.components, part))
        return replace(refitted, parts=spares)


@dataclass(frozen=True, slots=True)
class Remove(Step):
    machine: str
    part: Component
    frame: Design

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = _require_rig(camp.machine(self.machine))
        part, left = _taken_from(rig.design.components, self.part.id)
        if part is None:
            raise Refusal(Reason.NOT_FITTED, machine=rig.name, component=self.part.name)
        return replace(_refit(camp, rig, self.frame, rig.design.level, left), parts=(*camp.parts, part))


@dataclass(frozen=True, slots=True)
class SetLevel(Step):
    """The rig's builder has gained a level, which may open a slot or allow a component."""

    machine: str
    level: int
    frame: Design

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        rig = _require_rig(camp.machine(self.machine))
        return _refit(camp, rig, self.frame, self.level, rig.design.components)


@dataclass(frozen=True, slots=True)
class Refuel(Step):
    """So many gallons, or as many as the tank takes."""

    machine: str
    gallons: float | None = None

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        vehicle = _require_whole(camp.machine(self.machine))
        fuel, tank = vehicle.fuel, vehicle.design.tank
        if fuel is None or tank is None:
            raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
        if fuel >= tank:
            raise Refusal(Reason.TANK_FULL, machine=vehicle.name)
        return camp.with_changes(
            vehicle, fuel=tank if self.gallons is None else min(tank, fuel + self.gallons)
        )


@dataclass(frozen=True, slots=True)
class Travel(Step):
    machine: str
    miles: float

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        vehicle = camp.machine(self.machine)
        needed, fuel = gallons_for(vehicle, self.miles), vehicle.fuel or 0
        require_roadworthy(vehicle)
        if needed > fuel + _SLACK:
            raise Refusal(Reason.TOO_FAR, machine=vehicle.name, miles=self.miles, needed=needed, fuel=fuel)
        return camp.with_changes(vehicle, fuel=max(0.0, fuel - needed))


def _scene(camp: Camp, actor: Creature | None = None) -> State:
    """The camp as the rules of play see it, so that their dice and fixes serve here too."""
    crew = {actor.name: actor} if actor else {}
    return State(Board((".",)), camp.machines, crew, round=1, turn=Turn(actor.name if actor else None))


def _refit(camp: Camp, rig: Machine, frame: Design, level: int, parts: tuple[Component, ...]) -> Camp:
    """A rig never heals on its own, so hit points that a new part allows are still to be repaired."""
    _require_whole(rig)
    old = rig.design
    design = replace(build_rig(frame, level, parts), id=old.id, name=old.name, picture=old.picture)
    return camp.with_changes(rig, design=design, hp=min(rig.hp, design.hp))


def _taken_from(parts: tuple[Component, ...], id: str) -> tuple[Component | None, tuple[Component, ...]]:
    """One part with that id, if there is one, and the rest."""
    for number, part in enumerate(parts):
        if part.id == id:
            return part, parts[:number] + parts[number + 1 :]
    return None, parts


def _require_rig(machine: Machine) -> Machine:
    if not machine.is_rig:
        raise Refusal(Reason.NOT_A_RIG, machine=machine.name)
    return machine


def _require_whole(machine: Machine) -> Machine:
    if machine.is_destroyed:
        raise Refusal(Reason.DESTROYED, machine=machine.name)
    return machine


def _require_damaged(machine: Machine) -> Machine:
    if _require_whole(machine).hp >= machine.max_hp:
        raise Refusal(Reason.UNDAMAGED, machine=machine.name)
    return machine
