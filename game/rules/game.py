"""A game: its start, its moves, and undo and redo."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Self

from game.rules import referee
from game.rules.commands import Amendment, Command
from game.rules.events import Event
from game.rules.game_master import amendments
from game.rules.referee import Rehearsal
from game.rules.resolution import Plan, Reactor, usual_reaction
from game.rules.rolls.caller import Answers, Caller
from game.rules.rolls.dice import Cup, Table
from game.rules.state import State
from game.rules.values import frozen


@frozen
class Move:
    """A command as it was played. The opening move, which rolls initiative, has no command."""

    command: Command | None
    events: tuple[Event, ...]
    dice_position: int
    """How many of the seed's dice had been thrown when it ended."""


class Game:
    """Plays commands on a state, and remembers them. Only its own methods change that history."""

    def __init__(self, start: State, seed: int, moves: Iterable[Move] = ()) -> None:
        """Begin a game, or with `moves` take one up again. Recorded moves are applied, not resolved."""
        self.first_seed = seed
        """What the game is known by, even after `seed` has been replaced."""
        self.start = start
        self.seed = seed
        self._moves: list[Move] = []
        self._states: list[State] = [start]
        self._undone: list[Move] = []
        for move in moves:
            self._replay(move)
        if not self._moves:
            self.begin()

    @classmethod
    def from_history(cls, seed: int, moves: Sequence[Move], states: Sequence[State]) -> Self:
        """For a caller that has already applied each move, and so has the `states` that they lead through."""
        game = cls(states[0], seed, moves[:1])
        game._moves, game._states = list(moves), list(states)
        return game

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def moves(self) -> Sequence[Move]:
        """From the opening move on."""
        return self._moves

    @property
    def states(self) -> Sequence[State]:
        """`states[n]` is the state before `moves[n]`."""
        return self._states

    @property
    def undone(self) -> Sequence[Move]:
        """What redo would play, the next one last."""
        return self._undone

    def play(
        self,
        command: Command,
        table: Table | None = None,
        *,
        plan: Plan | None = None,
        reactor: Reactor = usual_reaction,
    ) -> Move:
        """Make a move. If it raises `Refusal`, nothing has changed.

        `table` fixes rolls by name. A `plan` must be what `referee.check` gives for this command and state.
        The `reactor` is asked for each reaction that the table does not name.
        """
        return self._play(command, table, None, reactor, plan)

    def play_asking(self, command: Command, answers: Answers, reactor: Reactor = usual_reaction) -> Move:
        """`play`, but it raises `RollWanted` at the first roll of real dice that `answers` lacks."""
        return self._play(command, None, answers, reactor)

    def begin(self, answers: Answers | None = None) -> Move:
        """Start over from the roll of initiative. Given `answers`, it asks as `play_asking` does."""
        cup = Cup(self.seed)
        state, events = referee.begin(self.start, cup, _caller(answers))
        self._moves, self._states, self._undone = [], [self.start], []
        return self._push(Move(None, events, cup.position), state)

    def _play(
        self,
        command: Command,
        table: Table | None,
        answers: Answers | None,
        reactor: Reactor,
        plan: Plan | None = None,
    ) -> Move:
        cup = Cup(self.seed, self._moves[-1].dice_position, table)
        if isinstance(command, Amendment):
            first = self.original(len(self._moves) - 1)
            earlier = [move.command for move in self._moves[first:] if isinstance(move.command, Amendment)]
            outcomes = [move.events for move in self._moves[first:]]
            amended = list(zip(outcomes, [*earlier, command], strict=True))
            before, played = self._states[first], self._moves[first].command
            state, events = amendments.play(before, played, amended, self.state, cup, answers, reactor)
        else:
            state, events = referee.play(self.state, command, cup, _caller(answers), plan, reactor)
        self._undone.clear()
        return self._push(Move(command, events, cup.position), state)

    @contextmanager
    def attempt(self, first: int) -> Iterator[None]:
        """The moves played inside take the place of those from the number `first` on.

        If none is played, or anything is raised, the game is left just as it was.
        """
        moves, states, undone = self._moves[first:], self._states[first + 1 :], self._undone
        self._undone = []
        del self._moves[first:], self._states[first + 1 :]
        try:
            yield
        except BaseException:
            del self._moves[first:], self._states[first + 1 :]
            raise
        finally:
            if len(self._moves) == first:
                self._moves += moves
                self._states += states
                self._undone = undone

    def restore(self, moves: Iterable[Move]) -> None:
        """Play again, as they fell, moves that followed this position until an attempt replaced them."""
        self._undone = []
        for move in moves:
            self._replay(move)

    def rewind(self, count: int) -> Self:
        """A game of its own with only the first so many moves, the opening included."""
        part = copy(self)
        part._moves, part._states, part._undone = self._moves[:count], self._states[: count + 1], []
        return part

    def rehearse(self, commands: Iterable[Command]) -> Iterator[Rehearsal]:
        """`referee.rehearse` from here. Nothing is changed, and none of the game's dice is seen."""
        return referee.rehearse(self.state, commands)

    def fork(self, seed: int) -> "Game":
        """A game that starts from this position on other dice, for search.

        It tells nothing of the rolls to come here. It has no earlier moves, so a long game forks as quickly.
        """
        return Game.from_history(seed, [Move(None, (), 0)], [self.state, self.state])

    def original(self, number: int) -> int:
        """The number of the move that a move amends, or else its own."""
        while isinstance(self._moves[number].command, Amendment):
            number -= 1
        return number

    def stands(self, number: int) -> bool:
        """Whether a move's outcome has not been taken back by an amendment."""
        return number + 1 == len(self._moves) or not isinstance(self._moves[number + 1].command, Amendment)

    @property
    def can_undo(self) -> bool:
        return len(self._moves) > 1

    def undo(self) -> Move | None:
        """Take back the last move, and its dice with it."""
        if not self.can_undo:
            return None
        self._states.pop()
        self._undone.append(self._moves.pop())
        return self._undone[-1]

    def redo(self) -> Move | None:
        """Restore the move last undone, with the same dice. None if there is none."""
        return self._replay(self._undone.pop()) if self._undone else None

    def _replay(self, move: Move) -> Move:
        state = self.state.copy()
        for event in move.events:
            event.apply(state)
        return self._push(move, state)

    def _push(self, move: Move, state: State) -> Move:
        self._moves.append(move)
        self._states.append(state)
        return move


def _caller(answers: Answers | None) -> Caller | None:
    return None if answers is None else Caller(answers)
