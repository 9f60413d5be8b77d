"""A game: its start, its moves, and undo and redo."""

from collections.abc import Iterable

from game.rules import referee
from game.rules.commands import Amendment, Command
from game.rules.events import Event
from game.rules.game_master import amendments
from game.rules.resolution import Plan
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
    """Plays commands on a state, and remembers them."""

    def __init__(self, start: State, seed: int, moves: Iterable[Move] = ()) -> None:
        """Begin a game, or with `moves` take one up again. Recorded moves are applied, not resolved."""
        self.start = start
        self.seed = seed
        self.moves: list[Move] = []
        self.states: list[State] = [start]
        """`states[n]` is the state before `moves[n]`."""
        self.undone: list[Move] = []
        """What redo would play, the next one last."""
        for move in moves:
            self._replay(move)
        if not self.moves:
            self.begin()

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, command: Command, table: Table | None = None, *, plan: Plan | None = None) -> Move:
        """Make a move. If it raises `Refusal`, nothing has changed.

        `table` fixes rolls by name. A `plan` must be what `referee.check` gives for this command and state.
        """
        return self._play(command, table, None, plan)

    def play_asking(self, command: Command, answers: Answers) -> Move:
        """`play`, but it raises `RollWanted` at the first roll of real dice that `answers` lacks."""
        return self._play(command, None, answers)

    def begin(self, answers: Answers | None = None) -> Move:
        """Start over from the roll of initiative. Given `answers`, it asks as `play_asking` does."""
        cup = Cup(self.seed)
        state, events = referee.begin(self.start, cup, _caller(answers))
        self.moves, self.states, self.undone = [], [self.start], []
        return self._push(Move(None, events, cup.position), state)

    def _play(
        self, command: Command, table: Table | None, answers: Answers | None, plan: Plan | None = None
    ) -> Move:
        cup = Cup(self.seed, self.moves[-1].dice_position, table)
        if isinstance(command, Amendment):
            first = self.original(len(self.moves) - 1)
            earlier = [move.command for move in self.moves[first:] if isinstance(move.command, Amendment)]
            outcomes = [move.events for move in self.moves[first:]]
            amended = list(zip(outcomes, [*earlier, command], strict=True))
            before, played = self.states[first], self.moves[first].command
            state, events = amendments.play(before, played, amended, self.state, cup, answers)
        else:
            state, events = referee.play(self.state, command, cup, _caller(answers), plan)
        self.undone.clear()
        return self._push(Move(command, events, cup.position), state)

    def original(self, number: int) -> int:
        """The number of the move that a move amends, or else its own."""
        while isinstance(self.moves[number].command, Amendment):
            number -= 1
        return number

    def stands(self, number: int) -> bool:
        """Whether a move's outcome has not been taken back by an amendment."""
        return number + 1 == len(self.moves) or not isinstance(self.moves[number + 1].command, Amendment)

    @property
    def can_undo(self) -> bool:
        return len(self.moves) > 1

    def undo(self) -> Move | None:
        """Take back the last move, and its dice with it."""
        if not self.can_undo:
            return None
        self.states.pop()
        self.undone.append(self.moves.pop())
        return self.undone[-1]

    def redo(self) -> Move | None:
        """Restore the move last undone, with the same dice. None if there is none."""
        return self._replay(self.undone.pop()) if self.undone else None

    def _replay(self, move: Move) -> Move:
        state = self.state.copy()
        for event in move.events:
            event.apply(state)
        return self._push(move, state)

    def _push(self, move: Move, state: State) -> Move:
        self.moves.append(move)
        self.states.append(state)
        return move


def _caller(answers: Answers | None) -> Caller | None:
    return None if answers is None else Caller(answers)
