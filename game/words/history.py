"""A game's moves as they stand, for whatever looks back over them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.rules.commands import Command
from game.rules.events import Event, TakenBack
from game.rules.game import Game
from game.rules.state import State


class StandingMove(NamedTuple):
    """A move with its last outcome, if the game master has had it played again."""

    number: int
    """Of the move as it was first played."""
    command: Command | None
    events: tuple[Event, ...]
    before: State
    after: State


def looking_back(game: Game, count: int) -> Iterator[StandingMove]:
    """The first so many of a game's moves, the newest first."""
    while count:
        first, events = game.original(count - 1), game.moves[count - 1].events
        if events and isinstance(events[0], TakenBack):
            events = events[1:]
        before, after = game.states[first], game.states[count]
        yield StandingMove(first, game.moves[first].command, events, _with_newcomers(before, after), after)
        count = first


def _with_newcomers(before: State, after: State) -> State:
    """A move's events may name a unit that a trigger brought in, or that came into view, on the way."""
    if after.machines.keys() <= before.machines.keys() and after.creatures.keys() <= before.creatures.keys():
        return before
    return replace(
        before, machines=after.machines | before.machines, creatures=after.creatures | before.creatures
    )
