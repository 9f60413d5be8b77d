"""A match as one seat has seen it. Every scene, cue and line of the log is made from this."""

from collections.abc import Sequence
from dataclasses import replace

from game.match.attempt import Wanted
from game.match.match import Happening, Match
from game.match.record import Journal
from game.match.seats import Seat
from game.rules.events import Event
from game.rules.game import Game, Move
from game.rules.road.knowledge import unknown_to
from game.rules.road.witness import SeenGame, Witness
from game.words.log import story


class Sight:
    """That of a seat from which nothing is kept."""

    def __init__(self, match: Match, seat: Seat) -> None:
        self._match, self._seat = match, seat
        self._journal = Journal(match.game, knows=seat.knows, reason_for=self._reason_for)

    @property
    def game(self) -> Game:
        return self._match.game

    @property
    def wanted(self) -> Wanted | None:
        return self._match.wanted

    @property
    def is_hidden_turn(self) -> bool:
        return False

    @property
    def journal(self) -> Journal:
        if self._seat.knows_all_numbers and self.game is self._match.game:
            return self._match.record
        self._journal.game = self.game
        return self._journal

    def origin(self, number: int) -> int:
        """The match's own number for one of this game's moves."""
        return number

    def hear(self, change: Happening) -> Happening | None:
        """What is seen of a change, if anything is."""
        return change

    def _reason_for(self, number: int) -> str:
        """The computer's reasons are full of its numbers, and may speak of what is hidden."""
        seat, real, origin = self._seat, self._match.game, self.origin(number)
        if not seat.knows_all_numbers or real.moves[origin].command != self.game.moves[number].command:
            return ""
        reason = self._match.record.note(origin).reason
        unknown = unknown_to(real.states[origin + 1], seat.sees or ())
        return "" if any(name in reason for name in unknown) else reason


class PartialSight(Sight):
    def __init__(self, match: Match, seat: Seat, sides: frozenset[str | None]) -> None:
        super().__init__(match, seat)
        self._sides, self._witness = sides, Witness(sides)
        self._wanted: tuple[Wanted, Wanted] | None = None
        self._was_public = match.is_result_public
        self._mark(len(self.game.moves), self.wanted.events if self.wanted else ())

    @property
    def game(self) -> Game:
        return self._witness.follow(self._match.game)

    @property
    def wanted(self) -> Wanted | None:
        wanted = self._match.wanted
        if wanted is None:
            return None
        if self._wanted is None or self._wanted[0] is not wanted:
            self._wanted = wanted, self._as_seen(wanted)
        return self._wanted[1]

    @property
    def is_hidden_turn(self) -> bool:
        state = self._match.state
        return not state.result and state.turn.creature in unknown_to(state, self._sides)

    def origin(self, number: int) -> int:
        return self._witness.origin(number)

    def hear(self, change: Happening) -> Happening | None:
        game, wanted = self.game, self.wanted
        was_public, self._was_public = self._was_public, self._match.is_result_public
        settled, last, told = self._settled, self._last, self._told
        if change.rewound_to is not None:
            self._mark(self._witness.count(change.rewound_to))
            is_announced = self._was_public and not was_public and game.state.result
            has_moved = self._last is not last or self._settled != settled or told
            return Happening(rewound_to=self._settled) if has_moved or is_announced else None
        if wanted:
            self._mark(wanted.first, wanted.events)
        else:
            self._mark(len(game.moves))
        if settled > self._settled or (settled and game.moves[settled - 1] is not last):
            start = min(1, self._settled)
            return Happening(self._since(start), rewound_to=start)
        news = self._since(settled)
        if news[: len(told)] != told:
            return Happening(news, rewound_to=settled)
        return Happening(news[len(told) :]) if news[len(told) :] else None

    def _mark(self, settled: int, told: Sequence[Event] = ()) -> None:
        """The seat has been shown so many whole moves, and then some events."""
        self._settled, self._told = settled, list(told)
        self._last: Move | None = self.game.moves[settled - 1] if settled else None

    def _since(self, count: int) -> list[Event]:
        return [
            *(each for move in self.game.moves[count : self._settled] for each in move.events),
            *self._told,
        ]

    def _as_seen(self, wanted: Wanted) -> Wanted:
        game, real = self.game, self._match.game
        first = self._witness.count(wanted.first)
        moves, state = self._witness.ahead(wanted.first, real.states[wanted.first], wanted.moves)
        before = game.states[first].copy()
        for event in (each for move in moves[:-1] for each in move.events):
            event.apply(before)
        told = story(before, moves[-1], self._seat.knows) if moves else ()
        return replace(wanted, first=first, moves=tuple(moves), state=state, story=told)


def sight_of(match: Match, seat: Seat) -> Sight:
    if seat.sees is None or (isinstance(match.game, SeenGame) and match.game.sides <= seat.sees):
        return Sight(match, seat)
    return PartialSight(match, seat, seat.sees)
