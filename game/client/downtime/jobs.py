"""The work that downtime offers on one machine, each job with its cost, its odds or why it cannot be done."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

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
class DowntimeJob:
    id: str
    icon: str
    title: str
    detail: str
    buttons: Mapping[str, Step | None] = field(default_factory=dict)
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

    def done_by(self, label: str, step: Step, camp: Camp) -> "DowntimeJob":
        """With one button. If the step is refused, that is disabled and the detail says why."""
        refusal = step.refusal(camp)
        if refusal is None:
            return replace(self, buttons={label: step})
        barred = refusal.reason not in (Reason.TANK_FULL, Reason.UNDAMAGED)
        return replace(self, detail=explain(refusal), buttons={label: None}, barred=barred, refusal=refusal)


def repairs(camp: Camp, machine: Machine, worker: Creature) -> Iterator[DowntimeJob]:
    name = machine.name
    if machine.is_destroyed:
        parts = words.part_names(machine.design.components) or "nothing"
        job = DowntimeJob("strip", "salvage-arm", "Strip the wreck", f"It gives up {parts}.")
        yield job.done_by("Strip", downtime.Strip(name), camp)
        return
    if machine.is_overturned:
        hours = f"{plural(downtime.RIGHTING_HOURS, 'hour')}, with no roll."
        yield DowntimeJob("right", "right-up", "Right it", hours).done_by(
            "Right", downtime.SetUpright(name), camp
        )
    mending = _rig_repairs if machine.is_rig else _vehicle_repairs
    yield from mending(camp, machine, worker)


def fuelling(camp: Camp, vehicle: Machine, miles: int) -> Iterator[DowntimeJob]:
    journey = DowntimeJob("travel", "map", "Make the journey", f"{words.journey(vehicle, miles)}.")
    yield journey.done_by("Travel", downtime.Travel(vehicle.name, miles), camp)
    refuel = DowntimeJob("refuel", "fuel", "Refuel", "From outside, to the top of the tank.")
    yield refuel.done_by("Fill up", downtime.AddFuel(vehicle.name), camp)


def fitted(camp: Camp, rig: Machine, frame: Design) -> Iterator[DowntimeJob]:
    for part, title in _counted(rig.design.components):
        job = DowntimeJob(f"remove:{part.id}", icon_for(part.id), title, _effect(part), part=part)
        yield job.done_by("Remove", downtime.Remove(rig.name, part, frame), camp)


def spares(camp: Camp, rig: Machine, frame: Design) -> Iterator[DowntimeJob]:
    for part, title in _counted(camp.parts):
        job = DowntimeJob(f"install:{part.id}", icon_for(part.id), title, _effect(part), part=part)
        yield job.done_by("Install", downtime.Install(rig.name, part, frame), camp)


def sourcing(camp: Camp, part: Component, worker: Creature, bonus: int) -> DowntimeJob:
    """The odds show whoever works, since they are why one would hire a Machinist."""
    step = downtime.Source(part, worker.name, bonus)
    id, icon, refusal = f"source:{part.id}", icon_for(part.id), step.refusal(camp)
    if refusal and refusal.reason is Reason.SOLD_OUT:
        return DowntimeJob(id, icon, part.name, explain(refusal), {"Roll": None}, barred=True, part=part)
    check = downtime.resources_check(part.rarity, worker.name, bonus)
    detail = f"{formula(check)} · level {part.least_level} · {_effect(part)}"
    return DowntimeJob(
        id, icon, part.name, detail, {"Roll": None if refusal else step}, check=check, part=part
    )


def _rig_repairs(camp: Camp, rig: Machine, worker: Creature) -> Iterator[DowntimeJob]:
    name = rig.name
    if rig.wreck_points:
        title = f"Clear {plural(rig.wreck_points, 'wreck point')}"
        job = DowntimeJob("clear", "wreck-point", title, f"{worker.name} is a Machinist, and needs no roll.")
        yield job.done_by("Clear", downtime.ClearWreckPoints(name, worker.name), camp)
    steps = {"1 hour": downtime.RepairRig(name, 1), "To full": downtime.RepairRig(name)}
    cost = f"{words.rig_repair(rig)}. Anyone can do it, with the camp's tools."
    if refusal := steps["To full"].refusal(camp):
        detail = explain(refusal) if rig.hp else f"{explain(refusal)} Then {cost}"
        yield DowntimeJob("repair", "fix", "Repair", detail, dict.fromkeys(steps), barred=not rig.hp)
    else:
        yield DowntimeJob("repair", "fix", "Repair", cost, steps)
    if not rig.hp:
        warning = f"{name} will be destroyed, and can then only be stripped for parts."
        detail = "Anyone with tools can destroy it, so as to strip it for parts."
        buttons = {"Dismantle": downtime.Dismantle(name)}
        yield DowntimeJob("dismantle", "destroyed", "Dismantle", detail, buttons, warning=warning)


def _vehicle_repairs(camp: Camp, vehicle: Machine, worker: Creature) -> Iterator[DowntimeJob]:
    name = vehicle.name
    with_any_tools = downtime.RepairVehicle(name, worker.name)
    job = DowntimeJob("repair", "fix", "Repair", "").done_by("1 hour", with_any_tools, camp)
    if job.refusal and job.refusal.reason is Reason.ON_STATION:
        yield replace(job, buttons={"Get off": downtime.LeaveStation(worker.name)})
    elif job.refusal:
        yield job
    for tools in downtime.TOOL_ABILITIES:
        step = downtime.RepairVehicle(name, worker.name, tools)
        if not step.refusal(camp):
            check, title = step.check(camp), f"Repair with {words.tools_name(tools)}"
            detail = f"{formula(check)}. {words.vehicle_repair(vehicle, check)}"
            yield DowntimeJob(f"repair:{tools}", "fix", title, detail, {"1 hour": step}, check=check)
    for malfunction in downtime.conditions(vehicle):
        if malfunction in FIXES:
            fix = downtime.FixMalfunction(name, malfunction, worker.name)
            title = f"Fix {terms.malfunction_name(malfunction)}"
            id, icon = f"fix:{malfunction}", icon_for(malfunction)
            if refusal := fix.refusal(camp):
                yield DowntimeJob(
                    id, icon, title, explain(refusal), {"Fix": None}, barred=True, refusal=refusal
                )
            else:
                detail = f"{formula(fix.check(camp))}. {terms.CONDITION_EFFECTS[malfunction]}"
                yield DowntimeJob(id, icon, title, detail, {"Fix": fix}, check=fix.check(camp))


def _effect(part: Component) -> str:
    return f"{plural(part.slots, 'slot')} · {terms.component_summary(part)}"


def _counted(parts: tuple[Component, ...]) -> Iterator[tuple[Component, str]]:
    for id, part in {part.id: part for part in parts}.items():
        count = sum(each.id == id for each in parts)
        yield part, part.name + (f" ×{count}" if count > 1 else "")
