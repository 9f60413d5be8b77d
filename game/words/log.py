"""The log: each move's events in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from game.rules import commands, events
from game.rules.commands import Command
from game.rules.damage import WRECK_POINTS
from game.rules.designs import CLINGING, Design
from game.rules.dice import Roll
from game.rules.events import Event, Rule
from game.rules.game import Move
from game.rules.helm import TurnKind
from game.rules.state import State
from game.rules.stats import Condition
from game.rules.units import Machine, StationState
from game.words import rulings, terms
from game.words.rolls import GIVEN, arithmetic, rule_behind
from game.words.text import Line, Name, Tone, Words, line, listed, plural, sentence
from game.words.topics import Topic, topic_of_events

GAME_MASTER = Words("The game master", Tone.STRONG)


@dataclass(frozen=True, slots=True)
class Entry:
    """A title and the lines under it."""

    title: Line
    lines: tuple[Line, ...] = ()
    is_heading: bool = False
    is_routine: bool = False
    """The end of a turn at which nothing happened."""
    topic: Topic | None = None
    """The part of the rules sheet that explains it."""
    has_rolls: bool = False

    def __str__(self) -> str:
        if self.is_heading:
            return f"== {self.title} =="
        return "\n".join([str(self.title), *(f"    {each}" for each in self.lines)])

    def taken_back(self) -> "Entry":
        """The same entry, once the game master has had its move played again."""
        return replace(self, lines=tuple(_muted(str(each)) for each in self.lines), has_rolls=False)

    def with_fixed_dice(self) -> "Entry":
        """The same entry, where given rolls were fixed beforehand and not made at a table."""
        fixed = replace(GIVEN, text=" (fixed)")
        lines = (
            replace(each, spans=tuple(fixed if span == GIVEN else span for span in each.spans))
            for each in self.lines
        )
        return replace(self, lines=tuple(lines))


def entries(before: State, move: Move, reason: str = "") -> list[Entry]:
    """A move in words, with the computer's reason. A round, a turn and the game's end each begin an entry."""
    state = before.copy()
    groups: list[tuple[Event | None, Line, list[Line]]] = [(None, _title(state, move), [])]
    if reason and not isinstance(move.command, commands.End):
        groups[0][2].append(_muted(f"“{reason}”"))
    previous: Event | None = None
    for driving, run in groupby(move.events, key=_is_driving):
        if driving:
            groups[-1][2].extend(_tell_drive(state, list(run)))
            continue
        for event in run:
            lines = groups[-1][2]
            match event:
                case events.RoundBegan():
                    groups.append((event, line(f"Round {event.round}"), []))
                case events.TurnBegan(creature=str(creature)):
                    groups.append((event, line(_name(state, creature), "'s turn begins"), []))
                case events.GameEnded(result=result):
                    title = line(terms.verdict(result), tone=Tone.STRONG)
                    groups.append((event, title, [line(terms.ending_text(result))]))
                case events.Hurt() if isinstance(previous, events.Rolled) and _is_whole(previous, event):
                    lines[-1] = arithmetic(previous, event.threshold)
                    lines += _tell_hurt(state, event, threshold_shown=True)
                case events.Hurt(rule=Rule.ATTACK) if isinstance(previous, events.Rolled) and _is_doubled(
                    previous, event
                ):
                    lines += [_muted(f"Doubled against an object: {event.dealt}"), *_tell_hurt(state, event)]
                case events.ConditionChanged() if isinstance(previous, events.Mishapped):
                    pass  # The mishap's own line has told it.
                case _:
                    lines += _tell(state, event, move.command)
            event.apply(state)
            previous = event
    return [
        Entry(
            title,
            tuple(lines),
            is_heading=isinstance(opener, events.RoundBegan),
            is_routine=opener is None and isinstance(move.command, commands.End) and not lines,
            topic=topic_of_events(_events_under(opener, move)),
            has_rolls=any(isinstance(event, events.Rolled) for event in _events_under(opener, move)),
        )
        for opener, title, lines in groups
        if lines or not isinstance(opener, events.TurnBegan)
    ]


def _events_under(opener: Event | None, move: Move) -> Iterator[Event]:
    """One entry's events: from its opener, or the move's beginning, to the next opener."""
    start = next((number + 1 for number, event in enumerate(move.events) if event is opener), 0)
    openers = events.RoundBegan, events.TurnBegan, events.GameEnded
    return takewhile(lambda event: not isinstance(event, openers), move.events[start:])


def _name(state: State, unit: str) -> Name:
    return Name(unit, state.unit(unit).side)


def _title(state: State, move: Move) -> Line:
    if move.command is None:
        return line("Initiative", tone=Tone.STRONG)
    if isinstance(move.command, commands.GmCommand):
        return line(GAME_MASTER, f" {rulings.deed(move.command)}")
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
            rams = _includes(move, events.Rammed)
            return f"{'rams with' if rams and ride and ride.is_rig else 'drives'} {actor.aboard}"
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
            return f"{'boards' if _includes(move, events.Seated) else 'tries to board'} {machine}"
        case commands.Leave():
            return f"gets off {actor.aboard}"
        case commands.Drag(target):
            return f"{'drags' if _includes(move, events.Placed) else 'fails to drag'} {target}"
        case commands.Pull():
            return "hauls on the line" + ("" if _includes(move, events.Placed) else " in vain")
        case commands.Right(machine):
            return f"works to right {machine}"
        case commands.UseDoor(_, close):
            return f"{'closes' if close else 'opens'} a door"
        case commands.Fix(malfunction, _):
            return f"works on {terms.malfunction_name(malfunction)}"
    return _DEEDS[type(move.command)]


def _includes(move: Move, kind: type[Event]) -> bool:
    return any(isinstance(event, kind) for event in move.events)


_DEEDS: dict[type, str] = {
    commands.Stand: "stands up",
    commands.Dash: "dashes",
    commands.Disengage: "disengages",
    commands.Dodge: "dodges",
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
    Rule.GAME_MASTER: "is moved clear",
}


def _tell(state: State, event: Event, command: Command | None) -> list[Line]:
    """The lines for one event, given the state just before it."""
    match event:
        case events.Rolled():
            return _tell_roll(state, event)
        case events.FailedOutright(_, rule, by):
            return [_muted(f"{by} · {terms.CHECKS[rule]}"), line("Fails outright", tone=Tone.WARNING)]
        case events.TakenBack():
            return [_muted("The last outcome is taken back")]
        case events.HitPointsChanged(unit, change, hp) if isinstance(command, commands.GmHeal):
            return [line(f"{unit} regains {change}: HP {hp}/{state.unit(unit).max_hp}", tone=Tone.GOOD)]
        case events.HitPointsChanged(unit, change, hp):
            return [_muted(f"{unit} had {plural(hp - change, 'hit point')}")]
        case events.FavoursChanged(unit, left) if not isinstance(command, commands.GmFavour):
            used = [each for each in state.unit(unit).favours if each not in left]
            return [_muted(f"With the game master's {rulings.gift(each.edge, each.bonus)}") for each in used]
        case events.Placed(rule=Rule.GAME_MASTER) if isinstance(command, commands.GmMove):
            return []
        case events.OrderSet(initiatives) if isinstance(command, commands.GmAdd | commands.GmInitiative):
            return []
        case events.OrderSet(initiatives):
            return [_muted(", ".join(f"{name} {score}" for name, score in initiatives))]
        case events.HelmTurnBegan(machine, True):
            return [line(f"{machine} had a mishap, and cannot move this turn", tone=Tone.WARNING)]
        case events.Walked(cost=feet):
            return [_muted(f"{feet} ft of movement")]
        case events.Turned(machine, _, to, TurnKind.CAREFUL):
            return [_muted("Action + bonus action, no check")]
        case events.Turned(machine, _, to, None):
            return [line(f"{machine} ends facing {to.name}")]
        case events.Placed(unit, _, rule):
            return [line(f"{unit} {_PLACINGS[rule]}")]
        case events.Seated(creature, machine, place):
            return [line(f"{creature} {_seating(state.machines[machine].design, place)}")]
        case events.Captured(machine, side):
            return [line(f"{machine} now belongs to {side}", tone=Tone.STRONG)]
        case events.Rammed(machine, target, feet, collision):
            verb = "collides with" if collision else "runs down"
            return [line(f"{machine} {verb} {target or 'an obstacle'} on a {feet}-ft run", tone=Tone.STRONG)]
        case events.Attacked():
            return _tell_attack(event)
        case events.Hurt():
            return _tell_hurt(state, event)
        case events.Mishapped(machine, mishap, missed_by):
            name, tone = terms.MISHAPS[mishap]
            effect = f"{machine} {terms.MISHAP_EFFECTS[mishap]}"
            return [line(f"Missed by {missed_by}: {name}", tone=tone), line(effect)]
        case events.BrokeDown(machine, band):
            at = f" at {terms.BANDS[band]}" if band else ""
            return [line(f"{machine} breaks down{at}", tone=Tone.DIRE)]
        case events.WreckPointsChanged(machine, _, points):
            tone = Tone.BAD if event.change > 0 else Tone.GOOD
            return [line(f"{machine} has {points} of {WRECK_POINTS} wreck points", tone=tone)]
        case events.ConditionChanged(unit, condition, on) if _is_news(event, command):
            return [
                line(
                    f"{unit} is {terms.condition_text(condition, on)}", tone=Tone.WARNING if on else Tone.GOOD
                )
            ]
        case events.Malfunctioned(_, malfunction, took_effect, weapon):
            name = terms.malfunction_name(malfunction) + (f" ({weapon})" if weapon else "")
            effect = terms.CONDITION_EFFECTS[malfunction] if took_effect else "No further effect."
            return [line(name, tone=Tone.BAD), line(effect)]
        case events.Fixed(_, malfunction):
            return [line(f"{terms.malfunction_name(malfunction)} is fixed", tone=Tone.GOOD)]
        case events.Tethered(tether):
            held = f"tethers {tether.target} to {tether.rig}" if tether.target else f"anchors {tether.rig}"
            return [line(f"The line {held}, within {tether.length} ft", tone=Tone.STRONG)]
        case events.Untethered(tether, True):
            return [line(f"{tether.rig}'s line parts")]
        case events.StationChanged(machine, station, now):
            return _tell_station(state.machines[machine], station, now)
        case events.Heaved(machine, heaves, needed):
            mark = " (provisional)" if terms.star(state.machines[machine].design, "righting_crew") else ""
            return [_muted(f"{heaves} of {plural(needed, 'creature')} needed this round{mark}")]
        case events.Refuelled(machine, fuel):
            return [_muted(f"{machine} holds {plural(round(fuel, 2), 'gallon')}")]
    return []


def _seating(design: Design, place: str) -> str:
    if design.station(place):
        return f"takes the {terms.place_name(design, place)}"
    return "clings to the outside" if place == CLINGING else "rides as a passenger"


def _is_driving(event: Event) -> bool:
    return isinstance(event, events.SegmentCommitted | events.Drove)


def _tell_drive(state: State, run: list[Event]) -> list[Line]:
    """Such as: 60 + 60 = 120 ft, Fast; and what paid for its new segments. It applies the run."""
    legs = [event.feet for event in run if isinstance(event, events.Drove)]
    paid = [event for event in run if isinstance(event, events.SegmentCommitted)]
    for event in run:
        event.apply(state)
    assert state.turn.machine is not None
    band = state.machines[state.turn.machine].band
    sum_of = f"{' + '.join(map(str, legs))} = " if legs[1:] else ""
    told = ", ".join([f"{sum_of}{sum(legs)} ft"] * bool(legs) + [terms.BANDS[band]] * bool(band))
    payers = " + ".join(terms.RESOURCES[each.resource] for each in paid)
    if paid[1:] or (paid and legs[1:]):
        return [_muted(told), _muted(sentence(payers))]
    return [_muted(f"{told} · {payers}" if paid else told)]


def _tell_station(machine: Machine, place: str, now: StationState) -> list[Line]:
    station, before = machine.design.station(place), machine.station_state(place)
    if station is None or station.weapon is None:
        return []
    name, ammunition = f"{machine.name}'s {station.weapon.name}", station.weapon.ammunition
    if now.cooling > before.cooling:
        return [line(f"{name} misses the next {plural(now.cooling, 'round')}", tone=Tone.BAD)]
    if before.cooling and not now.cooling:
        return [line(f"{name} has cooled", tone=Tone.GOOD)]
    if ammunition is not None and now.shots > before.shots:
        return [_muted(f"{plural(ammunition - now.shots, 'shot')} left")]
    return []


def _is_whole(rolled: events.Rolled, hurt: events.Hurt) -> bool:
    """Whether a hit is just what the roll before it showed, so that one line can tell both."""
    return rolled.dc is None and hurt.rule is not Rule.COLLISION and rolled.total == hurt.dealt == hurt.felt


def _is_doubled(rolled: events.Rolled, hurt: events.Hurt) -> bool:
    return rolled.roll is Roll.DAMAGE and 0 < 2 * rolled.total == hurt.dealt


def _muted(text: str) -> Line:
    return line(text, tone=Tone.MUTED)


def _is_news(event: events.ConditionChanged, command: Command | None) -> bool:
    """Mishaps, malfunctions and a creature's own moves already say what most conditions would."""
    if isinstance(command, commands.GmCondition):
        return event.condition is not command.condition and command.condition is not Condition.PRONE
    told = (Condition.PRONE, Condition.OVERTURNED, Condition.DESTROYED)
    return event.condition in told and not isinstance(command, commands.Stand)


