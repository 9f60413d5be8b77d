"""Hint and Compare as a battle offers them. The lines are worked out in the worker process."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

import pygame

from game.client.battle.console import Console
from game.client.battle.modes.mode import Mode
from game.client.battle.panels.actions import StripButton
from game.client.battle.plugin import Plugin
from game.client.coach.advising import COMPARE, HINT, AdviceMode
from game.client.ui.widgets import Action
from game.processes import Inquiry
from game.rules.road.knowledge import known_to_actor
from game.rules.state import State
from game.school.coach_advice import Advice, advise_in_worker
from game.view.offers import Offer


class Advisor(Plugin):
    def __init__(self, console: Console, thinker: Callable[[], Executor]) -> None:
        self._console, self._thinker = console, thinker
        self._asked: tuple[State, Inquiry[Advice]] | None = None
        self._mode: AdviceMode | None = None

    def adjust(self, buttons: list[StripButton]) -> list[StripButton]:
        """For a helmsman. They cannot be used whenever Drive cannot."""
        drive = next((each.offer for each in buttons if each.offer.id == "drive"), None)
        if drive is None:
            return buttons
        return buttons + [
            StripButton(
                Offer(name, name.title(), icon, refusal=drive.refusal),
                partial(self._console.select, name),
                partial(self._open, name),
                key,
                is_pinned=True,
            )
            for name, icon, key in ((HINT, "flag", "N"), (COMPARE, "swap", None))
        ]

    def keys(self) -> dict[int, Action]:
        return {
            pygame.K_n: partial(self._console.select, HINT),
            pygame.K_b: partial(self._console.select, COMPARE),
        }

    def update(self, seconds: float) -> bool:
        """Pass on advice that has arrived."""
        mode = self._mode
        if mode is None or self._asked is None:
            return False
        if self._console.mode is not mode:
            self._mode = None
            mode.leave(self._console.mode)
            return True
        if mode.advice is None and self._asked[1].done():
            mode.show(self._asked[1].result())
            return True
        return False

    def _open(self, name: str) -> Mode:
        console, state = self._console, self._console.match.state
        if self._asked is None or self._asked[0] is not state:
            self._asked = state, Inquiry(self._thinker(), advise_in_worker, known_to_actor(state))
        usual_square = self._mode.usual_square if self._mode else console.viewport.camera.square
        self._mode = AdviceMode(console.context, name, usual_square, partial(console.select, name))
        return self._mode
