"""Since your turn: the few things that mattered most while a seat was waiting."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.match.seats import Seat
from game.rules.commands import End, GmCommand
from game.rules.events import TurnBegan
from game.rules.game import Game
from game.rules.state import State
from game.rules.units.unit import Creature, are_enemies
from game.words.history import StandingMove, looking_back
from game.words.summaries import Gravity, Summary, arrival_summaries, ruling_summary, turn_summaries
from game.words.text import TextLine

MOST_LINES = 3


class RecapLine(NamedTuple):
    unit: str
    """The creature that it tells of, or else whose turn it was. Empty if that has gone, or for a ruling."""
    text: TextLine


class Recap(NamedTuple):
    first_move: int
    """Where Watch again starts."""
    lines: tuple[RecapLine, ...]
    """The gravest first, but the enemy's hits and moves before a friend's."""


class _PastTurn(NamedTuple):
    """One creature's turn, with any rulings made in it."""

    creature: Creature
    moves: list[StandingMove]


class _Candidate(NamedTuple):
    number: int
    unit: str
    is_a_friends: bool
    summary: Summary

    @property
    def is_pressing(self) -> bool:
        return not self.is_a_friends and self.summary.gravity >= Gravity.MOVEMENT


def recap(game: Game, count: int, seat: Seat) -> Recap | None:
    """After so many of a game's moves. None if there is nothing to tell."""
    now = game.states[count]
    if now.actor is None:
        return None
    own = [creature for creature in now.creatures.values() if _plays(seat, now, creature)]
    is_own_turn = _plays(seat, now, now.actor)
    waiting = now.actor if is_own_turn else next(iter(own), None)
    turns = _turns(game, count)
    missed = list(islice(turns, 1))
    if missed and is_own_turn:
        missed = [_PastTurn(now.actor, [move for move in missed[0].moves if _is_a_ruling(move)])]
    for turn in turns:
        if is_own_turn or not own:
            if turn.creature.name == now.actor.name:
                break
        elif _was_played(seat, turn):
            waiting = turn.creature
            break
        missed.append(turn)
    found = [each for turn in missed for each in _candidates(turn, waiting, seat)]
    found.sort(key=lambda each: (each.is_pressing, each.summary.weight, each.number), reverse=True)
    told = found[:MOST_LINES]
    # However much shooting there was, the nearest pursuer is what the next move must answer.
    nearing = (each for each in found if each.summary.closed_to is not None)
    nearest = min(nearing, key=lambda each: each.summary.closed_to or 0, default=None)
    if nearest and nearest not in told:
        told[-1] = nearest
    if not told:
        return None
    lines = (RecapLine(_subject(each, now), each.summary.text) for each in told)
    return Recap(min(each.number for each in found if each in told or not each.is_a_friends), tuple(lines))


def _subject(candidate: _Candidate, now: State) -> str:
    """A readied shot is made in somebody else's turn."""
    names = str(candidate.summary.text.spans[0]), candidate.unit
    return next((name for name in names if name in now.creatures), "")


def _plays(seat: Seat, state: State, creature: Creature) -> bool:
    return seat.plays(creature.name) and state.style_of(creature) is None


def _turns(game: Game, count: int) -> Iterator[_PastTurn]:
    """From the turn in progress back to the start of the round before."""
    now, moves = game.states[count], list[StandingMove]()
    for move in looking_back(game, count):
        if any(isinstance(event, TurnBegan) for event in move.events):
            if move.after.actor:
                yield _PastTurn(move.after.actor, moves[::-1])
            moves = []
            if move.before.round < now.round - 1:
                return
        moves.append(move)


def _was_played(seat: Seat, turn: _PastTurn) -> bool:
    last = turn.moves[-1]
    return _plays(seat, last.before, turn.creature) and last.command != End(skipped=True)


def _is_a_ruling(move: StandingMove) -> bool:
    return isinstance(move.command, GmCommand | None)


def _candidates(turn: _PastTurn, waiting: Creature | None, seat: Seat) -> Iterator[_Candidate]:
    own = [move for move in turn.moves if move.before.actor and not _is_a_ruling(move)]
    is_a_friends = waiting is not None and not are_enemies(waiting, turn.creature)
    rival = waiting.name if waiting and not is_a_friends else None
    for each in turn_summaries(own, rival, seat.knows):
        if each.gravity >= Gravity.UPSET or not is_a_friends:
            yield _Candidate(own[0].number, turn.creature.name, is_a_friends, each)
    for move in turn.moves:
        yield from (_Candidate(move.number, "", False, each) for each in arrival_summaries(move))
        if _is_a_ruling(move) and (summary := ruling_summary(move, seat.knows)):
            yield _Candidate(move.number, "", False, summary)
