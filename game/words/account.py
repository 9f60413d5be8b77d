"""Why a game ended as it did: the blows that decided it, and each side's goal, met or missed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.rules import commands, events
from game.rules.events import Event, Rolled, Rule
from game.rules.game import Game
from game.rules.rolls.dice import Roll
from game.rules.state import Ending, State
from game.rules.turns import goals
from game.rules.turns.sides import Side
from game.rules.units.unit import Machine, Unit, are_enemies
from game.words import fates, terms
from game.words.fates import Plight
from game.words.history import StandingMove, looking_back
from game.words.knowing import Knows, knows_all
from game.words.rolls import arithmetic
from game.words.summaries import is_a_blow
from game.words.text import Name, Span, TextLine, Tone, Words, line, listed, plural, unit_name

MOST_BLOWS = 3
_MOST_NAMED = 3
_ROLLS = {
    Roll.ATTACK: "attack",
    Roll.SAVE: "save",
    Roll.CONTROL: "control check",
    Roll.MISHAP: "mishap check",
}


class TurningPoint(NamedTuple):
    round: int
    text: TextLine
    roll: TextLine | None
    """The d20 that it hung on, if there was one and the reader may know it."""


class GoalReport(NamedTuple):
    side: str
    is_met: bool
    text: str

    @property
    def line(self) -> TextLine:
        verdict = Words("goal met" if self.is_met else "goal missed", Tone.STRONG)
        return line(Name(self.side, self.side), ", ", verdict, f": {self.text}.")


class Account(NamedTuple):
    blows: tuple[TurningPoint, ...]
    """The few that told most against those who did not win, in the order in which they fell."""
    goals: tuple[GoalReport, ...]
    """The winner's first."""

    def lines(self) -> Iterator[TextLine]:
        for blow in self.blows:
            yield line(Words(f"Round {blow.round}: ", Tone.MUTED), *blow.text.spans)
            if blow.roll:
                yield blow.roll
        yield from (goal.line for goal in self.goals)


class _Setback(NamedTuple):
    move: StandingMove
    place: int
    """Of its event in the move."""
    unit: Unit
    fate: Plight


def account(game: Game, count: int, knows: Knows = knows_all, with_rolls: bool = True) -> Account:
    """For a game that is over after so many moves."""
    while count > 1 and game.states[count - 1].result and game.stands(count - 2):
        count -= 1  # A ruling after the end did not bring it about.
    end = game.states[count]
    assert end.result is not None
    winner = end.result.winner
    gravest = _gravest(game, count, winner)
    blows = {each[0].move.number: _blow(each, knows, with_rolls) for each in gravest}
    blows |= islice(_wear(game, count, gravest, knows), MOST_BLOWS - len(blows))
    sides = sorted(end.sides, key=lambda side: side.name != winner)
    return Account(
        tuple(blows[number] for number in sorted(blows)),
        # What is known of a game need not show how a hidden unit won it.
        tuple(
            each for side in sides if (each := _report(end, side)) and (each.is_met or side.name != winner)
        ),
    )


def _gravest(game: Game, count: int, winner: str | None) -> list[list[_Setback]]:
    """The setbacks of a few moves, each move's gravest first. What still holds comes before what passed."""
    end = game.states[count]
    present = end.machines | end.creatures
    by_creatures = end.result is not None and end.result.ending is Ending.ALL_DOWN
    seen: set[tuple[str, Plight]] = set()
    ranked: list[tuple[tuple[bool, bool, int], list[_Setback]]] = []
    for move in looking_back(game, count):
        found = [each for each in _setbacks(move) if each.unit.side not in (None, winner)]
        lasting = [
            each
            for each in found
            if (each.unit.name, each.fate) not in seen
            and each.unit.name in present
            and fates.lasts(each.fate, present[each.unit.name])
        ]
        seen.update((each.unit.name, each.fate) for each in found)
        decisive = [each for each in lasting if isinstance(each.unit, Machine) != by_creatures]
        if found:
            found.sort(key=lambda each: (each in decisive, each.fate), reverse=True)
            ranked.append(((bool(decisive), bool(lasting), move.number), found))
    return [found for _, found in sorted(ranked, key=lambda each: each[0], reverse=True)[:MOST_BLOWS]]


def _wear(
    game: Game, count: int, gravest: Sequence[Sequence[_Setback]], knows: Knows
) -> Iterator[tuple[int, TurningPoint]]:
    """The other hits on machines that broke down, by move and heaviest first: the last may be the least."""
    told = {setbacks[0].move.number for setbacks in gravest}
    broken = {each.unit.name for setbacks in gravest for each in setbacks if each.fate >= fates.BROKEN_DOWN}
    hits = [
        (event, move, move.events[: place + 1])
        for move in looking_back(game, count)
        for place, event in enumerate(move.events)
        if isinstance(event, events.Hurt) and event.taken and event.unit in broken
    ]
    for hurt, move, earlier in sorted(hits, key=lambda hit: -hit[0].taken):
        is_a_hit = any(
            isinstance(each, events.Rammed | events.Attacked | events.Blasted | events.PowerUsed)
            for each in earlier
        )
        if is_a_hit and move.number not in told:
            told.add(move.number)
            deed = _deed(move, earlier, move.before.unit(hurt.unit), knows)
            yield move.number, TurningPoint(move.before.round, line(*filter(None, deed)), None)


