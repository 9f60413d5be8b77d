"""The editor's ground tools, in a battle. One stroke is one choice, and so one undo."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

import pygame
from pygame import FRect, Vector2

from game.client.battle.console import Console
from game.client.battle.layout import MARGIN
from game.client.battle.modes.mode import MasterMode, Mode, ModeContext
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.context import Context
from game.client.game_master.ruling import GAME_OVER
from game.client.groundworks import palette
from game.client.groundworks.belt import Belt
from game.client.groundworks.building import DoorTool, WallTool
from game.client.groundworks.eraser import Eraser
from game.client.groundworks.hazard_tool import HazardTool
from game.client.groundworks.painting import BoxTool, BrushTool, FillTool, LineTool
from game.client.groundworks.settings import GroundSettings, usual_hazard
from game.client.groundworks.wash import Wash
from game.client.pages.column import Column
from game.client.pages.parts import list_room
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import with_caps
from game.client.ui.widgets import button, scrolled
from game.match.match import Choice
from game.rules.game_master.groundworks import Groundwork
from game.rules.space.board import Board
from game.words.refusals import Notice

_TOOLS = BrushTool, BoxTool, LineTool, FillTool, WallTool, DoorTool, HazardTool, Eraser
_WIDTH, _HEAD, _PAD = 296, 42, 14
_ELBOW_ROOM = 6


class BattleGround:
    """A battle as the tools' site. It keeps their settings from one use to the next."""

    def __init__(self, app: Context, console: Console) -> None:
        self.app, self.console = app, console
        self.settings = GroundSettings(hazard=usual_hazard(app.catalogue))
        self.belt = Belt(self, _TOOLS)
        self.panel_height = 0.0
        """What the panel needed when it was last painted."""

    @property
    def board(self) -> Board:
        return self.console.view.state.board

    @property
    def camera(self) -> Camera:
        return self.console.viewport.camera

    @property
    def version(self) -> int:
        return self.console.match.revision

    def work(self, moves: Sequence[Groundwork], wet: Wash | None = None) -> None:
        self.console.act(tuple(moves))

    def open(self) -> None:
        if self.console.match.state.result:
            self.console.warn(GAME_OVER)
        else:
            self.belt.tool.cancel()
            self.console.point_with(GroundMode(self.console.context, self))
            self._uncover_the_actor()

    def toggle(self) -> None:
        if isinstance(self.console.mode, GroundMode):
            self.console.back_out()
        else:
            self.open()

    def _uncover_the_actor(self) -> None:
        """If the panel would lie over it. The camera is otherwise left where the game master is looking."""
        room, actor = self.console.viewport.room, self.console.view.scene.actor
        beside = room.clip(room.move(_WIDTH + MARGIN, 0))
        if actor and (rect := self.camera.rect(actor.box)).colliderect(room) and rect.left < beside.left:
            around = FRect(actor.box).inflate(_ELBOW_ROOM, _ELBOW_ROOM)
            self.camera.keep_in(beside, around, around)


class GroundMode(MasterMode):
    name = "ground"
    spends_by_key = shows_menace = False
    hides_recap = holds_camera = True

    def __init__(self, context: ModeContext, site: BattleGround) -> None:
        super().__init__(context, Notice(with_caps(site.belt.tool.hint)))
        self._site, self._belt = site, site.belt

    def carried_on(self, context: ModeContext) -> Mode | None:
        self._belt.tool.start = None
        return None if self._site.console.match.state.result else GroundMode(context, self._site)

    def press(self, pointer: Vector2) -> bool:
        self._belt.tool.press(self.camera.to_board(pointer))
        return True

    def point(self, pointer: Vector2) -> None:
        if self._belt.tool.start is not None:
            self._belt.tool.drag(self.camera.to_board(pointer))

    def release(self, pointer: Vector2) -> None:
        self._belt.tool.lift(self.camera.to_board(pointer))

    def cancel(self) -> bool:
        return self._belt.tool.cancel()

    def key(self, event: pygame.Event) -> bool:
        if action := self._belt.keys().get(event.key):
            action()
        return action is not None

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        app, self.hint = self._site.app, Notice(with_caps(self._belt.tool.hint))
        if self._site.console.has_focus and not app.spot:
            self._belt.tool.draw(canvas, self.camera.to_board(app.pointer))

    def draw_bar(self, canvas: Canvas, room: FRect) -> None:
        site, most = self._site, room.height - 18
        height = site.panel_height
        rect = FRect(MARGIN, room.top + 18, _WIDTH, min(height or most, most))
        canvas.layer("ground", rect, (replace(site.settings), self._belt.tool), self._paint)
        canvas.is_finished &= height == site.panel_height

    def _paint(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)

        room = canvas.rect.inflate(-2 * _PAD, -2 * _PAD)
        canvas.text("Change the board", (room.x, room.y + 15), 16, bold=True)
        done = room.right - 108, room.y, 108, 32
        button(canvas, "ground:done", done, "Done", self._site.toggle, key="Esc", primary=True)
        tools = scrolled(
            canvas, "ground", list_room(room, room.y + _HEAD), partial(self._paint_tools, canvas, room)
        )
        self._site.panel_height = ceil(tools) + _HEAD + 2 * _PAD + 2

    def _paint_tools(self, canvas: Canvas, room: FRect, top: float) -> float:
        column, board = Column(canvas, room.x, top, room.width), self._site.board
        palette.draw_belt(self._belt, column)
        palette.draw_settings(self._belt, column, None if board.picture else board.theme)
        column.note("The computer waits until you are done. Undo takes back one stroke.")
        return column.y - 8
