"""The log: moves as entries, each with a title and the lines under it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from game.rules import commands, events
from game.rules.combat.hits import can_be_hurt
from game.rules.events import Event
from game.rules.game import Game, Move
from game.rules.options import station_of
from game.rules.state import State
from game.rules.turns import goals
from game.rules.units.stats import Condition
from game.words import rulings, terms
from game.words.account import account
from game.words.discretion import is_private
from game.words.event_lines import named, tell
from game.words.fates import wobble_cause
from game.words.history import looking_back
from game.words.knowing import Knows, knows_all
from game.words.power_lines import use_deed
from game.words.powers import readied_text
from game.words.rolls import GIVEN
from game.words.text import TextLine, Tone, Words, line, listed, muted, sentence
from game.words.topics import Topic, topic_of_events

GAME_MASTER = Words("The game master", Tone.STRONG)
_HELM_MOVES = commands.Drive, commands.Ram, commands.Segment, commands.Steer


@dataclass(frozen=True, slots=True)
class RolledStep(TextLine):
    """In a helm turn's entry, the first line of a move that rolled dice, unless it was the last to."""

    move: int = 0


@dataclass(frozen=True, slots=True)
class LogEntry:
    """A title and the lines under it."""

    title: TextLine
    lines: tuple[TextLine, ...] = ()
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

    def taken_back(self) -> "LogEntry":
        """The same entry, once the game master has had its move played again."""
        return replace(self, lines=tuple(muted(str(each)) for each in self.lines), has_rolls=False)

    def with_fixed_dice(self) -> "LogEntry":
        """The same entry, where given rolls were fixed beforehand and not made at a table."""
        fixed = replace(GIVEN, text=" (fixed)")
        lines = (
            replace(each, spans=tuple(fixed if span == GIVEN else span for span in each.spans))
            for each in self.lines
        )
        return replace(self, lines=tuple(lines))


def passage_ending(game: Game, number: int, least: int = 0) -> range:
    """The moves that are told with this one and before it: a helm turn's driving, or else itself alone."""
    first = number
    while first > least and _goes_on(game, first):
        first -= 1
    return range(first, number + 1)


def passages(game: Game, first: int = 0) -> Iterator[range]:
    """A game's moves from one on, as they are told together."""
    for number in range(first, len(game.moves)):
        if number + 1 == len(game.moves) or not _goes_on(game, number + 1):
            yield passage_ending(game, number, first)


def whole_log(
    game: Game, first: int = 0, reasons: Mapping[int, str] | None = None, knows: Knows = knows_all
) -> Iterator[LogEntry]:
    """From a move on. `reasons` are the computer's, by the number of the move."""

    def told(number: int) -> list[LogEntry]:
        return entries_at(game, number, (reasons or {}).get(number, ""), knows)

    return (entry for passage in passages(game, first) for _, entry in passage_entries(game, passage, told))


def _goes_on(game: Game, number: int) -> bool:
    """A move that was taken back is told apart."""
    is_driving = all(isinstance(move.command, _HELM_MOVES) for move in game.moves[number - 1 : number + 1])
    before, after = game.states[number - 1].turn, game.states[number].turn
    return is_driving and game.stands(number) and before.creature == after.creature


def passage_entries(
    game: Game, passage: range, told: Callable[[int], list[LogEntry]]
) -> list[tuple[int, LogEntry]]:
    """`told` gives a move's own entries. Each of these comes with the last of its moves that rolled dice."""
    if len(passage) == 1:
        return [(passage[0], entry) for entry in told(passage[0])]
    apart = {number: told(number) for number in passage}
    steps = {number: found[0] for number, found in apart.items()}
    last = max(passage, key=lambda number: (steps[number].has_rolls, number))
    turns = [number for number in passage if isinstance(game.moves[number].command, commands.Steer)]
    # The computer gives much the same reason for each move of a line, so one is enough.
    lines = list(filter(_is_a_reason, steps[turns[0] if turns and not steps[last].has_rolls else last].lines))
    for number, step in steps.items():
        own = [each for each in step.lines if not _is_a_reason(each)]
        lead, *rest = _step_lines(game.states[number], game.moves[number], own)
        lines += [RolledStep(lead.spans, move=number) if step.has_rolls and number != last else lead, *rest]
    happened = [event for number in passage for event in game.moves[number].events]
    title = _helm_title(game.states[passage[0]], happened)
    joined = LogEntry(title, tuple(lines), topic=topic_of_events(happened), has_rolls=steps[last].has_rolls)
    return [(last, joined), *((number, entry) for number in passage for entry in apart[number][1:])]


