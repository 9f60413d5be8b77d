"""The log: each move's events in words."""

from dataclasses import dataclass

from game.rules import commands, events
from game.rules.commands import Command
from game.rules.damage import WRECK_POINTS
from game.rules.dice import Roll
from game.rules.events import Event, Rule
from game.rules.game import Move
from game.rules.state import State
from game.rules.stats import Condition
from game.words import terms
from game.words.rolls import arithmetic, rule_behind
from game.words.text import Line, Name, Tone, line, listed, plural


@dataclass(frozen=True, slots=True)
class Entry:
    """A title and the lines under it."""

    title: Line
    lines: tuple[Line, ...] = ()
    is_heading: bool = False
    is_routine: bool = False
    """The end of a turn at which nothing happened."""

    def __str__(self) -> str:
        if self.is_heading:
            return f"== {self.title} =="
        return "\n".join([str(self.title), *(f"    {each}" for each in self.lines)])


def entries(before: State, move: Move) -> list[Entry]:
    """A move in words. A new round, a new turn and the game's end each begin an entry."""
    state = before.copy()
    groups: list[tuple[Event | None, Line, list[Line]]] = [(None, _title(state, move), [])]
    for event in move.events:
        match event:
            case events.RoundBegan():
                groups.append((event, line(f"Round {event.round}"), []))
            case events.TurnBegan(creature=str(creature)):
                groups.append((event, line(_name(state, creature), "'s turn begins"), []))
            case events.GameEnded(result=result):
                title = line(terms.verdict(result), tone=Tone.STRONG)
                groups.append((event, title, [line(terms.ending_text(result))]))
            case _:
                groups[-1][2].extend(_tell(state, event, move.command))
        event.apply(state)
    return [
        Entry(
            title,
            tuple(lines),
            is_heading=isinstance(opener, events.RoundBegan),
            is_routine=opener is None and isinstance(move.command, commands.End) and not lines,
        )
        for opener, title, lines in groups
        if lines or not isinstance(opener, events.TurnBegan)
    ]


def _name(state: State, unit: str) -> Name:
    return Name(unit, state.unit(unit).side)


def _title(state: State, move: Move) -> Line:
    match move.command:
        case None:
            return line("Initiative", tone=Tone.STRONG)
        case commands.GmDamage(target, amount, kind):
            return line(f"The game master deals {amount} {kind} to ", _name(state, target))
        case commands.GmHandling(vehicle, _):
            return line("The game master tests the handling of ", _name(state, vehicle))
        case commands.GmCondition(target, _, _):
            return line("The game master rules on ", _name(state, target))
    if state.actor is None:
        return line("The round passes")
    return line(_name(state, state.actor.name), " " + _deed(state, move))


def _deed(state: State, move: Move) -> str:
    actor = state.actor
    assert actor is not None
    ride = state.ride(actor)
    station = ride.design.station(actor.place) if ride else None
    weapon = station.weapon.name if station and station.weapon else ""
    match move.command:
        case commands.Drive() | commands.Ram():
            rams = any(isinstance(event, events.Rammed) for event in move.events)
            return f"{'rams with' if rams else 'drives'} {actor.aboard}"
        case commands.Segment():
            return "commits a segment"
        case commands.Steer(degrees):
            kind = next(event.kind for event in move.events if isinstance(event, events.Turned))
            return f"turns {terms.turn_name(degrees)} {terms.TURNS[kind] if kind else ''}".rstrip()
        case commands.Walk():
            return "crawls" if Condition.PRONE in actor.conditions else "walks"
        case commands.Attack(target, _):
            return f"attacks {target}"
        case commands.Fire(target):
            return f"fires at {target}"
        case commands.FireAt((x, y)):
            return f"fires the {weapon} at {x},{y}"
        case commands.Load():
            return f"loads the {weapon}"
        case commands.Take():
            return "changes place"
        case commands.Embark(machine):
            return f"goes to board {machine}"
        case commands.Leave():
            return f"gets off {actor.aboard}"
        case commands.Drag(target):
            return f"grabs at {target}"
        case commands.Right(machine):
            return f"works to right {machine}"
        case commands.UseDoor(_, close):
            return f"{'closes' if close else 'opens'} a door"
        case commands.Fix(malfunction, _):
            return f"works on {terms.malfunction_name(malfunction)}"
    return _DEEDS[type(move.command)]