def _setbacks(move: StandingMove) -> list[_Setback]:
    """The worst of each unit's, falls aside."""
    worst: dict[str, _Setback] = {}
    for place, event in enumerate(move.events):
        name, fate = fates.fate_of(move.before, event) or ("", fates.PRONE)
        unit = move.before.find(name)
        if unit and fate > (worst[name].fate if name in worst else fates.PRONE):
            worst[name] = _Setback(move, place, unit, fate)
    return list(worst.values())


def _blow(setbacks: Sequence[_Setback], knows: Knows, with_rolls: bool) -> TurningPoint:
    move, place, unit, fate = setbacks[0]
    earlier = move.events[: place + 1]
    parts = _deed(move, earlier, unit, knows)
    named = [each.text for each in parts if isinstance(each, Name)]
    for number, each in enumerate(setbacks[:_MOST_NAMED]):
        tone = Tone.DIRE if each.fate >= fates.DOWN else Tone.WARNING
        if number or named[-1:] != [unit.name]:
            parts += ["; " if number else ": ", unit_name(each.unit), " ", Words(each.fate.verb, tone)]
        elif len(named) > 1:
            parts += [": ", Words(_state(each), tone)]
        else:
            parts += [" and ", Words(fate.verb, tone)]
    if more := len(setbacks[_MOST_NAMED:]):
        parts.append(f"; and {more} more")
    rolled = fates.deciding_roll(unit, fate, earlier) if with_rolls else None
    return TurningPoint(move.before.round, line(*filter(None, parts)), _roll_line(rolled) if rolled else None)


def _state(setback: _Setback) -> str:
    event = setback.move.events[setback.place]
    return (
        terms.malfunction_name(event.malfunction)
        if isinstance(event, events.Malfunctioned)
        else setback.fate.state
    )


def _roll_line(rolled: Rolled) -> TextLine:
    told = arithmetic(rolled)
    label = Words(f"{rolled.by}'s {_ROLLS.get(rolled.roll, 'check')}: ", Tone.MUTED)
    half = " for half damage" if rolled.passed and rolled.roll is Roll.SAVE else ""
    return line(label, *told.spans, f": {told.verdict.text.lower()}{half}" if told.verdict else "")


def _deed(move: StandingMove, earlier: Sequence[Event], victim: Unit, knows: Knows) -> list[Span | str]:
    """Who did what, of all that led to a unit's fate."""
    state = move.before

    def name(unit: str) -> Name:
        return unit_name(state.unit(unit))

    def damage(unit: str) -> str:
        hits = (each for each in move.events if isinstance(each, events.Hurt) and each.unit == unit)
        taken = sum(each.taken for each in hits if each.rule is not Rule.ROLLOVER)
        return f" for {taken}" if taken and knows(state.unit(unit).side) else ""

    if isinstance(move.command, commands.GmCommand):
        return ["The game master ruled"]
    powers = {(each.creature, each.power) for each in earlier if isinstance(each, events.PowerUsed)}
    for event in reversed(earlier):
        match event:
            case (
                events.Attacked(user, _, power) | events.Blasted(user, power) | events.PowerUsed(user, power)
            ) if (user, power) in powers:
                return [name(user), f" used {power} on ", unit_name(victim), damage(victim.name)]
            case events.Placed(unit, _, Rule.SHOVE):
                return [name(unit), " was shoved off"]
            case events.Rammed(machine, None, feet):
                return [name(machine), f" hit an obstacle on a run of {feet} ft"]
            case events.Rammed(machine, str(target), feet):
                return [name(machine), " rammed ", name(target), f"{damage(target)} on a run of {feet} ft"]
            case events.Attacked(attacker, target):
                verb = " struck " if is_a_blow(state, event) else " shot "
                return [name(attacker), verb, name(target), damage(target)]
            case events.Blasted(attacker):
                return [name(attacker), " shelled ", unit_name(victim), damage(victim.name)]
            case events.Turned(machine, start, to, kind) if kind:
                turn = f" turned {terms.turn_name(start.degrees_to(to))} {terms.TURNS[kind]}"
                return [name(machine), turn.rstrip()]
            case events.Hurt(rule=Rule.SPIKES, by=str(rig)) if isinstance(move.command, commands.End):
                return [unit_name(victim), " stood beside the spikes of ", name(rig)]
            case Rolled(rule=Rule.JUMP, by=jumper, passed=False):
                return [name(jumper), " failed a jump"]
            case events.Placed(unit, _, Rule.PULL | Rule.SALVAGE_ARM):
                return [name(unit), " was hauled off"]
            case events.Seated(creature):
                return [name(creature), " took the helm"]
    return [name(state.turn.creature), " moved"] if state.turn.creature else ["The round passed"]