def _tell_roll(state: State, rolled: events.Rolled) -> list[Line]:
    if rolled.rule is Rule.INITIATIVE:
        return [line(_name(state, rolled.by), " ", *arithmetic(rolled).spans)]
    rule = rule_behind(rolled)
    if rolled.rule is Rule.GAME_MASTER and rolled.dc is not None:
        rule = sentence(rulings.ROLLS[rolled.roll])
    own = rolled.by == state.turn.creature and rolled.roll is not Roll.SAVE
    own = own or rolled.roll in (Roll.DAMAGE, Roll.RAM, Roll.RAM_PLATE, Roll.CRASH, Roll.SKID, Roll.WEAPON)
    caption = [_muted(rule if own else f"{rolled.by} · {rule}")] if rule else []
    return [*caption, arithmetic(rolled)]


def _tell_attack(attack: events.Attacked) -> list[Line]:
    facts = [f"Opportunity attack by {attack.attacker}"] * attack.opportunity + [sentence(attack.weapon)]
    if cover := attack.covering.cover:
        facts.append(f"{terms.COVERS[cover]} (+{cover.bonus}) from {terms.cover_source(attack.covering)}")
    for edge, helps in (("advantage", True), ("disadvantage", False)):
        if factors := [terms.FACTORS[factor] for factor in attack.factors if factor.helps == helps]:
            facts.append(f"{edge}: {listed(factors)}")
    return [_muted(sentence(fact)) for fact in facts]


