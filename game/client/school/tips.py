"""Tips over an ordinary battle, in whatever room the lane, the card and the panels leave."""

from functools import partial
from itertools import chain

from pygame import FRect

from game.client.battle.console import Console
from game.client.battle.layout import COLUMN, Layout
from game.client.battle.modes.mode import MasterMode, ModeContext
from game.client.battle.plugin import Plugin
from game.client.board.placing import Placer
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.widgets import button
from game.match.match import Choice
from game.palette import HEADING, INK, WOBBLE
from game.school.tips import Tip, tips_on, warning
from game.words.refusals import Notice

SECONDS = 14
"""How long a tip stays, counting only the time in which it can be seen."""
_READ = 2
"""A tip that found room for less time than this has not been seen."""
_WIDTHS = 520, COLUMN
"""A low, wide tip fits beside a level lane, and a narrow one beside an upright lane."""
_INDENT = 42
_GRID = 40


class Tips(Plugin):
    """Only its buttons take clicks. With no free room a tip waits."""

    def __init__(self, console: Console, app: Context) -> None:
        self._console, self._app, self.progress = console, app, app.progress
        self.shown: Tip | None = None
        self.rect: FRect | None = None
        """Where a tip or a warning is now."""
        self._waiting: list[Tip] = []
        self._age = 0.0
        self._revision, self._heard = -1, len(console.view.game.moves)
        self._place: FRect | None = None
        self._held: tuple[ModeContext, Choice] | None = None

    def update(self, seconds: float) -> bool:
        before = self._waiting[:1]
        if self._waiting and self.shown is self._waiting[0]:
            self._age += seconds
            if self._age >= _READ:
                self._remember(self._waiting[0])
            is_pointed_at = self.rect and self.rect.collidepoint(self._app.pointer)
            if self._age >= SECONDS and not is_pointed_at:
                self._dismiss()
        if self._revision != self._console.match.revision and not self._console.viewport.stage.cue:
            self._listen()
        return before != self._waiting[:1]

    def holds_back(self, choice: Choice) -> bool:
        key = self._console.context, choice
        caution = self._caution(choice) if self.progress.tips and key != self._held else None
        if caution:
            self._held = key
            self._console.warn(Notice(f"{caution.text} Press the key again to go ahead."))
        return caution is not None

    def draw_over(self, canvas: Canvas, placer: Placer, choice: Choice) -> None:
        self.shown = self.rect = None
        if (
            not self.progress.tips
            or not self._console.has_focus
            or isinstance(self._console.mode, MasterMode)
        ):
            return
        caution = self._caution(choice)
        tip = caution or next(iter(self._waiting), None)
        if tip is None:
            return
        shapes = {width: Prose(canvas, tip.text, width - _INDENT - 12, 15) for width in _WIDTHS}
        sizes = [(width, prose.height + (18 if caution else 52)) for width, prose in shapes.items()]
        self.rect = self._find_room(canvas, placer, sizes)
        if self.rect:
            self.shown, self._place = tip, self.rect
            paint = partial(self._paint, tip, shapes[round(self.rect.width)], tip is caution)
            canvas.layer("tip", self.rect, tip, paint)

    def _listen(self) -> None:
        """Tips that were never shown give way to those for the newest moves, or they would come too late."""
        game = self._console.view.game
        standing = filter(game.stands, range(self._heard, len(game.moves)))
        told = [event for number in standing for event in game.moves[number].events]
        self._revision, self._heard = self._console.match.revision, len(game.moves)
        fresh = [tip for tip in tips_on(told, game.state, self._console.prompt.is_open) if self._is_new(tip)]
        if fresh:
            reading = self._waiting[:1] if self._age else []
            self._waiting = list({tip.id: tip for tip in (*fresh, *reading)}.values())
            self._waiting.sort(key=lambda tip: tip not in reading)

    def _is_new(self, tip: Tip) -> bool:
        return self.progress.tips and tip.id not in self.progress.tips_seen

    def _caution(self, choice: Choice) -> Tip | None:
        prompt = self._console.prompt
        if not (choice and prompt.is_open) or prompt.preview(choice).card.refusal:
            return None
        return warning(self._console.view.state, prompt.preview(choice).spent)

    def _find_room(self, canvas: Canvas, placer: Placer, sizes: list[tuple[int, float]]) -> FRect | None:
        """Where it last was, if that is still free, and otherwise as near the top right as can be."""
        taken = [*placer.taken, *placer.spared, *(spot.rect for spot in canvas.spots)]
        room = Layout(canvas.rect).board
        last = self._place or FRect()
        kept = (FRect(last.topleft, size) for size in sizes if size[0] == last.width)
        places = (
            FRect(x, y, width, height)
            for width, height in sizes
            for y in range(int(room.top) + 1, int(room.bottom - height), _GRID // 2)
            for x in range(int(room.right - width), int(room.left), -_GRID)
        )
        free = (rect for rect in chain(kept, places) if rect.inflate(8, 8).collidelist(taken) < 0)
        return next(filter(room.contains, free), None)

    def _paint(self, tip: Tip, prose: Prose, is_warning: bool, canvas: Canvas) -> None:
        colour, x = WOBBLE if is_warning else HEADING, canvas.rect.right - 258
        canvas.box(canvas.rect, INK, colour, line=2, radius=8, opacity=0.95)
        canvas.icon("warning" if is_warning else "info", (22, 19), 20, colour)
        y = prose.draw(canvas, _INDENT, 8) + 6
        if not is_warning:
            rules, note = partial(self._app.go.show_rules, tip.topic), "The menu turns them back on."
            button(canvas, "tip:off", (x, y, 112, 28), "Turn tips off", self._turn_off, size=14, tip=note)
            button(canvas, "tip:rules", (x + 116, y, 60, 28), "Rules", rules, size=14)
            button(canvas, "tip:close", (x + 180, y, 68, 28), "Got it", self._dismiss, size=14)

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