_DEEDS: dict[type, str] = {
    commands.Stand: "stands up",
    commands.Dash: "dashes: its speed again in movement",
    commands.Disengage: "disengages: no opportunity attacks",
    commands.Dodge: "dodges until its next turn",
    commands.Pull: "hauls on the line",
    commands.Release: "releases the line",
    commands.BreakLoose: "strains at the line",
    commands.Pry: "pries a door open",
    commands.ClearWreck: "clears a wreck point",
    commands.Refuel: "pours in a gallon",
    commands.End: "ends the turn",
}
_PLACINGS = {
    Rule.RAM: "is pushed aside",
    Rule.DESTRUCTION: "is put out beside the wreck",
    Rule.ROLLED: "is thrown clear",
    Rule.TETHER: "is dragged by the line",
    Rule.PULL: "is pulled in",
    Rule.SALVAGE_ARM: "is dragged alongside",
    Rule.JUMP: "lands on the ground",
}


def _tell(state: State, event: Event, command: Command | None) -> list[Line]:
    """The lines for one event, given the state just before it."""
    match event:
        case events.Rolled():
            return _tell_roll(state, event)
        case events.FailedOutright(_, rule, by):
            return [_muted(f"{by} · {terms.CHECKS[rule]}"), line("Fails outright", tone=Tone.WARNING)]
        case events.OrderSet(initiatives):
            return [_muted(", ".join(f"{name} {score}" for name, score in initiatives))]
        case events.HelmTurnBegan(machine, True):
            return [line(f"{machine} wobbled, and cannot move this turn", tone=Tone.WARNING)]
        case events.SegmentCommitted(_, resource, band):
            return [_muted(f"Segment {band:d} by {terms.RESOURCES[resource]}: {terms.BANDS[band]}")]
        case events.Drove(feet=feet) | events.Walked(cost=feet):
            return [_muted(f"{feet} ft")]
        case events.Turned(machine, _, to, None):
            return [line(f"{machine} ends facing {to.name}")]
        case events.Placed(unit, _, rule):
            return [line(f"{unit} {_PLACINGS[rule]}")]
        case events.Seated(creature, machine, place):
            return [
                line(f"{creature} is on {machine}: {terms.place_name(state.machines[machine].design, place)}")
            ]
        case events.Captured(machine, side):
            return [line(f"{machine} now belongs to {side}", tone=Tone.STRONG)]
        case events.Rammed(machine, target, feet, collision):
            verb = "collides with" if collision else "runs down"
            return [line(f"{machine} {verb} {target or 'an obstacle'} after {feet} ft", tone=Tone.STRONG)]
        case events.Attacked():
            return _tell_attack(event)
        case events.Hurt():
            return _tell_hurt(state, event)
        case events.Mishapped(machine, mishap, missed_by):
            name, tone = terms.MISHAPS[mishap]
            return [
                line(f"{name}, missed by {missed_by}: {machine} {terms.MISHAP_EFFECTS[mishap]}", tone=tone)
            ]
        case events.BrokeDown(machine, band):
            at = f" at {terms.BANDS[band]}" if band else ""
            return [line(f"{machine} breaks down{at}", tone=Tone.DIRE)]
        case events.WreckPointsChanged(machine, _, points):
            return [line(f"{machine} has {points} of {WRECK_POINTS} wreck points", tone=Tone.BAD)]
        case events.ConditionChanged(unit, condition, on) if _is_news(event, command):
            state_of = terms.label(condition).lower()
            return [
                line(
                    f"{unit} is {'' if on else 'no longer '}{state_of}",
                    tone=Tone.WARNING if on else Tone.GOOD,
                )
            ]
        case events.Malfunctioned(_, malfunction, took_effect, weapon):
            name = terms.malfunction_name(malfunction) + (f" ({weapon})" if weapon else "")
            effect = terms.CONDITION_EFFECTS[malfunction] if took_effect else "No further effect."
            return [line(f"{name}: {effect}", tone=Tone.BAD)]
        case events.Fixed(_, malfunction):
            return [line(f"{terms.malfunction_name(malfunction)} is fixed", tone=Tone.GOOD)]
        case events.Tethered(tether):
            held = f"tethers {tether.target} to {tether.rig}" if tether.target else f"anchors {tether.rig}"
            return [line(f"The line {held}, within {tether.length} ft", tone=Tone.STRONG)]
        case events.Untethered(tether, True):
            return [line(f"{tether.rig}'s line parts")]
        case events.Heaved(_, heaves, needed):
            return [_muted(f"{heaves} of {plural(needed, 'creature')} needed this round (provisional)")]
        case events.Refuelled(machine, fuel):
            return [_muted(f"{machine} holds {plural(round(fuel, 2), 'gallon')}")]
    return []


