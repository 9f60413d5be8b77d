"""A played game as something to wind through: its turns, its rounds and its notable moments."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from copy import copy
from enum import IntEnum

from game.rules import events
from game.rules.commands import GmCommand, GmDice, GmPlayer
from game.rules.game import Game, Move
from game.rules.state import State
from game.words.log import entries
from game.words.text import TextLine, Tone, Words


class Moment(IntEnum):
    """Where two fall together, the greater is shown."""

    RULING = 1
    RAM = 2
    MISHAP = 3
    BREAKDOWN = 4


_MOMENTS: dict[type, Moment] = {
    events.Rammed: Moment.RAM,
    events.Mishapped: Moment.MISHAP,
    events.Malfunctioned: Moment.MISHAP,
    events.BrokeDown: Moment.BREAKDOWN,
}


def moment_of(move: Move) -> Moment | None:
    is_ruling = isinstance(move.command, GmCommand) and not isinstance(move.command, GmDice | GmPlayer)
    ruling = Moment.RULING if is_ruling else None
    return max((_MOMENTS[type(event)] for event in move.events if type(event) in _MOMENTS), default=ruling)


def rounds_of(game: Game) -> range:
    first = game.states[1].round
    return range(first, max(first, game.state.round) + 1)


def gist(before: State, move: Move) -> tuple[TextLine, TextLine | None] | None:
    """A move's title, and the line that best says what came of it. None if nothing happened."""
    entry = next((each for each in entries(before, move) if not (each.is_routine or each.is_heading)), None)
    return (entry.title, max(reversed(entry.lines), key=_weight, default=None)) if entry else None


def _weight(line: TextLine) -> int:
    """Tones are listed from the mildest. The last verdict of a roll outweighs only plain words."""
    if line.verdict:
        return Tone.MUTED.value + 1
    tones = [span.tone for span in line.spans if isinstance(span, Words)]
    return 0 if Tone.MUTED in tones else 2 * max((tone.value for tone in tones), default=0)


class Reel:
    """A place on it is a number of moves made since the opening. The game given is never changed."""

    def __init__(self, game: Game) -> None:
        self.whole = first_moves(game, len(game.moves))
        self.game = first_moves(game, 1)
        """The game as it was at the present place."""
        self.end = len(game.moves) - 1
        self.turns: list[int] = []
        self.rounds: list[int] = []
        self.moments: dict[int, Moment] = {}
        for place, move in enumerate(game.moves):
            before, after = game.states[place], game.states[place + 1]
            new_round = not place or before.round != after.round
            if new_round:
                self.rounds.append(place)
            if new_round or before.turn.creature != after.turn.creature:
                self.turns.append(place)
            if moment := moment_of(move):
                self.moments[place] = moment

    @property
    def place(self) -> int:
        return len(self.game.moves) - 1

    def state_at(self, place: int) -> State:
        return self.whole.states[place + 1]

    def gist_at(self, place: int) -> tuple[TextLine, TextLine | None] | None:
        """Of the move that led there."""
        return gist(self.whole.states[place], self.whole.moves[place])

    def wind_to(self, place: int) -> None:
        count = 1 + max(0, min(self.end, place))
        self.game.moves, self.game.states = self.whole.moves[:count], self.whole.states[: count + 1]

    def beyond(self, stops: Sequence[int], way: int) -> int:
        """The nearest of some places ahead or behind, or else that end of the reel."""
        index = bisect_right(stops, self.place) if way > 0 else bisect_left(stops, self.place) - 1
        return stops[index] if 0 <= index < len(stops) else self.end * (way > 0)

    def branch(self) -> Game:
        """A game of its own that goes on from here."""
        return first_moves(self.game, len(self.game.moves))


def first_moves(game: Game, count: int) -> Game:
    """States are final once made, so they are shared and no move is played again."""
    part = copy(game)
    part.moves, part.states, part.undone = game.moves[:count], game.states[: count + 1], []
    return part