def _report(state: State, side: Side) -> GoalReport | None:
    """None for a side that has no goal."""
    goal = side.goal
    if met := goals.met(state, side, state.is_between_rounds):
        is_outdone = state.result is not None and state.result.winner not in (None, side.name)
        text = _standing(state, side, met[0]) + (", but any other win comes first" if is_outdone else "")
        return GoalReport(side.name, True, text)
    parts = {
        Ending.REACH: goal.reach is not None,
        Ending.DISABLE: goal.disable,
        Ending.LEAD: goal.lead is not None,
        Ending.SURVIVE: goal.survive is not None,
    }
    missed = [ending for ending, is_set in parts.items() if is_set]
    if goal.all_down and not missed:
        missed = [Ending.ALL_DOWN]
    text = "; ".join(_standing(state, side, ending) for ending in missed)
    return GoalReport(side.name, False, text) if text else None


def _standing(state: State, side: Side, part: Ending) -> str:
    """How one part of a side's goal stood at the end."""
    goal, name = side.goal, side.name
    match part:
        case Ending.REACH:
            return _race(state, side)
        case Ending.DISABLE:
            return _hunt(state, name)
        case Ending.LEAD:
            lead = goals.lead(state, name)
            if lead is None:
                return "no machine was running to take a lead"
            is_early = goal.lead is not None and lead >= goal.lead and not state.is_between_rounds
            when = " at the end of a round" if is_early else ""
            return f"the lead was {lead} ft, with {goal.lead} needed{when}"
        case Ending.SURVIVE:
            own = [each.name for each in state.creatures.values() if each.hp and each.side == name]
            rounds_over = state.round if state.is_between_rounds else state.round - 1
            if own and goal.survive is not None and rounds_over >= goal.survive:
                return f"{_some(own, 'creature')} lasted all {plural(goal.survive, 'round')}"
            if not own:
                return "nobody was left up to survive"
            return f"the game did not last the {plural(goal.survive or 0, 'round')} to survive"
    enemies = [each for each in state.creatures.values() if each.side not in (None, name)]
    if up := [each.name for each in enemies if each.hp]:
        return f"{_some(up, 'enemy creature')} {_were(up)} still up"
    down = [each.name for each in enemies]
    if len(down) > _MOST_NAMED:
        return f"all {len(down)} enemies were down"
    return f"{listed(down)} {_were(down)} down, and no enemy was left" if down else "there was no enemy"


def _race(state: State, side: Side) -> str:
    assert side.goal.reach is not None
    zone, place = state.board.zones[side.goal.reach], f"the {side.goal.reach.replace('-', ' ')}"
    own = [each for each in state.machines.values() if each.side == side.name]
    if not own:
        return f"no machine was left to reach {place}"
    best = min(own, key=lambda each: (not state.is_running(each), state.feet(each.box, zone)))
    if goals.has_reached(state, best.name):
        foes = [each for each in state.creatures.values() if each.hp and are_enemies(each, best)]
        foe = min(foes, key=lambda each: state.distance(each, best), default=None)
        told = f"{best.name} reached {place} in round {state.round}"
        if foe and foe.aboard != best.name:
            told += f", {state.distance(foe, best)} ft clear of {state.body(foe).name}"
        return told
    where = "in" if best.box.overlaps(zone) else f"{state.feet(best.box, zone)} ft from"
    if state.is_running(best):
        return f"{best.name} was still {where} {place}"
    return f"{best.name} was {terms.stoppage(best)}, {where} {place}"


def _hunt(state: State, side: str) -> str:
    quarries = goals.to_disable(state, side)
    if running := [name for name, is_out in quarries.items() if not is_out]:
        return f"{_some(running, 'enemy machine')} {_were(running)} still running"
    if not quarries:
        return "the enemy had no machine to disable"
    machines = [state.machines[name] for name in quarries]
    stopped: dict[str, list[str]] = {}
    for each in machines:
        stopped.setdefault(terms.stoppage(each, side), []).append(each.name)
    told = ", ".join(f"{_some(names, 'machine')} {_were(names)} {how}" for how, names in stopped.items())
    if not any(each.hp for each in machines):
        return told
    is_due = state.is_between_rounds and all(side in each.out_of_action_for for each in machines if each.hp)
    return told + (", and a whole round passed with no recovery" if is_due else ", but had time to recover")


def _some(names: list[str], noun: str) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else plural(len(names), noun)


def _were(names: list[str]) -> str:
    return "were" if len(names) > 1 else "was"
