"""A game: its start, its moves, and undo and redo."""

from collections.abc import Iterable

from game.rules import referee
from game.rules.commands import Command
from game.rules.dice import Cup, Table
from game.rules.events import Event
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
            cup = Cup(seed)
            state, events = referee.begin(start, cup)
            self._push(Move(None, events, cup.position), state)

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, command: Command, table: Table | None = None) -> Move:
        """Make a move. If it raises `Refusal`, nothing has changed."""
        cup = Cup(self.seed, self.moves[-1].dice_position, table)
        state, events = referee.play(self.state, command, cup)
        self.undone.clear()
        return self._push(Move(command, events, cup.position), state)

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
