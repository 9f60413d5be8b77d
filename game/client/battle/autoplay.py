"""The computer's moves in a battle, which are thought out in another process."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from game.rules.state import State
from game.rules.units.players import Style

if TYPE_CHECKING:
    from game.bot import Decision

BEAT = 0.3
"""Seconds between one move's animation and the next move, so that a watcher can follow."""


class Stumped(Exception):
    """The computer could not come up with a move."""


class Autoplay:
    """Asks for the computer's moves without ever holding up a frame."""

    def __init__(self, thinker: Callable[[], Executor]) -> None:
        self.paused = False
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
        self.paused = False

    def warm_up(self, state: State) -> None:
        """Have the racing lines solved before they are wanted."""
        if any(state.style_of(creature) for creature in state.creatures.values()):
            from game.bot.worker import prepare_in_worker

            self._thinker().submit(prepare_in_worker, state)

    def decision(self, state: State) -> "Decision | None":
        """The computer's next move, once it is ready. This never waits.

        If the thinking fails, or its process is killed, it pauses and raises `Stumped`.
        """
        style = self.style(state)
        if style is None or self.paused:
            return None
        if self._asked is None or self._asked[0] is not state:
            from game.bot.worker import decide_in_worker

            self._asked = state, self._thinker().submit(decide_in_worker, state, style)
        thought = self._asked[1]
        if thought.done() and (fault := thought.exception()):
            self.paused, self._asked = True, None
            raise Stumped(fault)
        return thought.result() if thought.done() else None
