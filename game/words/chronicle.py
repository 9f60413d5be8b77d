"""A game's log as a Markdown document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from game.rules.events import Arrived, GameEnded, RoundBegan
from game.rules.game import Game
from game.rules.road.witness import Glimpsed, SeenGame
from game.rules.state import State
from game.rules.units.unit import Machine, Unit
from game.words import terms
from game.words.account import account
from game.words.knowing import Knows, knows_all
from game.words.log import LogEntry, entries_at, passage_entries, passages
from game.words.text import Die, Name, Span, TextLine, Tone, Words, plural

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
"""With what GitHub would turn into a link, a formula or an emoji."""
_LIST_MARK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)])")
_QUIET = (Tone.PLAIN, Tone.MUTED)


def chronicle(game: Game, rounds: range, knows: Knows = knows_all) -> str:
    """The title, the cast, every turn of those rounds, and how things stood after them."""
    last = next(state for state in reversed(game.states) if state.round < rounds.stop or state is game.start)
    whole = last is game.state and rounds[0] <= game.states[1].round
    told = plural(len(rounds), "round") if whole else _span_of(rounds)
    blocks = [
        f"# {escaped(last.name or last.board.name)}",
        f"{told}, as the players saw it."
        if isinstance(game, SeenGame)
        else f"{told}, played with seed {game.seed}.",
        "## Cast",
        "\n".join(f"- {_item(f'{side.name}: {terms.goal_text(side.goal)}')}" for side in game.start.sides),
        _table(("Name", "Side", "Enters as", "HP"), _cast(game, last, knows)),
        *_story(game, rounds, knows),
        "## Result" if last.result else "## As things stand",
        _ending(game, last, knows),
        _table(("Name", "HP", "Conditions"), (_standing(last, unit, knows) for unit in last.units)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _span_of(rounds: range) -> str:
    return f"Rounds {rounds[0]} to {rounds[-1]}" if len(rounds) > 1 else f"Round {rounds[0]}"


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def _item(text: str) -> str:
    return _unlisted(escaped(text))


def _unlisted(markdown: str) -> str:
    """A line that begins with a name such as "1. Gear" must not begin a list."""
    return _LIST_MARK.sub(r"\1\\\2", markdown.strip())


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    cells = [heads, ("---",) * len(heads), *(map(escaped, row) for row in rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _cast(game: Game, last: State, knows: Knows) -> Iterator[tuple[str, ...]]:
    """Each unit as it first appeared."""
    ruled = (
        n + 1
        for n, move in enumerate(game.moves)
        if any(isinstance(each, Arrived | Glimpsed) for each in move.events)
    )
    seen: set[str] = set()
    for state in (game.start, *(game.states[n] for n in ruled if game.states[n].round <= last.round)):
        for unit in state.units:
            if unit.name not in seen:
                seen.add(unit.name)
                late = "" if state is game.start else f", in round {state.round}"
                yield unit.name, unit.side or "", _role(state, unit) + late, _health(unit, knows)


def _role(state: State, unit: Unit) -> str:
    if isinstance(unit, Machine):
        return unit.design.name
    ride = state.ride(unit)
    return f"{ride.name}, {terms.place_name(ride.design, unit.place)}" if ride else "On foot"


def _health(unit: Unit, knows: Knows) -> str:
    if knows(unit.side):
        return f"{unit.hp}/{unit.max_hp}"
    return "?" if unit.hp else "0"


def _standing(state: State, unit: Unit, knows: Knows) -> tuple[str, ...]:
    return unit.name, _health(unit, knows), ", ".join(map(terms.label, state.conditions(unit)))


def _ending(game: Game, last: State, knows: Knows) -> str:
    if last.result is None:
        return f"Undecided in round {last.round}."
    count = next(number for number in reversed(range(len(game.states))) if game.states[number] is last)
    why, items = account(game, count, knows, all(map(knows, last.side_names))), []
    for blow in why.blows:
        items.append(f"- Round {blow.round}: {_line(blow.text)}")
        if blow.roll:
            items.append(f"  - {_line(blow.roll)}")
    items += [f"- {_line(goal.line)}" for goal in why.goals]
    verdict = f"**{escaped(terms.verdict(last.result))}**"
    return "\n\n".join(filter(None, [verdict, _item(terms.ending_text(last.result)), "\n".join(items)]))


def _story(game: Game, rounds: range, knows: Knows) -> Iterator[str]:
    """Headings, and a list under each."""
    shown: tuple[int, str | None] = 0, None
    items: list[str] = []
    for round, turn, entry in _placed(game, rounds, knows):
        if (round, turn) != shown:
            yield "\n".join(items)
            yield f"## Round {round}" if round != shown[0] else ""
            yield f"### {escaped(turn)}'s turn" if turn else ""
            shown, items = (round, turn), []
        lines = [f"  - {_line(each)}" for each in entry.lines]
        if round:
            items += [f"- {_line(entry.title)}", *lines]
        else:
            yield f"## {escaped(str(entry.title))}"
            items += [each.lstrip() for each in lines]
    yield "\n".join(items)


def _placed(game: Game, rounds: range, knows: Knows) -> Iterator[tuple[int, str | None, LogEntry]]:
    """Each entry worth telling, with its round and whose turn it fell in."""
    for passage in passages(game):
        index, before, after = passage[-1], game.states[passage.start], game.states[passage.stop]
        if after.round < rounds[0] or before.round > rounds[-1]:
            continue
        move, round, turn = game.moves[index], before.round, before.turn.creature
        begun = (event.round for event in move.events if isinstance(event, RoundBegan))
        told = [entry for _, entry in passage_entries(game, passage, partial(entries_at, game, knows=knows))]
        if after is game.state and any(isinstance(event, GameEnded) for event in move.events):
            told.pop()  # The result has a section of its own.
        for number, entry in enumerate(told):
            if entry.is_heading:
                round, turn = next(begun), None
            elif not entry.is_routine and max(1, round) in rounds:
                if number and isinstance(opener := entry.title.spans[0], Name):
                    turn = opener.text
                yield round, turn, entry if game.stands(index) else _withdrawn(entry)


def _withdrawn(entry: LogEntry) -> LogEntry:
    return replace(entry, title=TextLine((*entry.title.spans, Words(" (taken back)"))))


def _line(line: TextLine) -> str:
    text = "".join(
        (" " if isinstance(before, Die) and isinstance(span, Die) else "") + _span(span)
        for before, span in pairwise((None, *line.spans))
        if span
    )
    if line.verdict:
        return f"{_unlisted(text)}: **{escaped(line.verdict.text)}**"
    stressed = all(isinstance(span, Words) and span.tone not in _QUIET for span in line.spans)
    return f"**{text.strip()}**" if stressed else _unlisted(text)


def _span(span: Span) -> str:
    if isinstance(span, Die):
        return f"~~{span.face}~~" if span.dropped else f"`{span.face}`"
    return escaped(span.text)
