"""Fuel, and the road between games."""

from dataclasses import dataclass

from game.rules.downtime.camp import Camp, Step, require_whole
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.units.repairs import refuelled
from game.rules.units.unit import Machine

_SLACK = 1e-9
"""Fuel is a float, and a journey of exactly the range must not fail by rounding."""


def gallons_for(vehicle: Machine, miles: float) -> float:
    """The fuel that a journey takes. Raises `Refusal` for a machine that burns none."""
    if vehicle.fuel is None or not vehicle.design.mileage:
        raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
    return miles / vehicle.design.mileage


def require_roadworthy(machine: Machine) -> None:
    """Refuse a machine that could not set out."""
    require_whole(machine)
    if not machine.hp:
        raise Refusal(Reason.BROKEN_DOWN, machine=machine.name)
    if machine.is_overturned:
        raise Refusal(Reason.OVERTURNED, machine=machine.name)


@dataclass(frozen=True, slots=True)
class AddFuel(Step):
    """So many gallons, or as many as the tank takes."""

    machine: str
    gallons: float | None = None

    def _resolve(self, camp: Camp, play: Resolution) -> Camp:
        vehicle = require_whole(camp.machine(self.machine))
        return camp.with_changes(vehicle, fuel=refuelled(vehicle, self.gallons))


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