def _muted(text: str) -> Line:
    return line(text, tone=Tone.MUTED)


def _is_news(event: events.ConditionChanged, command: Command | None) -> bool:
    """Mishaps, malfunctions and a creature's own moves already say what most conditions would."""
    if isinstance(command, commands.GmCondition):
        return True
    told = (Condition.PRONE, Condition.OVERTURNED, Condition.DESTROYED)
    return event.condition in told and not isinstance(command, commands.Stand)


def _tell_roll(state: State, rolled: events.Rolled) -> list[Line]:
    rule = rule_behind(rolled)
    own = rolled.by == state.turn.creature or rolled.roll in (
        Roll.DAMAGE,
        Roll.RAM,
        Roll.RAM_PLATE,
        Roll.CRASH,
    )
    caption = [_muted(rule if own else f"{rolled.by} · {rule}")] if rule else []
    return [*caption, arithmetic(rolled)]


def _tell_attack(attack: events.Attacked) -> list[Line]:
    facts = [f"Opportunity attack by {attack.attacker}"] * attack.opportunity + [terms.label(attack.weapon)]
    if cover := attack.covering.cover:
        facts.append(f"{terms.COVERS[cover]} (+{cover.bonus}) from {terms.cover_source(attack.covering)}")
    for edge, helps in (("advantage", True), ("disadvantage", False)):
        if factors := [terms.FACTORS[factor] for factor in attack.factors if factor.helps == helps]:
            facts.append(f"{edge}: {listed(factors)}")
    return [_muted(" · ".join(facts))]


def _tell_hurt(state: State, hurt: events.Hurt) -> list[Line]:
    unit, lines = state.unit(hurt.unit), []
    if hurt.rule is Rule.COLLISION:
        plated = state.machines[hurt.unit].design.halves_self_damage
        lines.append(_muted(f"Self-damage: half the ram dice{', halved again' * plated} = {hurt.dealt}"))
    if hurt.damage_type in unit.defences.immunities:
        return [*lines, line(f"{hurt.unit} is immune to {hurt.damage_type} damage", tone=Tone.STRONG)]
    if hurt.felt != hurt.dealt:
        how = "Resistant" if hurt.felt < hurt.dealt else "Vulnerable"
        lines.append(_muted(f"{how} to {hurt.damage_type}: {hurt.dealt} becomes {hurt.felt}"))
    if hurt.felt < hurt.threshold:
        told = f"{hurt.felt} is below {hurt.unit}'s damage threshold of {hurt.threshold}: no damage"
        return [*lines, line(told, tone=Tone.STRONG)]
    if hurt.threshold:
        lines.append(_muted(f"{hurt.felt} meets the damage threshold of {hurt.threshold}"))
    down = " and is down" if hurt.unit in state.creatures and not hurt.hp else ""
    told = f"{hurt.unit} takes {hurt.taken}{down}: HP {hurt.hp}/{unit.max_hp}"
    return [*lines, line(told, tone=Tone.DIRE if down else Tone.STRONG)]
