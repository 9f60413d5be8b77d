"""The panels that a battle and a replay both have: the order, a unit, the course and the log."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.client.battle.layout import GAP, Layout
from game.client.battle.panels import initiative
from game.client.battle.panels.course import CoursePanel
from game.client.battle.panels.crew import CrewPanel
from game.client.battle.panels.initiative import InitiativePanel
from game.client.battle.panels.log import LogPanel
from game.client.battle.panels.unit import UnitPanel
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import cap
from game.client.ui.latest import Latest
from game.client.ui.widgets import Action, button
from game.files.settings import Preferences, Speed
from game.paint.scenery import Scenery
from game.view.scene import Scene, Token
from game.view.unit_sheet import UnitSheet
from game.view.view import View


class ToolButton(NamedTuple):
    icon: str
    action: Action
    is_on: bool
    tip: str

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        button(
            canvas, f"tool:{self.icon}", rect, "", self.action, icon=self.icon, on=self.is_on, tip=self.tip
        )


class CommonPanels:
    def __init__(
        self,
        view: View,
        viewport: Viewport,
        preferences: Preferences,
        scenery: Scenery,
        log: LogPanel,
        follow: Action,
    ) -> None:
        """`follow` brings the camera to the action."""
        self._view, self._viewport, self._preferences, self._scenery = view, viewport, preferences, scenery
        self.log, self._follow = log, follow
        self.inspected: str | None = None
        """The creature picked in the order."""
        self._sheet = Latest(self._sheet_in)
        self._course = Latest(CoursePanel)
        self._scene = view.scene

    def inspect(self, name: str) -> None:
        self.inspected = None if name == self.inspected else name
        if not (token := self._viewport.stage.shown.tokens[name]).is_unseen:
            self._viewport.camera.glide_to(token.box.centre)

    def toggle(self, preference: str) -> None:
        setattr(self._preferences, preference, not getattr(self._preferences, preference))
        if preference == "follow":
            self._follow()

    def keys(self) -> dict[int, Action]:
        return {
            **self._viewport.camera.keys(),
            pygame.K_f: partial(self.toggle, "follow"),
            pygame.K_l: partial(self.toggle, "log"),
            pygame.K_i: partial(self.toggle, "sheet"),
            pygame.K_k: partial(self.toggle, "minimap"),
            pygame.K_x: self._preferences.next_speed,
        }

    def tools(self, what: str) -> list[ToolButton]:
        """Those that only change how the game is shown. The camera follows `what`."""
        zoom, speed = self._viewport.camera.zoom, self._preferences.speed
        return [
            ToolButton("zoom-out", partial(zoom, -1), False, f"Zoom out ({cap('−')})"),
            ToolButton("zoom-in", partial(zoom, 1), False, f"Zoom in ({cap('+')})"),
            ToolButton(
                "follow",
                partial(self.toggle, "follow"),
                self._preferences.follow,
                f"Follow {what} ({cap('F')})",
            ),
            ToolButton(
                "fast-forward",
                self._preferences.next_speed,
                speed is not Speed.NORMAL,
                f"Animation speed: {speed.label} ({cap('X')})",
            ),
            ToolButton(
                "log",
                partial(self.toggle, "log"),
                self._preferences.log,
                f"Show or hide the log ({cap('L')})",
            ),
        ]

    def draw(self, canvas: Canvas, layout: Layout, pointed: str | None) -> None:
        """All but the log. They keep pace with the stage, so as to tell nothing before it is seen."""
        view, scene, liveries = self._view, self._viewport.stage.shown, self._viewport.liveries
        if view.scene is not self._scene:
            self._scene, self.log.skipped = view.scene, 0
        top = FRect(0, 0, initiative.width(scene, layout.top.width), layout.top.height)
        top.midtop = layout.top.midtop
        is_yours = view.prompt.is_open and scene.turn == view.scene.turn
        order = InitiativePanel(scene, liveries, is_yours, self.inspect)
        canvas.layer("initiative", top, order, order.paint, patient=True)
        course = self._course(view, scene, self._viewport, canvas.scale, self._preferences.minimap)
        corner = FRect(layout.course.topleft, course.size)
        paint = partial(course.paint, scenery=self._scenery, toggle=partial(self.toggle, "minimap"))
        canvas.layer("course", corner, course, paint, patient=True)
        course.draw_view(canvas, corner.topleft)
        usual = scene.body(scene.actor).name if scene.actor else next(iter(scene.tokens), None)
        if name := next((each for each in (pointed, self.inspected) if each in scene.tokens), usual):
            self._draw_unit(canvas, layout, corner.bottom + GAP, scene.tokens[name])

    def draw_log(self, canvas: Canvas, room: FRect) -> None:
        if self._preferences.log:
            paint = partial(self.log.paint, close=partial(self.toggle, "log"))
            shown = self._view.revision, self.log.moves, self.log.skipped
            canvas.layer("log", room, shown, paint, patient=True)

    def _draw_unit(self, canvas: Canvas, layout: Layout, top: float, token: Token) -> None:
        actor, liveries = self._viewport.stage.shown.actor, self._viewport.liveries
        is_open, scene = self._preferences.sheet, self._view.scene
        crew = CrewPanel(token, actor.name if actor else None, liveries, is_open, self._toggle_sheet)
        canvas.layer("crew", layout.crew, crew, crew.paint, patient=True)
        if is_open and token.name in scene.tokens and (sheet := self._sheet(scene, token.name)):
            room = layout.crew.x, top, layout.crew.width, layout.crew.top - GAP - top
            panel = UnitPanel(sheet, liveries)
            canvas.layer("unit", room, panel, panel.paint, patient=True)

    def _toggle_sheet(self) -> None:
        """The crew panel is its own layer's key, and two partials are never equal."""
        self.toggle("sheet")

    def _sheet_in(self, scene: Scene, name: str) -> UnitSheet | None:
        return self._view.sheet(name)
