"""What a party does for its machines unasked, with its own hands and tools."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from game.rules.downtime.camp import Camp, Step, conditions
from game.rules.downtime.journeys import AddFuel
from game.rules.downtime.mending import (
    TOOL_ABILITIES,
    ClearWreckPoints,
    FixMalfunction,
    LeaveStation,
    RepairRig,
    RepairVehicle,
    SetUpright,
    tool_check,
)
from game.rules.refusal import Reason
from game.rules.rolls.odds import chance
from game.rules.units.unit import Creature, Machine

_Try = TypeVar("_Try", bound=Step)


def next_chore(camp: Camp, members: Collection[str]) -> Step | None:
    """None once all is done that could be. A failed check leaves the same chore to do again."""
    hands = [each for name, each in camp.workers.items() if name in members]
    own = (each for name, each in camp.machines.items() if name in members and camp.is_present(name))
    chores = (step for machine in own for step in _chores(camp, machine, hands))
    return next((step for step in chores if not step.refusal(camp)), None)


def _chores(camp: Camp, machine: Machine, hands: list[Creature]) -> Iterator[Step]:
    """In the order of doing. Most will be refused as needless."""
    name = machine.name
    yield SetUpright(name)
    yield from (ClearWreckPoints(name, each.name) for each in hands)
    yield RepairRig(name)
    yield AddFuel(name)
    for malfunction in conditions(machine):
        fixes = (FixMalfunction(name, malfunction, each.name) for each in hands)
        yield from _likeliest((fix, chance(fix.check(camp))) for fix in fixes if not fix.refusal(camp))
    for repair in _likeliest(
        (RepairVehicle(name, each.name, tools), chance(tool_check(each, tools)))
        for each in hands
        for tools in TOOL_ABILITIES
        if tools in each.stats.carries
    ):
        refusal = repair.refusal(camp)
        yield LeaveStation(repair.by) if refusal and refusal.reason is Reason.ON_STATION else repair


def _likeliest(tries: Iterable[tuple[_Try, float]]) -> list[_Try]:
    """The one with the best chance, unless none has any."""
    step, best = max(tries, key=lambda each: each[1], default=(None, 0.0))
    return [step] if step and best else []