def _is_a_reason(text: TextLine) -> bool:
    return str(text).startswith("“")


def _step_lines(before: State, move: Move, lines: list[TextLine]) -> list[TextLine]:
    """What a move's title would have said leads its lines."""
    if isinstance(move.command, commands.Steer):
        return [line(sentence(_deed(before, move))), *lines]
    if isinstance(move.command, commands.Segment):
        return [line("Commits a segment: ", *lines[0].spans), *lines[1:]]
    first = next((each for each in move.events if isinstance(each, events.Drove | events.Rammed)), None)
    return [line("Drives ", *lines[0].spans), *lines[1:]] if isinstance(first, events.Drove) else lines


def _helm_title(before: State, happened: list[Event]) -> TextLine:
    assert before.actor is not None
    machine = before.actor.aboard
    feet = sum(event.feet for event in happened if isinstance(event, events.Drove))
    deed = f" drives {machine} {feet} ft" if feet else f" steers {machine}"
    met = [event.target or "an obstacle" for event in happened if isinstance(event, events.Rammed)]
    into = f", into {listed(list(dict.fromkeys(met)))}" if met else ""
    return line(named(before, before.actor.name), deed + into)


def entries_at(game: Game, number: int, reason: str = "", knows: Knows = knows_all) -> list[LogEntry]:
    """`entries`, with what only the earlier moves can say: why a rig wobbles, and why the game has ended."""
    move = game.moves[number]
    wobbles = {
        event.machine: cause
        for event in move.events
        if isinstance(event, events.HelmTurnBegan) and event.wobbling
        if (cause := wobble_cause(looking_back(game, number), event.machine))
    }
    found = entries(game.states[number], move, reason, wobbles, knows)
    if _includes(move, events.GameEnded):
        why = account(game, number + 1, knows, with_rolls=all(map(knows, game.start.side_names)))
        found[-1] = replace(found[-1], lines=tuple(why.lines()) or found[-1].lines)
    return found


def entries(
    before: State,
    move: Move,
    reason: str = "",
    wobbles: Mapping[str, str] | None = None,
    knows: Knows = knows_all,
) -> list[LogEntry]:
    """A move in words, with the computer's reason. A round, a turn and the game's end each begin an entry."""
    state, found = before.copy(), []
    for opener, happened in _parts(move.events):
        if opener:
            opener.apply(state)
        title, lines = _opening(state, opener, move, knows)
        if reason and not (opener or isinstance(move.command, commands.End)):
            lines.append(muted(f"“{reason}”"))
        lines += tell(state, happened, move.command, wobbles or {}, knows)
        if lines or not isinstance(opener, events.TurnBegan):
            entry = LogEntry(
                title,
                tuple(lines),
                is_heading=isinstance(opener, events.RoundBegan),
                is_routine=opener is None and move.command == commands.End() and not lines,
                topic=topic_of_events(happened),
                has_rolls=any(isinstance(event, events.Rolled) for event in happened),
            )
            found.append(entry)
    if isinstance(move.command, commands.GmCommand) and not state.result and (due := goals.result(state)):
        warning = line(f"{terms.verdict(due)}, if this stands after the next move", tone=Tone.WARNING)
        found[0] = replace(found[0], lines=(*found[0].lines, warning))
    return [*found, *_countdowns(before, state)]


def story(before: State, move: Move, knows: Knows = knows_all) -> tuple[TextLine, ...]:
    """The last entry of a move that is not over."""
    told = entries(before, move, knows=knows)[-1]
    return told.title, *told.lines


