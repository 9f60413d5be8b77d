"""Downtime in words: how a unit stands, and what a step did."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from game.rules import downtime
from game.rules.downtime import Camp, Overdrawn, Stay, Work
from game.rules.downtime.ledger import RigMark
from game.rules.powers.reserves import slots_left
from game.rules.rolls.checks import Check
from game.rules.rolls.odds import chance
from game.rules.units.designs import Component, Design, Kind
from game.rules.units.stats import Proficiency
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.powers import power_name
from game.words.rolls import arithmetic, formula
from game.words.text import Name, TextLine, Tone, line, listed, percent, plural

TOOLS = {tools: terms.PROFICIENCIES[tools].lower() for tools in downtime.TOOL_ABILITIES}


def amount(number: float, noun: str) -> str:
    """Such as 99.98 gallons: a fight burns only a little."""
    return plural(round(number, 2), noun)


def tools_name(tools: Proficiency) -> str:
    return f"{TOOLS[tools]} ({downtime.TOOL_ABILITIES[tools].upper()})"


def odds(check: Check) -> str:
    return f"{formula(check)}: {percent(chance(check))}"


def design_name(design: Design) -> str:
    return f"Level {design.level} {design.name}" if design.kind is Kind.RIG else design.name


def troubles(machine: Machine) -> list[str]:
    """All that is wrong with a machine, hit points aside."""
    found = [terms.label(condition).lower() for condition in downtime.conditions(machine)]
    counted = machine.wreck_points and not machine.is_destroyed
    return found + ([plural(machine.wreck_points, "wreck point")] if counted else [])


def standing(unit: Unit, captured: Container[str] = ()) -> str:
    notes = troubles(unit) if isinstance(unit, Machine) else _wear(unit)
    return ", ".join(
        [f"HP {unit.hp}/{unit.max_hp}", *(["captured"] if unit.name in captured else []), *notes]
    )


def _wear(creature: Creature) -> list[str]:
    if creature.is_dead:
        return ["dead"]
    notes = ["down"] if creature.is_down else []
    if creature.temp_hp:
        notes.append(f"{creature.temp_hp} temporary")
    if slots := creature.stats.slots:
        left = zip(slots_left(creature), slots, strict=True)
        notes.append("slots " + " · ".join(f"{now}/{most}" for now, most in left if most))
    if spent := Counter(creature.uses_spent):
        names = [power_name(creature, id) + (f" ×{n}" if n > 1 else "") for id, n in spent.items()]
        notes.append(f"has used {listed(names)}")
    return notes


def rig_repair(rig: Machine) -> str:
    hours = plural(downtime.repair_hours(rig), "hour")
    return f"{hours} to repair {rig.max_hp - rig.hp} HP, at {downtime.RIG_HP_AN_HOUR} HP an hour"


def vehicle_repair(vehicle: Machine, check: Check) -> str:
    hours = downtime.expected_hours(vehicle, check)
    if math.isinf(hours):
        return "No roll can pass."
    return f"{downtime.REPAIR_DICE} HP on a pass: about {plural(round(hours, 1), 'hour')} to full."


def fuel(vehicle: Machine) -> str | None:
    miles = vehicle.miles_left
    if miles is None:
        return None
    tank = amount(vehicle.design.tank or 0, "gallon")
    return f"{round(vehicle.fuel or 0, 2):g} of {tank}, a range of {amount(miles, 'mile')}"


def journey(vehicle: Machine, miles: float) -> str:
    needed = downtime.gallons_for(vehicle, miles)
    spare = (vehicle.fuel or 0) - needed
    verdict = (
        f"{round(spare, 2):g} to spare"
        if round(spare, 9) >= 0
        else f"{round(-spare, 2):g} too few in the tank"
    )
    return f"{amount(needed, 'gallon')} for {amount(miles, 'mile')}, with {verdict}"


def part_names(parts: Iterable[Component]) -> str:
    return listed([part.name for part in parts])


def arrivals(stay: Stay, party: Camp) -> Iterator[str]:
    """A sentence for each rig whose parts are not as its game has them."""
    for name, machine in stay.opening.machines.items():
        then, now = (Counter(each.design.components) for each in (stay.arrivals[name], machine))
        if then == now:
            continue
        if stay.is_own(party, name):
            yield f"{name} is your party's, so it has the parts that it has there."
        else:
            yield f"You have already had {part_names((then - now).elements())} from {name}."


def departures(before: Camp, after: Camp, replaced: Container[str]) -> Iterator[str]:
    """A sentence for each member that saving takes out of the party, or replaces with a namesake."""
    for name, member in before.crew.items():
        if name not in after.crew:
            yield f"This takes {name} out of your party for good."
        elif name in replaced and after.crew[name] != member:
            yield f"This replaces {name} in your party ({standing(member)})."
    for name, old in before.machines.items():
        spares = f" Its parts are kept: {part_names(old.design.components)}." if old.design.components else ""
        if name not in after.machines:
            yield f"This takes {name} out of your party for good.{spares}"
        elif name in replaced:
            is_another = RigMark.of(old) not in after.ledger.kept
            yield f"This replaces {name} in your party ({standing(old)}).{spares if is_another else ''}"


def overdrawn(error: Overdrawn) -> str:
    return (
        f"Another downtime has used {part_names(error.parts)} since this one began. "
        "Take back the work that needs it, or begin again."
    )


def report(work: Work) -> list[TextLine]:
    """A title, the dice, and what came of them."""
    title, outcome = _told(work)
    hours = work.after.hours - work.before.hours
    ending = " ".join(filter(None, [outcome, f"({plural(hours, 'hour')})" if hours else ""]))
    changed = [
        each for name, each in work.after.crew.items() if standing(each) != standing(work.before.crew[name])
    ]
    rested = changed if isinstance(work.step, downtime.TakeRest) else []
    details = [*map(arithmetic, work.rolls), *(line(f"{each.name}: {standing(each)}") for each in rested)]
    return [title, *details, *([line(ending, tone=Tone.STRONG)] if ending else [])]


def _told(work: Work) -> tuple[TextLine, str]:
    before, after = work.before, work.after
    passed = bool(work.rolls and work.rolls[0].passed)

    def who(name: str) -> Name:
        return Name(name, before.units[name].side)

    def mended(name: str) -> str:
        machine = after.machines[name]
        gained = machine.hp - before.machines[name].hp
        return f"{f'+{gained}' if gained else 'No progress'}: HP {machine.hp}/{machine.max_hp}"

    match work.step:
        case downtime.SetUpright(name):
            return line(who(name), " is righted"), ""
        case downtime.ClearWreckPoints(name, by):
            points = plural(before.machines[name].wreck_points, "wreck point")
            return line(who(by), f" clears {points} from ", who(name)), ""
        case downtime.RepairRig(name):
            return line(who(name), " is repaired"), mended(name)
        case downtime.LeaveStation(name):
            return line(who(name), f" gets off {before.crew[name].aboard}"), ""
        case downtime.RepairVehicle(name, by) as step:
            tools = TOOLS[step.tools_used(before)]
            return line(who(by), " repairs ", who(name), f" with {tools}"), mended(name)
        case downtime.FixMalfunction(name, malfunction, by):
            title = line(who(by), f" works on {terms.malfunction_name(malfunction)} in ", who(name))
            return title, "Fixed" if passed else "Not fixed"
        case downtime.Dismantle(name):
            return line(who(name), " is dismantled"), "Destroyed for good"
        case downtime.Strip(name):
            parts = part_names(before.machines[name].design.components)
            return line(who(name), " is stripped"), f"Spare: {parts}" if parts else "It had no components"
        case downtime.Source(part, by):
            return line(who(by), f" looks for {part.name}"), "Sourced" if passed else "None to be had here"
        case downtime.Install(name, part):
            return line(f"{part.name} is installed in ", who(name)), ""
        case downtime.Remove(name, part):
            return line(f"{part.name} is taken out of ", who(name)), ""
        case downtime.SetLevel(name):
            design = after.machines[name].design
            return line(who(name), f" is now level {design.level}"), plural(design.slots, "slot")
        case downtime.AddFuel(name):
            added = (after.machines[name].fuel or 0) - (before.machines[name].fuel or 0)
            return line(who(name), f" takes on {amount(added, 'gallon')}"), fuel(after.machines[name]) or ""
        case downtime.Travel(name, miles):
            return line(who(name), f" travels {amount(miles, 'mile')}"), fuel(after.machines[name]) or ""
        case downtime.TakeRest(rest):
            return line(f"A {rest} rest"), ""
        case downtime.Heal(name):
            return line(who(name), " is healed"), standing(after.crew[name])
        case downtime.Recover(name):
            return line(who(name), " is free" if name in before.captured else " lives again"), ""
        case _:
            return line("Time passes, or a new source is found"), "Failed Resources checks may be tried again"
