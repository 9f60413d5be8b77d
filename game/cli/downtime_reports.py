"""How a camp stands, as text and as JSON, for `fulltilt downtime`."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from game.cli.reports import roll_report
from game.rules import downtime
from game.rules.downtime import Camp, RepairVehicle, Work
from game.rules.driving.malfunctions import FIXES
from game.rules.powers.reserves import slots_left
from game.rules.refusal import Reason
from game.rules.rolls.checks import Check
from game.rules.rolls.odds import chance
from game.rules.units.designs import Rarity
from game.rules.units.unit import Creature, Machine
from game.words import downtime as words
from game.words import terms
from game.words.party import head_count, seat
from game.words.refusals import explain
from game.words.text import plural, signed

_Repair = tuple[RepairVehicle, Check]


def text_report(
    camp: Camp, done: Sequence[Work], bonus: int, miles: int | None, members: Collection[str] = ()
) -> Iterator[str]:
    for work in done:
        title, *details = words.report(work)
        yield from [str(title), *(f"  {each}" for each in details)]
    if done:
        yield f"{plural(camp.hours, 'hour')} of work in all\n"
    for name, creature in camp.crew.items():
        if name in members:
            yield f"{name}: {words.standing(creature, camp.captured)}"
    for machine in camp.machines.values():
        yield _heading(camp, machine)
        yield from (f"  {each}" for each in _prospects(camp, machine, miles))
    if not camp.machines:
        yield "There are no machines."
    yield _spares(camp)
    yield f"Resources checks at {signed(bonus)}:"
    for rarity, check in _resources(bonus).items():
        yield f"  {terms.label(rarity)}, from level {rarity.level}: {words.odds(check)}"


def party_lines(party: Camp) -> Iterator[str]:
    yield f"{party.name}: {head_count(party)}"
    for name, member in party.crew.items():
        yield f"{name} ({seat(party, member)}): {words.standing(member, party.captured)}"
    for machine in party.machines.values():
        yield _heading(party, machine)
        yield from (f"  {each}" for each in _prospects(party, machine, None))
    yield _spares(party)


def json_report(
    camp: Camp, done: Sequence[Work], bonus: int, miles: int | None, members: Collection[str] = ()
) -> dict[str, Any]:
    return {
        "party": camp.name,
        "creatures": {name: _creature(each) for name, each in camp.crew.items() if name in members},
        "captured": sorted(camp.captured),
        "hours": camp.hours,
        "machines": {name: _machine(camp, machine, miles) for name, machine in camp.machines.items()},
        "parts": [part.id for part in camp.parts],
        "sold_out": sorted(camp.sold_out),
        "resources": {rarity: _check(check) for rarity, check in _resources(bonus).items()},
        "rolls": [
            roll_report(rolled) | ({"name": "repair"} if rolled.dc is None else {})
            for work in done
            for rolled in work.rolls
        ],
    }


def _heading(camp: Camp, machine: Machine) -> str:
    return f"{machine.name} ({words.design_name(machine.design)}): {words.standing(machine, camp.captured)}"


def _spares(camp: Camp) -> str:
    return f"Spare parts: {', '.join(part.name for part in camp.parts) or 'none'}"


def _creature(creature: Creature) -> dict[str, Any]:
    return {
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "dead": creature.is_dead,
        "slots": slots_left(creature),
        "uses_spent": creature.uses_spent,
        "aboard": creature.aboard,
        "station": creature.aboard and creature.place,
    }


def _prospects(camp: Camp, machine: Machine, miles: int | None) -> Iterator[str]:
    if machine.design.components:
        yield "Components: " + ", ".join(part.name for part in machine.design.components)
    if machine.is_destroyed:
        yield "It can only be stripped for parts."
        return
    if machine.is_overturned:
        yield f"{plural(downtime.RIGHTING_HOURS, 'hour')} to right it"
    if machine.is_rig and machine.hp < machine.max_hp:
        refusal = downtime.RepairRig(machine.name).refusal(camp)
        yield from [*([explain(refusal)] if refusal else []), words.rig_repair(machine)]
    for step, check in _repairs(camp, machine):
        tools = words.tools_name(step.tools_used(camp))
        yield f"Repair by {step.by} with {tools}, {words.odds(check)}. {words.vehicle_repair(machine, check)}"
    for malfunction in filter(FIXES.__contains__, downtime.conditions(machine)):
        dc, ability = FIXES[malfunction]
        yield f"{terms.malfunction_name(malfunction)} takes a DC {dc} {ability.upper()} fix"
    if fuel := words.fuel(machine):
        yield from [f"Fuel: {fuel}", *([words.journey(machine, miles)] if miles else [])]


def _machine(camp: Camp, machine: Machine, miles: int | None) -> dict[str, Any]:
    reach = machine.miles_left
    repairs = []
    for step, check in _repairs(camp, machine):
        hours = downtime.expected_hours(machine, check)
        mean = hours if math.isfinite(hours) else None
        repairs.append({"by": step.by, "tools": step.tools_used(camp), **_check(check), "mean_hours": mean})
    return {
        "design": machine.design.id,
        "components": [part.id for part in machine.design.components],
        "hp": machine.hp,
        "max_hp": machine.max_hp,
        "wreck_points": machine.wreck_points,
        "conditions": downtime.conditions(machine),
        "repair_hours": downtime.repair_hours(machine)
        if machine.is_rig and not machine.is_destroyed
        else None,
        "repairs": repairs,
        "fuel": machine.fuel,
        "range": reach,
        "journey_gallons": downtime.gallons_for(machine, miles) if miles and reach is not None else None,
    }


def _repairs(camp: Camp, vehicle: Machine) -> Iterator[_Repair]:
    """Each worker's hourly check, as it would be once off station."""
    for name in camp.crew:
        step = RepairVehicle(vehicle.name, name)
        refusal = step.refusal(camp)
        if refusal is None or refusal.reason is Reason.ON_STATION:
            yield step, downtime.tool_check(camp.crew[name], step.tools_used(camp))


def _resources(bonus: int) -> dict[Rarity, Check]:
    return {each: downtime.resources_check(each, "", bonus) for each in Rarity}


def _check(check: Check) -> dict[str, Any]:
    return {"modifier": check.modifier, "dc": check.dc, "chance": chance(check)}
