"""The computer's moves in a match, which may be thought out in another process."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from game.rules.state import State
from game.rules.units.players import Style

if TYPE_CHECKING:
    from game.bot import Decision


class Stumped(Exception):
    """The computer could not come up with a move."""


class Computer:
    def __init__(self, thinker: Callable[[], Executor] | None) -> None:
        self.is_paused = False
        self._thinker = thinker
        self._lent: tuple[int, str | None] | None = None
        self._asked: tuple[State, Future[Decision]] | None = None

    def style(self, state: State) -> Style | None:
        """How the computer plays the turn in progress. None if it is a person's."""
        if state.result or state.actor is None:
            return None
        lent = self._lent == (state.round, state.turn.creature)
        return state.style_of(state.actor) or (Style.BALANCED if lent else None)

    def lend(self, state: State | None) -> None:
        """Let the computer finish the turn in progress, or with None take it back."""
        self._lent = (state.round, state.turn.creature) if state else None
        self.is_paused = False

    def warm_up(self, state: State) -> None:
        """Have the racing lines solved before they are wanted."""
        if self._thinker and any(state.style_of(creature) for creature in state.creatures.values()):
            from game.bot.worker import prepare_in_worker

            self._thinker().submit(prepare_in_worker, state)

    def decision(self, state: State) -> "Decision | None":
        """The computer's next move, once it is ready. With a thinker, this never waits.

        If the thinker fails, or its process is killed, it pauses and raises `Stumped`.
        """
        style = self.style(state)
        if style is None or self.is_paused:
            return None
        from game.bot import decide
        from game.bot.worker import decide_in_worker

        if self._thinker is None:
            return decide(state, style)
        if self._asked is None or self._asked[0] is not state:
            self._asked = state, self._thinker().submit(decide_in_worker, state, style)
        thought = self._asked[1]
        if thought.done() and (fault := thought.exception()):
            self.is_paused, self._asked = True, None
            raise Stumped(fault)
        return thought.result() if thought.done() else None
