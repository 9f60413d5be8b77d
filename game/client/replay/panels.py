"""What lies over a replay's board: the battle's own panels, with the timeline in place of the turn."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.client.battle.layout import COLUMN, Layout
from game.client.battle.panels import initiative
from game.client.battle.panels.course import CoursePanel
from game.client.battle.panels.log import LogPanel
from game.client.battle.panels.unit import UnitPanel
from game.client.battle.session import Session
from game.client.replay.timeline import Timeline
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import Action, button
from game.files.settings import Speed
from game.palette import HEADING, INK
from game.rules.units.unit import Unit
from game.words import terms

if TYPE_CHECKING:
    from game.client.replay.screen import Replay


class Panels:
    def __init__(self, replay: "Replay") -> None:
        self._replay = replay
        self._log = LogPanel(
            Session(replay.reel.game, None).log, replay.scene.liveries, replay.app.go.show_rules, amend=None
        )
        self._timeline = Timeline(replay.reel, replay.seek, replay.step)
        self._course: tuple[object, CoursePanel] | None = None
        self.rects: list[FRect] = []
        """Where they were last drawn."""

    def draw(self, canvas: Canvas, layout: Layout, subject: Unit | None) -> None:
        replay, first = self._replay, len(canvas.spots)
        view, place, preferences = replay.scene.view, replay.reel.place, replay.preferences
        top = FRect(0, 0, initiative.width(view, layout.top.width), layout.top.height)
        top.midtop = layout.top.midtop
        paint = partial(initiative.paint, view=view, inspect=replay.inspect)
        canvas.layer("initiative", top, place, paint, patient=True)
        if subject:
            sheet = UnitPanel(view, subject)
            canvas.layer("unit", layout.unit, sheet.key, sheet.paint, patient=True)

        corner = self._draw_course(canvas, layout)
        log = FRect(layout.tools.x, layout.tools.bottom + 6, COLUMN, corner.top - layout.tools.bottom - 14)
        paint = partial(self._log.paint, is_open=preferences.log, toggle=partial(replay.toggle, "log"))
        canvas.layer("log", log, (place, preferences.log, self._log.skipped), paint, patient=True)
        canvas.layer("tools", layout.tools, (preferences.follow, preferences.speed), self._paint_tools)
        self._timeline.draw(canvas, layout.turn, replay.playing, replay.toggle_playing)
        canvas.layer("actions", layout.actions, view.state.result, self._paint_actions)
        self.rects = [spot.rect for spot in canvas.spots[first:] if spot.id.startswith(("panel", "offer"))]

    def _draw_course(self, canvas: Canvas, layout: Layout) -> FRect:
        replay = self._replay
        key = replay.reel.place, replay.preferences.minimap, canvas.scale
        if self._course is None or self._course[0] != key:
            self._course, self._log.skipped = (key, CoursePanel(canvas, replay.scene.view, COLUMN)), 0
        course = self._course[1]
        corner = FRect((0, 0), course.size)
        corner.bottomright = layout.corner
        paint = partial(course.paint, scenery=replay.scene.scenery, toggle=partial(replay.toggle, "minimap"))
        canvas.layer("course", corner, key, paint, patient=True)
        course.draw_view(canvas, corner.topleft)
        return corner

    def _paint_actions(self, canvas: Canvas) -> None:
        replay, height = self._replay, canvas.rect.height
        result = replay.reel.game.state.result
        button(canvas, "offer:back", (0, 0, 132, height), "Back", replay.close, icon="back", key="Esc")
        button(canvas, "offer:export", (137, 0, 140, height), "Export", replay.export, icon="export", key="E")
        if result:
            verdict = terms.verdict(result)
            plate = FRect(282, 0, min(canvas.rect.width - 282, canvas.width(verdict, 15, True) + 50), height)
            canvas.box(plate, INK, HEADING, line=1.4)
            canvas.icon("trophy" if result.winner else "flag", (plate.x + 20, plate.centery), 19, HEADING)
            canvas.text(verdict, (plate.x + 38, plate.centery - 1), bold=True, most=plate.width - 46)
        else:
            rect, tip = (282, 0, 190, height), "It becomes a new game, and this one stays as it is"
            button(canvas, "offer:play-on", rect, "Play on from here", replay.play_on, icon="helm", tip=tip)

    def _paint_tools(self, canvas: Canvas) -> None:
        replay, preferences = self._replay, self._replay.preferences
        canvas.box(canvas.rect, INK, radius=8)
        canvas.spot(Spot("panel", canvas.rect))
        canvas.text("REPLAY", (16, canvas.rect.centery - 1), 16, HEADING, bold=True)
        speed = f"Animation speed: {preferences.speed.label} (X)"
        tools: tuple[tuple[str, Action, bool, str], ...] = (
            ("zoom-out", partial(replay.camera.zoom, -1), False, "Zoom out (−)"),
            ("zoom-in", partial(replay.camera.zoom, 1), False, "Zoom in (+)"),
            ("follow", partial(replay.toggle, "follow"), preferences.follow, "Follow the action (F)"),
            ("fast-forward", preferences.next_speed, preferences.speed is not Speed.NORMAL, speed),
        )
        for number, (icon, action, on, tip) in enumerate(tools, -len(tools)):
            rect = COLUMN - 1 + 42 * number, 4, 39, 36
            button(canvas, f"tool:{icon}", rect, "", action, icon=icon, on=on, tip=tip)
