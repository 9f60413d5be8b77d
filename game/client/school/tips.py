"""Tips over an ordinary battle, in whatever room the lane, the card and the panels leave."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.client.battle.layout import COLUMN, Layout
from game.client.battle.marks import Placer
from game.client.battle.view import Intent
from game.client.palette import HEADING, INK, WOBBLE
from game.client.school.guide import Guide
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.widgets import button
from game.school.tips import Tip, tips_on, warning

if TYPE_CHECKING:
    from game.client.battle.screen import Battle

SECONDS = 14
"""How long a tip stays, counting only the time in which it can be seen."""
_READ = 2
"""A tip that found room for less time than this has not been seen."""
_GRID = 40


class Tips(Guide):
    """Only its buttons take clicks. With no free room a tip waits."""

    def __init__(self, battle: "Battle") -> None:
        self.battle, self.progress = battle, battle.app.progress
        self.shown: Tip | None = None
        self.rect: FRect | None = None
        """Where a tip or a warning is now."""
        self._waiting: list[Tip] = []
        self._age = 0.0
        self._version, self._heard = -1, len(battle.session.game.moves)
        self._prose: tuple[object, Prose] | None = None
        self._warning: tuple[object, Tip | None] | None = None
        self._place: FRect | None = None

    def update(self, seconds: float) -> bool:
        before = self._waiting[:1]
        if self._waiting and self.shown is self._waiting[0]:
            self._age += seconds
            if self._age >= _READ:
                self._remember(self._waiting[0])
            if self._age >= SECONDS:
                self._dismiss()
        if self._version != self.battle.version and not self.battle.stage.is_busy:
            self._listen()
        return before != self._waiting[:1]

    def draw_over(self, canvas: Canvas, placer: Placer, intent: Intent) -> None:
        self.shown = self.rect = None
        if not self.progress.tips or self.battle.shell.top is not self.battle:
            return
        caution = self._caution(intent)
        tip = caution or next(iter(self._waiting), None)
        if tip is None:
            return
        if self._prose is None or self._prose[0] != (tip, canvas.scale):
            self._prose = (tip, canvas.scale), Prose(canvas, tip.text, COLUMN - 26, 15)
        prose = self._prose[1]
        self.rect = self._find_room(canvas, placer, prose.height + (44 if caution else 80))
        if self.rect:
            self.shown, self._place = tip, self.rect
            canvas.layer("tip", self.rect, tip, partial(self._paint, tip, prose, tip is caution))

    def _listen(self) -> None:
        """Tips that were never shown give way to those for the newest moves, or they would come too late."""
        game, view = self.battle.session.game, self.battle.view
        told = [event for move in game.moves[self._heard :] for event in move.events]
        self._version, self._heard = self.battle.version, len(game.moves)
        fresh = [tip for tip in tips_on(told, game.state, not view.watching) if self._is_new(tip)]
        if fresh:
            reading = self._waiting[:1] if self._age else []
            self._waiting = list({tip.id: tip for tip in (*fresh, *reading)}.values())
            self._waiting.sort(key=lambda tip: tip not in reading)

    def _is_new(self, tip: Tip) -> bool:
        return self.progress.tips and tip.id not in self.progress.tips_seen

    def _caution(self, intent: Intent) -> Tip | None:
        view, key = self.battle.view, (self.battle.version, intent)
        if not intent or view.watching:
            return None
        if self._warning is None or self._warning[0] != key:
            preview = view.preview(intent)
            self._warning = key, None if preview.card.refusal else warning(view.state, preview.spent)
        return self._warning[1]

    def _find_room(self, canvas: Canvas, placer: Placer, height: float) -> FRect | None:
        """Where it last was, if that is still free, and otherwise as near the top right as can be."""
        taken = [*placer.taken, *placer.spared, *(spot.rect for spot in canvas.spots)]
        layout = Layout(canvas.rect)
        room = FRect(layout.board.topleft, (layout.tools.right - layout.board.left, layout.board.height))

        def is_free(rect: FRect) -> bool:
            return room.inflate(2, 2).contains(rect) and rect.inflate(8, 8).collidelist(taken) < 0

        if self._place and is_free(kept := FRect(self._place.topleft, (COLUMN, height))):
            return kept
        places = (
            FRect(x, y, COLUMN, height)
            for y in range(int(room.top), int(room.bottom - height), _GRID // 2)
            for x in range(int(room.right - COLUMN), int(room.left), -_GRID)
        )
        return next(filter(is_free, places), None)

    def _paint(self, tip: Tip, prose: Prose, is_warning: bool, canvas: Canvas) -> None:
        colour, rect = WOBBLE if is_warning else HEADING, canvas.rect
        canvas.box(rect, INK, colour, line=1.5, radius=8, opacity=0.95)
        canvas.icon("warning" if is_warning else "info", (22, 19), 18, colour)
        canvas.text("BEFORE YOU CLICK" if is_warning else "TIP", (37, 19), 14, colour, bold=True)
        y = prose.draw(canvas, 13, 34) + 7
        if not is_warning:
            rules = partial(self.battle.app.show_rules, tip.topic)
            button(canvas, "tip:close", (12, y, 72, 28), "Got it", self._dismiss, size=14)
            button(canvas, "tip:rules", (89, y, 62, 28), "Rules", rules, size=14)
            note = "The battle's menu turns them back on."
            button(canvas, "tip:off", (156, y, 112, 28), "Turn tips off", self._turn_off, size=14, tip=note)

    def _remember(self, tip: Tip) -> None:
        if tip.id not in self.progress.tips_seen:
            self.progress.tips_seen.add(tip.id)
            self.progress.write()

    def _dismiss(self) -> None:
        if self._waiting:
            self._remember(self._waiting.pop(0))
        self._age = 0

    def _turn_off(self) -> None:
        self._waiting, self._age = [], 0
        self.progress.switch_tips()
