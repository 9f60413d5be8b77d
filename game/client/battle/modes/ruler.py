"""The ruler: distance and cover between two places."""

from pygame import Vector2

from game.client.battle.modes.mode import MasterMode, ModeContext
from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.match.match import Choice
from game.palette import CLEAN, INK, ROLLOVER, SKID, TEXT, WOBBLE
from game.rules.space.grid import Square
from game.rules.units.stats import Cover
from game.view.view import Ruler, View
from game.words.refusals import Notice

_COVERS = {Cover.NONE: CLEAN, Cover.HALF: WOBBLE, Cover.THREE_QUARTERS: SKID, Cover.TOTAL: ROLLOVER}


class RulerMode(MasterMode):
    name = "ruler"

    def __init__(self, context: ModeContext, view: View, start: str | Square) -> None:
        """From a unit or a square."""
        hint = "Point to measure. A click starts from there. Esc or a right click puts it away."
        super().__init__(context, Notice(hint))
        self._view, self._start, self._end = view, start, start

    @property
    def ends(self) -> tuple[str | Square, str | Square]:
        return self._start, self._end

    @property
    def ruler(self) -> Ruler:
        return self._view.ruler(self._start, self._end)

    def point(self, pointer: Vector2) -> None:
        self._end = self.viewport.square_at(pointer)

    def click(self) -> None:
        self._start = self._end

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        draw_ruler(canvas, self.camera, placer, self.ruler)


def draw_ruler(canvas: Canvas, camera: Camera, placer: Placer, found: Ruler) -> None:
    start, end, colour = camera.rect(found.start), camera.rect(found.end), _COVERS[found.cover]
    canvas.line(start.center, end.center, colour, 3)
    for rect, ink in ((start, TEXT), (end, colour)):
        canvas.box(rect.inflate(6, 6), None, INK, line=5)
        canvas.box(rect.inflate(4, 4), None, ink, line=2.5)
        canvas.box(placing.spot_rect(rect.center, 11), ink, INK, line=2, radius=5)
    placer.take(end.inflate(8, 8))
    if found.start != found.end:
        title, detail = f"{found.feet} ft", found.cover_text
        if not marks.plate(canvas, placer, end, title, detail, colour=colour, icon="ruler"):
            free = Placer(placer.screen, placer.room, ())
            marks.plate(canvas, free, end, title, detail, colour=colour, icon="ruler")