def _countdowns(before: State, after: State) -> Iterator[LogEntry]:
    """When a crew's round to recover begins, changes, or is no longer needed."""
    earlier, now = goals.countdowns(before), goals.countdowns(after)
    for side, last_round in now.items():
        text = terms.countdown_text(after, side, last_round)
        if side not in earlier or text != terms.countdown_text(before, side, earlier[side]):
            warning = line(f"{text}.", tone=Tone.WARNING)
            stopped = (after.machines[name] for name in goals.to_disable(after, side) if side not in earlier)
            causes = (muted(f"{each.name} is {terms.stoppage(each, side)}.") for each in stopped)
            yield LogEntry(line("Countdown", tone=Tone.STRONG), (*causes, warning), topic=Topic.ROUNDS)
    for side in earlier:
        if side not in now and not after.result and not all(goals.to_disable(after, side).values()):
            running = [name for name, is_out in goals.to_disable(after, side).items() if not is_out]
            relief = line(f"{running[0]} is running again.", tone=Tone.GOOD)
            yield LogEntry(line("The countdown stops", tone=Tone.STRONG), (relief,), topic=Topic.ROUNDS)


def _parts(happened: Iterable[Event]) -> list[tuple[Event | None, list[Event]]]:
    """A move's own events, and then those that follow each event that begins an entry."""
    parts: list[tuple[Event | None, list[Event]]] = [(None, [])]
    for event in happened:
        match event:
            case events.RoundBegan() | events.TurnBegan(creature=str()) | events.GameEnded():
                parts.append((event, []))
            case events.TriggerEnded(has_fired=True) if isinstance(
                parts[-1][0], events.RoundBegan | events.TriggerEnded
            ):
                parts.append((event, []))
            case _:
                parts[-1][1].append(event)
    return parts


def _opening(state: State, opener: Event | None, move: Move, knows: Knows) -> tuple[TextLine, list[TextLine]]:
    match opener:
        case events.RoundBegan(number):
            return line(f"Round {number}"), []
        case events.TriggerEnded(name):
            return line(f"Trigger: {name}", tone=Tone.STRONG), []
        case events.TurnBegan(str(creature)):
            return line(named(state, creature), "'s turn begins"), []
        case events.GameEnded(result):
            return line(terms.verdict(result), tone=Tone.STRONG), [line(terms.ending_text(result))]
    match move.command:
        case commands.Ready() if state.actor and is_private(state, move.command, knows):
            return line(named(state, state.actor.name), " waits"), []
        case command if is_private(state, command, knows):
            return line(GAME_MASTER, " makes a ruling"), []
        case commands.GmDamage(str(target)) if not can_be_hurt(state.unit(target)):
            return _title(state, move), [muted(f"{target} is already out of the fight")]
    return _title(state, move), []


def _title(state: State, move: Move) -> TextLine:
    if move.command is None:
        return line("Meanwhile" if state.round else "Initiative", tone=Tone.STRONG)
    if isinstance(move.command, commands.GmCommand):
        return line(GAME_MASTER, f" {rulings.deed(move.command)}")
    if state.actor is None:
        return line("The round passes")
    return line(named(state, state.actor.name), " " + _deed(state, move))


def _deed(state: State, move: Move) -> str:
    actor = state.actor
    assert actor is not None
    ride = state.ride(actor)
    station = station_of(state, actor)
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
            return "crawls" if Condition.PRONE in actor.conditions else "flies" if actor.is_aloft else "walks"
        case commands.Attack(target, _):
            return f"attacks {target}"
        case commands.Fire(target):
            return f"fires at {target}"
        case commands.FireAt((x, y)):
            return f"fires the {weapon} at {x},{y}"
        case commands.UsePower() as use:
            return use_deed(actor, use)
        case commands.Ready(readied):
            return f"readies {readied_text(state, actor, readied)}"
        case commands.Shove(target):
            is_shifted = _includes(move, events.Placed) or _includes(move, events.ConditionChanged)
            return f"{'shoves' if is_shifted else 'tries to shove'} {target}"
        case commands.Grapple(target):
            return f"{'grapples' if _includes(move, events.EffectBegan) else 'tries to grapple'} {target}"
        case commands.Escape():
            return "breaks free" if _includes(move, events.EffectEnded) else "struggles in vain"
        case commands.Help(target):
            return f"helps {target}"
        case commands.Stabilise(target):
            return f"gives {target} first aid"
        case commands.End(skipped=True) if actor.is_down:
            return "is down: turn passed"
        case commands.Load():
            return f"loads the {weapon}"
        case commands.Take():
            return "changes place" if _includes(move, events.Seated) else "strains at the hatch"
        case commands.End(skipped=True):
            return "has nothing to do: turn skipped"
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
