"""A played game as something to wind through: its turns, its rounds and its notable moments."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import IntEnum

from pygame import FRect

from game.match.match import Match
from game.match.seats import REVIEWER, Seat
from game.rules import events
from game.rules.commands import GmCommand, GmDice, GmPlayer, GmStrength
from game.rules.game import Game, Move
from game.rules.road.witness import Witness
from game.rules.space.grid import Box
from game.rules.state import State
from game.words.knowing import Knows, knows_all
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
    is_ruling = isinstance(move.command, GmCommand) and not isinstance(
        move.command, GmDice | GmPlayer | GmStrength
    )
    ruling = Moment.RULING if is_ruling else None
    return max((_MOMENTS[type(event)] for event in move.events if type(event) in _MOMENTS), default=ruling)


def rounds_of(game: Game) -> range:
    first = game.states[1].round
    return range(first, max(first, game.state.round) + 1)


def gist(before: State, move: Move, knows: Knows = knows_all) -> tuple[TextLine, TextLine | None] | None:
    """A move's title, and the line that best says what came of it. None if nothing happened."""
    entry = next(
        (each for each in entries(before, move, knows=knows) if not (each.is_routine or each.is_heading)),
        None,
    )
    return (entry.title, max(reversed(entry.lines), key=_weight, default=None)) if entry else None


def _weight(line: TextLine) -> int:
    """Tones are listed from the mildest. The last verdict of a roll outweighs only plain words."""
    if line.verdict:
        return Tone.MUTED.value + 1
    tones = [span.tone for span in line.spans if isinstance(span, Words)]
    return 0 if Tone.MUTED in tones else 2 * max((tone.value for tone in tones), default=0)


class Reel:
    """A place on it is a number of moves made since the opening. The game given is never changed."""

    def __init__(self, game: Game, reader: Seat = REVIEWER) -> None:
        """It holds only what the reader has seen."""
        self.source, self._knows = game.rewind(len(game.moves)), reader.knows
        self._witness = None if reader.sees is None else Witness(reader.sees)
        game = self._witness.follow(game) if self._witness else game
        self.whole = game.rewind(len(game.moves))
        self.match = Match(game.rewind(1))
        """It has the game as it was at the present place."""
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
        return len(self.match.game.moves) - 1

    def state_at(self, place: int) -> State:
        return self.whole.states[place + 1]

    def gist_at(self, place: int) -> tuple[TextLine, TextLine | None] | None:
        """Of the move that led there."""
        return gist(self.whole.states[place], self.whole.moves[place], self._knows)

    def wind_to(self, place: int) -> None:
        self.match.take_up(self.whole.rewind(1 + max(0, min(self.end, place))))

    def play_next(self) -> None:
        self.match.carry_on(self.whole.rewind(self.place + 2))

    def field_at(self, place: int) -> FRect:
        """The squares in which the move that led there happens."""
        return _field_of(self.whole.states[place], self.whole.moves[place], self.state_at(place))

    def beyond(self, stops: Sequence[int], way: int) -> int:
        """The nearest of some places ahead or behind, or else that end of the reel."""
        index = bisect_right(stops, self.place) if way > 0 else bisect_left(stops, self.place) - 1
        return stops[index] if 0 <= index < len(stops) else self.end if way > 0 else 0

    def branch(self) -> Game:
        """A game of its own that goes on from here, with all its secrets."""
        if self._witness:
            return self.source.rewind(self._witness.origin(self.place) + 1)
        return self.source.rewind(self.place + 1)


def _field_of(before: State, move: Move, after: State) -> FRect:
    names = {name for event in move.events for name in _parties(event)}
    if isinstance(move.command, GmCommand):
        # Whoever was brought in, taken away or changed.
        was, now = before.machines | before.creatures, after.machines | after.creatures
        names |= {name for name in was | now if was.get(name) is not now.get(name)}
    before = before if before.board.origin == after.board.origin else after
    boxes = [state.box(unit) for state in (before, after) for unit in state.units if unit.name in names]
    boxes += [Box(*event.centre, 1, 1) for event in move.events if isinstance(event, events.Blasted)]
    actors = [state.box(state.actor) for state in (before, after) if state.actor]
    first, *others = map(FRect, boxes or actors[:1] or [after.board.box])
    return first.unionall(others)


def _parties(event: events.Event) -> tuple[str | None, ...]:
    match event:
        case events.Attacked(one, other) | events.Rammed(one, other):
            return one, other
        case events.Drove(name) | events.Turned(name) | events.Walked(name) | events.Placed(name):
            return (name,)
        case events.Hurt(name) | events.ConditionChanged(name):
            return (name,)
        case events.PowerUsed(user, targets=targets):
            return user, *targets
        case events.Blasted(attacker):
            return (attacker,)
    return ()
