"""The way ahead of a machine. This is the one movement loop: moves, previews and overlays read it."""

from collections.abc import Iterator
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from game.rules.combat.tethers import leashes, overstretched
from game.rules.driving import helm
from game.rules.driving.helm import Handling, Resource, Spent, Steering, Use
from game.rules.refusal import Reason, Refusal
from game.rules.space.cover import is_in_sight
from game.rules.space.footing import Going
from game.rules.space.grid import (
    FACINGS,
    SQUARE_FEET,
    STEPS,
    Box,
    Diagonals,
    Facing,
    Square,
    footprint,
    overlapping,
)
from game.rules.space.terrain import Terrain
from game.rules.state import Halt, State
from game.rules.turns.economy import require_running
from game.rules.units.designs import HELM
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import derived, frozen, maker

FEET_A_MILE = 5280

# Looking up an enum's member is slow, and `step` is the hottest code there is.
_DIFFICULT, _SOLID = Going.DIFFICULT, Going.SOLID

_STRIDES = {
    rule: {odd: [rule.stride(way, odd) for way in FACINGS] for odd in (False, True)} for rule in Diagonals
}

_HALTS = {
    Halt.WOBBLE: Reason.WOBBLING,
    Halt.SKID: Reason.SKIDDED,
    Halt.COLLISION: Reason.COLLIDED,
    Halt.STALL: Reason.STALLED,
}


class Stride(NamedTuple):
    """A machine after a step. After a collision `at` is its last free position."""

    at: Square
    facing: Facing
    spent: Spent
    travelled: int
    """Feet covered in this helm turn."""
    odd_diagonal: bool
    difficult: bool = False
    met: tuple[Unit, ...] = ()
    solid: bool = False
    collision: bool = False
    finish: bool = False
    """It touches its side's zone."""


_stride = maker(Stride)


@frozen
class Lane:
    """The steps straight ahead, and why there are no more."""

    start: Stride
    strides: list[Stride]
    stop: Refusal | None
    """None if the lane ends in a collision, at the finish, or at the length asked for."""

    @property
    def end(self) -> Stride:
        return self.strides[-1] if self.strides else self.start

    def feet(self, stride: Stride) -> int:
        """How far along the lane one of its strides is."""
        return stride.travelled - self.start.travelled


def handling(state: State, machine: Machine) -> Handling:
    """A machine's speed and turns as things stand, with its load and any Engine Trouble."""
    helmsman = state.actor if state.turn.machine == machine.name else None
    halved = helmsman is not None and state.turn.half_speed
    return Handling(
        machine.design.speed // 2 if halved else machine.design.speed,
        not machine.is_rig,
        state.is_overloaded(machine),
        machine.design.drift_dc,
        state.rules.turn_mid_segment,
        helmsman is not None and helmsman.is_incapacitated,
        state.rules.fast_turn_dc,
    )


def fuel_feet(machine: Machine) -> float:
    """The feet that its fuel will carry it, with a hair to spare for rounding."""
    miles = machine.miles_left
    return inf if miles is None else miles * FEET_A_MILE + 1e-6


class Meeting(Enum):
    """What comes of ramming a unit."""

    OVERRUN = auto()
    """The machine carries on through it."""
    COLLISION = auto()
    """The machine stops short of it, and needs the run-up for one die."""
    BARRED = auto()


def meeting(machine: Machine, unit: Unit) -> Meeting:
    if machine.can_drive_over(unit):
        return Meeting.OVERRUN
    return Meeting.COLLISION if machine.is_rig else Meeting.BARRED


def spared(state: State, machine: Machine) -> frozenset[str]:
    """Whom the next ram will not harm: a rig rams each target once a turn, and a vehicle once a pass."""
    return state.turn.rammed if machine.is_rig else frozenset()


