"""The work that downtime offers on one machine, each job with its cost, its odds or why it cannot be done."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.paint.unit_art import icon_for
from game.rules import downtime
from game.rules.downtime import Camp, Step
from game.rules.driving.malfunctions import FIXES
from game.rules.refusal import Reason, Refusal
from game.rules.rolls.checks import Check
from game.rules.units.designs import Component, Design
from game.rules.units.unit import Creature, Machine
from game.words import downtime as words
from game.words import terms
from game.words.refusals import explain
from game.words.rolls import formula
from game.words.text import plural


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    icon: str
    title: str
    detail: str
    buttons: dict[str, Step | None]
    """By label. One with no step is disabled."""
    barred: bool = False
    """The detail is the reason why not."""
    check: Check | None = None
    part: Component | None = None
    warning: str | None = None
    """What to ask before a step that destroys something."""
    refusal: Refusal | None = None

    @property
    def wants_another(self) -> bool:
        """Whether it is the worker who stands in the way."""
        return self.refusal is not None and self.refusal.reason in (Reason.NOT_A_MACHINIST, Reason.NO_TOOLS)


def repairs(camp: Camp, machine: Machine, worker: Creature) -> Iterator[Job]:
    name = machine.name
    if machine.is_destroyed:
        parts = words.part_names(machine.design.components) or "nothing"
        yield _job(
            camp,
            "strip",
            "salvage-arm",
            "Strip the wreck",
            "Strip",
            downtime.Strip(name),
            f"It gives up {parts}.",
        )
        return
    if machine.is_overturned:
        hours = f"{plural(downtime.RIGHTING_HOURS, 'hour')}, with no roll."
        yield _job(camp, "right", "right-up", "Right it", "Right", downtime.SetUpright(name), hours)
    yield from (
        _rig_repairs(camp, machine, worker) if machine.is_rig else _vehicle_repairs(camp, machine, worker)
    )


def fuelling(camp: Camp, vehicle: Machine, miles: int) -> Iterator[Job]:
    name = vehicle.name
    yield _job(
        camp,
        "travel",
        "map",
        "Make the journey",
        "Travel",
        downtime.Travel(name, miles),
        f"{words.journey(vehicle, miles)}.",
    )
    yield _job(
        camp,
        "refuel",
        "fuel",
        "Refuel",
        "Fill up",
        downtime.AddFuel(name),
        "From outside, to the top of the tank.",
    )


def fitted(camp: Camp, rig: Machine, frame: Design) -> Iterator[Job]:
    for part, title in _counted(rig.design.components):
        step = downtime.Remove(rig.name, part, frame)
        yield _job(camp, f"remove:{part.id}", icon_for(part.id), title, "Remove", step, _effect(part), part)


def spares(camp: Camp, rig: Machine, frame: Design) -> Iterator[Job]:
    for part, title in _counted(camp.parts):
        step = downtime.Install(rig.name, part, frame)
        yield _job(camp, f"install:{part.id}", icon_for(part.id), title, "Install", step, _effect(part), part)


def sourcing(camp: Camp, part: Component, worker: Creature, bonus: int) -> Job:
    """The odds show whoever works, since they are why one would hire a Machinist."""
    step, check = (
        downtime.Source(part, worker.name, bonus),
        downtime.resources_check(part.rarity, worker.name, bonus),
    )
    refusal = step.refusal(camp)
    sold_out = refusal is not None and refusal.reason is Reason.SOLD_OUT
    detail = (
        explain(refusal)
        if refusal and sold_out
        else f"{formula(check)} · level {part.least_level} · {_effect(part)}"
    )
    buttons: dict[str, Step | None] = {"Roll": None if refusal else step}
    return Job(
        f"source:{part.id}",
        icon_for(part.id),
        part.name,
        detail,
        buttons,
        sold_out,
        None if sold_out else check,
        part,
    )


def _rig_repairs(camp: Camp, rig: Machine, worker: Creature) -> Iterator[Job]:
    name = rig.name
    if rig.wreck_points:
        title, step = (
            f"Clear {plural(rig.wreck_points, 'wreck point')}",
            downtime.ClearWreckPoints(name, worker.name),
        )
        yield _job(
            camp,
            "clear",
            "wreck-point",
            title,
            "Clear",
            step,
            f"{worker.name} is a Machinist, and needs no roll.",
        )
    hour, whole, cost = (
        downtime.RepairRig(name, 1),
        downtime.RepairRig(name),
        f"{words.rig_repair(rig)}. Anyone can do it, with the camp's tools.",
    )
    refusal = whole.refusal(camp)
    detail = (
        explain(refusal) if refusal and rig.hp else f"{explain(refusal)} Then {cost}" if refusal else cost
    )
    buttons: dict[str, Step | None] = {
        "1 hour": None if refusal else hour,
        "To full": None if refusal else whole,
    }
    yield Job("repair", "fix", "Repair", detail, buttons, barred=bool(refusal) and not rig.hp)
    if not rig.hp:
        warning = f"{name} will be destroyed, and can then only be stripped for parts."
        detail = "Anyone with tools can destroy it, so as to strip it for parts."
        yield Job(
            "dismantle",
            "destroyed",
            "Dismantle",
            detail,
            {"Dismantle": downtime.Dismantle(name)},
            warning=warning,
        )


def _vehicle_repairs(camp: Camp, vehicle: Machine, worker: Creature) -> Iterator[Job]:
    name = vehicle.name
    refusal = downtime.RepairVehicle(name, worker.name).refusal(camp)
    if refusal:
        off = refusal.reason is Reason.ON_STATION
        buttons: dict[str, Step | None] = (
            {"Get off": downtime.LeaveStation(worker.name)} if off else {"1 hour": None}
        )
        yield Job(
            "repair",
            "fix",
            "Repair",
            explain(refusal),
            buttons,
            refusal.reason is not Reason.UNDAMAGED,
            refusal=refusal,
        )
    for tools in downtime.TOOL_ABILITIES:
        step = downtime.RepairVehicle(name, worker.name, tools)
        if not step.refusal(camp):
            check = step.check(camp)
            detail = f"{formula(check)}. {words.vehicle_repair(vehicle, check)}"
            yield Job(
                f"repair:{tools}",
                "fix",
                f"Repair with {words.tools_name(tools)}",
                detail,
                {"1 hour": step},
                check=check,
            )
    for malfunction in downtime.conditions(vehicle):
        if malfunction in FIXES:
            fix, title = (
                downtime.FixMalfunction(name, malfunction, worker.name),
                f"Fix {terms.malfunction_name(malfunction)}",
            )
            id, icon = f"fix:{malfunction}", icon_for(malfunction)
            if refusal := fix.refusal(camp):
                yield Job(id, icon, title, explain(refusal), {"Fix": None}, barred=True, refusal=refusal)
            else:
                detail = f"{formula(fix.check(camp))}. {terms.CONDITION_EFFECTS[malfunction]}"
                yield Job(id, icon, title, detail, {"Fix": fix}, check=fix.check(camp))


def _job(
    camp: Camp,
    id: str,
    icon: str,
    title: str,
    label: str,
    step: Step,
    detail: str,
    part: Component | None = None,
) -> Job:
    refusal = step.refusal(camp)
    barred = refusal is not None and refusal.reason is not Reason.TANK_FULL
    return Job(
        id,
        icon,
        title,
        explain(refusal) if refusal else detail,
        {label: None if refusal else step},
        barred,
        part=part,
        refusal=refusal,
    )


def _effect(part: Component) -> str:
    return f"{plural(part.slots, 'slot')} · {terms.component_summary(part)}"


def _counted(parts: tuple[Component, ...]) -> Iterator[tuple[Component, str]]:
    for id, part in {part.id: part for part in parts}.items():
        count = sum(each.id == id for each in parts)
        yield part, part.name + (f" ×{count}" if count > 1 else "")