def _tell_hurt(state: State, hurt: events.Hurt, threshold_shown: bool = False) -> list[Line]:
    unit, lines = state.unit(hurt.unit), []
    if hurt.rule is Rule.COLLISION:
        plated = state.machines[hurt.unit].design.halves_self_damage
        lines.append(_muted(f"Self-damage: {'¼' if plated else '½'} of the ram dice = {hurt.dealt}"))
    if hurt.damage_type in unit.defences.immunities:
        return [*lines, line(f"{hurt.unit} is immune to {hurt.damage_type} damage", tone=Tone.STRONG)]
    if hurt.felt != hurt.dealt:
        how = "Resistant" if hurt.felt < hurt.dealt else "Vulnerable"
        lines.append(_muted(f"{how} to {hurt.damage_type}: {hurt.dealt} becomes {hurt.felt}"))
    if hurt.threshold and not threshold_shown:
        lines.append(_muted(f"{hurt.unit}: {hurt.felt} vs threshold {hurt.threshold}"))
    if hurt.felt < hurt.threshold:
        return [*lines, line("Below threshold: no damage", tone=Tone.STRONG)]
    down = " and is down" if hurt.unit in state.creatures and not hurt.hp else ""
    told = f"{hurt.unit} takes {hurt.taken}{down}: HP {hurt.hp}/{unit.max_hp}"
    return [*lines, line(told, tone=Tone.DIRE if down else Tone.STRONG)]
