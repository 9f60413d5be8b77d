"""Hint and Compare as a battle offers them. The lines are worked out in the worker process."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from game.client.battle.modes.mode import Mode
from game.client.battle.offers import Offer
from game.rules.state import State
from game.school.coach_advice import Advice, advise_in_worker

if TYPE_CHECKING:
    from game.client.battle.screen import Battle
    from game.client.coach.advising import AdviceMode

HINT, COMPARE = "hint", "compare"


class Advisor:
    def __init__(self, battle: "Battle") -> None:
        self.battle = battle
        self._asked: tuple[State, Future[Advice]] | None = None
        self._mode: AdviceMode | None = None

    def offers(self) -> list[Offer]:
        """For a helmsman. They cannot be used whenever Drive cannot."""
        drive = next((offer for offer in self.battle.offers if offer.id == "drive"), None)
        if drive is None or not self.battle.coached:
            return []
        offer = partial(Offer, refusal=drive.refusal, pinned=True)
        return [
            offer(name, name.title(), icon, mode=partial(self._open, name), key=key)
            for name, icon, key in ((HINT, "flag", "N"), (COMPARE, "swap", None))
        ]

    def update(self) -> bool:
        """Pass on advice that has arrived, and say whether there is anything new to draw."""
        mode = self._mode
        if mode is None or self._asked is None:
            return False
        if self.battle.mode is not mode:
            self._mode = None
            mode.leave(self.battle.mode)
            return True
        if mode.advice is None and self._asked[1].done():
            mode.show(self._asked[1].result())
            return True
        return False

    def _open(self, name: str) -> Mode:
        from game.client.coach.advising import AdviceMode

        view = self.battle.view
        if self._asked is None or self._asked[0] is not view.state:
            self._asked = view.state, self.battle.app.thinker().submit(advise_in_worker, view.state)
        usual_square = self._mode.usual_square if self._mode else view.camera.square
        self._mode = AdviceMode(view, name, usual_square, partial(self.battle.choose, name))
        return self._mode