def require_drivable(state: State, helmsman: Creature) -> Machine:
    """The machine that the acting creature may drive. Raises `Refusal` if there is none."""
    machine, turn = state.ride(helmsman), state.turn
    if machine is None or not helmsman.is_at_helm:
        raise Refusal(Reason.NOT_AT_HELM, creature=helmsman.name)
    if not helmsman.can_drive(machine):
        raise Refusal(Reason.NOT_PROFICIENT, creature=helmsman.name)
    require_running(machine)
    if machine.is_overturned:
        raise Refusal(Reason.OVERTURNED, machine=machine.name)
    if turn.machine != machine.name:
        if machine.is_rig:
            raise Refusal(Reason.HELM_TURN_TAKEN, machine=machine.name)
        raise Refusal(Reason.ACTION_SPENT, use=Use.DRIVE)
    if (user := machine.station_state(HELM).used_by) not in (None, helmsman.name):
        raise Refusal(Reason.STATION_USED, station=HELM, by=user)
    if turn.halt and turn.halt is not Halt.COLLISION:
        raise Refusal(_HALTS[turn.halt], machine=machine.name)
    if machine.is_out_of_fuel:
        raise Refusal(Reason.NO_FUEL, machine=machine.name)
    return machine


class Course:
    """The board as the acting helmsman finds it. Making one raises a `Refusal` if it cannot drive."""

    def __init__(self, state: State, helmsman: Creature) -> None:
        machine, turn = require_drivable(state, helmsman), state.turn
        self.state = state
        self.machine = machine
        self.handling = handling(state, machine)
        self.start = Stride(machine.at, machine.facing, turn.spent, turn.travelled, turn.odd_diagonal)
        self.strides = _STRIDES[state.rules.diagonals]
        """`Diagonals.stride`, by whether the next diagonal is the long one and then by facing."""
        # By identity, since hashing a `Spent` is slow. Each is kept, so that its id stays its own.
        self._payments: dict[tuple[int, int, Resource | None], tuple[Spent, Spent | Reason]] = {}
        self._halt = _HALTS[turn.halt] if turn.halt else None
        self._runs_dry = turn.travelled + fuel_feet(machine)
        self._footing = state.board.footing(machine.size, machine.gait)
        self._leashes = leashes(state, machine)
        zone = state.zone_of(machine) if helmsman.side == machine.side or state.is_running(machine) else None
        self._finish = zone.approaches(machine.size.span) if zone else None

    def fuel_after(self, feet: int) -> float | None:
        """The gallons left after so many feet. None for a machine that has no tank."""
        mileage, fuel = self.machine.design.mileage, self.machine.fuel
        return fuel if fuel is None or not mileage else fuel - feet / FEET_A_MILE / mileage

    def committed(self, here: Stride, resource: Resource | None = None) -> Stride | Refusal:
        """Commit a segment without moving."""
        if self._halt:
            return self._refusal(self._halt, here)
        spent = helm.commit(here.spent, self.handling, resource)
        if isinstance(spent, Reason):
            return self._refusal(spent, here, resource=resource)
        return here._replace(spent=spent)

    def steering(self, here: Stride) -> Steering | Refusal:
        """What a turn would cost there."""
        if not self.machine.can_steer:
            return self._refusal(Reason.STEERING_LOCKED, here)
        steering = helm.turn(here.spent, self.handling)
        return self._refusal(steering, here) if isinstance(steering, Reason) else steering

    def steerings(self, here: Stride) -> Iterator[tuple[int, Steering]]:
        """`helm.turns`, of those that the machine can make."""
        if not self.machine.can_steer:
            return
        for extra, steering in helm.turns(here.spent, self.handling):
            if not (extra and self._halt):
                yield extra, steering

    def lane(
        self,
        start: Stride | None = None,
        *,
        ramming: bool = False,
        feet: int | None = None,
        pay: Resource | None = None,
    ) -> Lane:
        """Go straight on, as far as the rules allow or until so many feet are covered."""
        here = start = start or self.start
        strides: list[Stride] = []
        facing, limit = start.facing, inf if feet is None else start.travelled + feet
        while here.travelled < limit and not (here.collision or here.finish):
            ahead = self.step(here, facing, ramming, pay)
            if not isinstance(ahead, Stride):
                ahead.facts["feet"] = here.travelled - start.travelled
                return Lane(start, strides, ahead)
            strides.append(here := ahead)
        return Lane(start, strides, None)

    def step(
        self, here: Stride, facing: Facing, ramming: bool = False, pay: Resource | None = None
    ) -> Stride | Refusal:
        """One square along a facing."""
        if self._halt:
            return self._refusal(self._halt, here)
        at, _, spent, travelled, odd, _, _, _, _, _ = here
        going = self._footing.step(at, facing)
        length, odd = self.strides[odd][facing]
        difficult = going is _DIFFICULT
        cost = 2 * length if difficult else length
        known = self._payments.get((id(spent), cost, pay))
        if known is None:
            known = self._payments[id(spent), cost, pay] = spent, helm.step(spent, self.handling, cost, pay)
        paid = known[1]
        if not isinstance(paid, Spent):
            return self._refusal(paid, here)
        if going > _SOLID:
            return self._refusal(Reason.CHASM if going is Going.CHASM else Reason.EDGE, here)
        dx, dy = STEPS[facing]
        to = at[0] + dx, at[1] + dy
        travelled += length
        if travelled > self._runs_dry:
            return self._refusal(Reason.NO_FUEL, here)
        if self._leashes:
            box = footprint(to, self.machine.size)
            if feet := overstretched(box, self._leashes, self.state.rules.diagonals):
                return self._refusal(Reason.TETHERED, here, length=feet)
        finish = self._finish is not None and self._finish.holds(to)
        stride = _stride((to, facing, paid, travelled, odd, difficult, (), False, False, finish))
        if going is _SOLID or to in self._occupied:
            return self._contact(here, stride, going is _SOLID, ramming)
        return stride

    def _contact(self, here: Stride, stride: Stride, solid: bool, ramming: bool) -> Stride | Refusal:
        machine, state = self.machine, self.state
        met = tuple(unit for unit, squares in self._neighbours if stride.at in squares)
        if solid and not (ramming and machine.is_rig):
            return self._refusal(Reason.SOLID, here, obstacle=self._obstacle(here, stride.facing))
        if not ramming:
            return self._refusal(Reason.IN_THE_WAY, here, unit=met[0].name)
        if solid:
            box = footprint(here.at, machine.size)
            met = tuple(unit for unit in met if is_in_sight(state.board, box, state.box(unit)))
        meetings = [meeting(machine, unit) for unit in met]
        if Meeting.BARRED in meetings:
            return self._refusal(Reason.CANNOT_SLAM, here, unit=met[meetings.index(Meeting.BARRED)].name)
        if not (solid or Meeting.COLLISION in meetings):
            return stride._replace(met=met)
        if stride.travelled < state.rules.ram_feet_per_die:
            return self._refusal(Reason.NO_RUN_UP, here, needed=state.rules.ram_feet_per_die)
        return stride._replace(at=here.at, met=met, solid=solid, collision=True, finish=False)

    def _obstacle(self, here: Stride, facing: Facing) -> Terrain:
        """Which kind of solid is ahead, for the telling."""
        board, span = self.state.board, self.machine.size.span
        dx, dy = facing.step
        swept = Box(here.at[0] + min(dx, 0), here.at[1] + min(dy, 0), span + abs(dx), span + abs(dy))
        ahead = {board.terrain(square) for square in swept.squares()}
        low = Terrain.LOW_OBSTACLE in ahead and Terrain.WALL not in ahead
        return Terrain.LOW_OBSTACLE if low else Terrain.WALL

    @derived
    def _neighbours(self) -> list[tuple[Unit, frozenset[Square]]]:
        """The units that the machine could reach this turn, each with the positions that overlap it."""
        machine = self.machine
        own, reach = machine.box, 3 * machine.design.speed // SQUARE_FEET + 1
        return [
            (unit, overlapping(box, own.width))
            for unit, box in self.state.blockers()
            if unit.name != machine.name and own.steps_to(box) <= reach and not unit.is_aloft
        ]

    @derived
    def _occupied(self) -> set[Square]:
        return set().union(*(squares for _, squares in self._neighbours))

    def _refusal(self, reason: Reason, here: Stride, **facts: object) -> Refusal:
        return Refusal(
            reason,
            machine=self.machine.name,
            creature=self.state.turn.creature,
            spent=here.spent,
            use=here.spent.action,
            **facts,
        )
