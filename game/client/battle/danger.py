"""Danger in the battle: beside the lane, on the reach overlay, for the move pointed at, and on request."""

from math import inf
from time import perf_counter

from game.client.battle.console import Console
from game.client.battle.modes.mode import MasterMode, Mode
from game.client.board import threats
from game.client.board.placing import Placer
from game.client.board.threats import DrawnThreat
from game.client.board.washes import DangerWash
from game.client.ui.canvas import Canvas
from game.match.match import Choice
from game.view.danger import Dangers
from game.view.threats import Outlook

_MOST_WASHES = 4
_SEARCH_SECONDS = 0.0015
"""What a frame may spend on working out danger. The rest comes in the next."""
_STALE_SECONDS = 0.12


class DangerLayer:
    def __init__(self, console: Console) -> None:
        self._console, self._viewport = console, console.viewport
        self._mode: Mode | None = None
        self._unmarked: list[str] = []
        """The machines whose rams are yet to be marked on the mode's places."""
        self._washes: dict[str, DangerWash | None] = {}
        self.washes: list[DangerWash] = []
        """Those on show."""
        self.outlook: Outlook | None = None
        """For the choice that is pointed at, or with none the rams that would come where the mover stands."""
        self._choice: Choice = ()
        self._stale_since, self._deadline = inf, 0.0
        self.drawn: list[DrawnThreat] = []

    def prepare(self, canvas: Canvas, choice: Choice, pointed: str | None) -> None:
        """`pointed` is the unit under the pointer."""
        mode, dangers = self._console.mode, self._console.prompt.dangers
        is_aside = isinstance(mode, MasterMode) or self._console.is_watching_again
        if dangers is None or is_aside or self._console.match.wanted:
            self.outlook, self.washes = None, []
            return
        if self._mode is not mode:
            self._mode, self._unmarked = mode, list(dangers.rammers)
            self.outlook, self._washes = None, {}
        allowed = 0 if canvas.is_busy else _SEARCH_SECONDS
        self._deadline = perf_counter() + allowed if canvas.is_hurried else inf
        with canvas.spending():
            self._mark(dangers, mode)
            canvas.is_finished &= not self._unmarked and self._look_ahead(canvas, dangers, choice)
            wash = self._wash(canvas, dangers, pointed) if pointed and mode.shows_menace else None
            names = dangers.rammers[:_MOST_WASHES] if self._console.preferences.danger and not wash else []
            self.washes = list(filter(None, [wash, *(self._wash(canvas, dangers, name) for name in names)]))

    def draw_ground(self, canvas: Canvas) -> None:
        for wash in self.washes:
            wash.draw(canvas, self._viewport.camera)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        self.drawn = threats.lay_out(self._viewport.camera, placer, self.outlook) if self.outlook else []
        threats.draw_lines(canvas, self.drawn)

    def draw_over(self, canvas: Canvas) -> None:
        threats.draw_ends(canvas, self._viewport, self.drawn)

    def label(self, canvas: Canvas, placer: Placer) -> None:
        threats.label(canvas, placer, self.drawn)

    def label_ground(self, canvas: Canvas, placer: Placer) -> None:
        for wash in self.washes:
            wash.label(canvas, self._viewport.camera, placer)

    def _has_time(self) -> bool:
        return perf_counter() < self._deadline

    def _mark(self, dangers: Dangers, mode: Mode) -> None:
        while self._unmarked and self._has_time() and dangers.survey(self._unmarked[0], self._has_time):
            found, known = dangers.ram_chances(self._unmarked.pop(0), mode.places), mode.rammable
            mode.rammable = {
                **known,
                **{at: is_sure or known.get(at, False) for at, is_sure in found.items()},
            }

    def _look_ahead(self, canvas: Canvas, dangers: Dangers, choice: Choice) -> bool:
        """Says whether the outlook is whole. Shots are found in the frames after a choice's own.

        Meanwhile the last outlook stays for a moment, or it would flicker.
        """
        if not (choice or self._is_at_rest):
            self.outlook = None
            return True
        now, is_new, self._choice = perf_counter(), choice != self._choice, choice
        is_whole = dangers.work_on(choice, lambda: not canvas.is_hurried)
        self._stale_since = inf if is_whole else min(now, self._stale_since)
        if is_whole or now - self._stale_since > _STALE_SECONDS:
            self.outlook = dangers.outlook(choice, waits=False)
        if not (is_whole or is_new):
            dangers.work_on(choice, self._has_time)
        return is_whole

    @property
    def _is_at_rest(self) -> bool:
        """Whether one who steers or walks has come to where the stage shows them."""
        return self._console.prompt.moves_its_body and self._viewport.stage.cue is None

    def _wash(self, canvas: Canvas, dangers: Dangers, name: str) -> DangerWash | None:
        if (
            name not in self._washes
            and self._has_time()
            and dangers.survey(name, self._has_time, is_for_ground=True)
        ):
            menace = dangers.ground(name)
            self._washes[name] = DangerWash(menace) if menace else None
        canvas.is_finished &= name in self._washes
        return self._washes.get(name)
