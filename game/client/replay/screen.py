"""The replay viewer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.client.battle.common_panels import CommonPanels
from game.client.battle.console import BEAT
from game.client.battle.layout import Layout, lay_out
from game.client.battle.match_screen import MatchScreen
from game.client.battle.panels.log import LogPanel
from game.client.board import pointers
from game.client.board.camera import PAN, Camera, Grip
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.context import Context
from game.client.replay import panels
from game.client.replay.exporting import ExportDialog
from game.client.replay.reel import Reel
from game.client.replay.timeline import Timeline
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import COMMAND
from game.client.ui.widgets import Action
from game.match.seats import REVIEWER, Seat
from game.paint.liveries import Liveries
from game.rules.game import Game
from game.view.view import View

_SQUARES = 44
"""How many squares it opens on. A smaller map is shown whole."""
_TIMELINE = 122
_PANS = {pygame.K_a: (-1, 0), pygame.K_d: (1, 0), pygame.K_w: (0, -1), pygame.K_s: (0, 1)}
_WAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_STRIDES = {
    pygame.KMOD_ALT: "Moment",
    COMMAND: "Round",
    pygame.KMOD_SHIFT: "Turn",
}


class Replay(MatchScreen):
    """It shows a game from its start, and neither changes it nor saves anything."""

    def __init__(self, app: Context, game: Game, reader: Seat = REVIEWER) -> None:
        self.reel = reel = Reel(game, reader)
        # A result that the game master has yet to confirm is kept from the players here too.
        beneath = MatchScreen.topmost(app)
        reel.match.withholds_results = bool(
            beneath and beneath.match.game is game and not beneath.match.is_result_public
        )
        view, board = View(reel.match, reader), game.start.board.box
        self.camera = Camera(board, board.centre)
        super().__init__(app, view, Viewport(view.scene, self.camera, Liveries(game.start)), app.preferences)
        self.playing = reel.end > 0
        self._stops: dict[str, Sequence[int]] = {
            "Move": range(reel.end + 1),
            "Turn": reel.turns,
            "Round": reel.rounds,
            "Moment": list(reel.moments),
        }
        log = LogPanel(view.log, self.viewport, app.go.show_rules)
        self.common = CommonPanels(
            view, self.viewport, app.preferences, self.tableau.scenery, log, self._follow_actor
        )
        self._timeline = Timeline(reel, self.seek, self.step)
        self._panels: list[FRect] = []
        self._grip = Grip()
        self._rest = -BEAT
        self.camera.fit(app.canvas)
        self.camera.show_board(lay_out(self.viewport, self.preferences).board, _SQUARES)
        self._follow_actor()
        self.camera.arrive()
        self.settle_in()

    def seek(self, place: int) -> None:
        """Pause at a place."""
        self.playing = False
        self._wind_to(place)
        if self.reel.place in self.reel.moments:
            self._follow(self.reel.field_at(self.reel.place))
        else:
            self._follow_actor()

    def step(self, stride: str, way: int) -> None:
        """Go to the next or the previous move, turn, round or moment. Just one move ahead is animated."""
        place = self.reel.beyond(self._stops[stride], way)
        if way > 0 and place > self.reel.place and stride in ("Move", "Moment"):
            self.playing = False
            self._wind_to(place - 1)
            self._play_next()
        else:
            self.seek(place)

    def toggle_playing(self) -> None:
        if self.reel.place == self.reel.end:
            self.seek(0)
        self.playing = not self.playing and self.reel.end > 0

    def play_on(self) -> None:
        """The new game autosaves to a file of its own."""
        self.app.go.play(self.reel.branch(), centred=True)

    def export(self) -> None:
        self.app.open(ExportDialog(self.app, self.reel.source, self.view.seat))

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                self._grip.handle(self.camera, event, pointer, is_on_the_board=not self.shell.spot)
            case pygame.MOUSEWHEEL:
                self.camera.scroll(event, pointer)
            case pygame.KEYDOWN if event.key in _WAYS:
                stride = next((name for held, name in _STRIDES.items() if event.mod & held), "Move")
                self.step(stride, _WAYS[event.key])
            case pygame.KEYDOWN if event.key in _PANS:
                self.camera.pan(Vector2(_PANS[event.key]) * PAN)
            case pygame.KEYDOWN if not self.shell.is_repeating and (action := self._keys().get(event.key)):
                action()

    def update(self, seconds: float) -> bool:
        speed = self.preferences.speed
        busy = self.viewport.update(seconds, speed)
        self._rest = 0 if self.viewport.stage.cue else self._rest + seconds * speed
        if self.playing and self._rest >= BEAT:
            self._play_next()
            # A turn in which nothing happened is not waited for.
            self._rest = 0 if self.reel.gist_at(self.reel.place) else BEAT
            self.playing, busy = self.reel.place < self.reel.end, True
        return busy

    def draw(self, canvas: Canvas) -> None:
        self.camera.fit(canvas)
        layout, viewport = lay_out(self.viewport, self.preferences), self.viewport
        is_on_board = self.shell.top is self and not self.shell.spot
        pointed = token.name if is_on_board and (token := viewport.token_at(self.shell.pointer)) else None
        placer = Placer(canvas.rect, layout.board, self._panels)
        # Labels keep clear of the panels, whose sizes are known only once they are drawn.
        canvas.is_rough |= not self._panels
        self.tableau.draw(canvas, viewport, placer, pointed=pointed)
        pointers.draw_out_of_view(canvas, viewport, placer, viewport.scene)
        self._draw_panels(canvas, layout, pointed)

    def _draw_panels(self, canvas: Canvas, layout: Layout, pointed: str | None) -> None:
        common, first, outcome = self.common, len(canvas.spots), self.view.scene.outcome
        common.draw(canvas, layout, pointed)
        common.draw_log(canvas, layout.column)
        tools = partial(panels.paint_tools, tools=common.tools("the action"))
        canvas.layer("tools", layout.tools, replace(self.preferences), tools)
        timeline = FRect(layout.foot.x, layout.foot.bottom - _TIMELINE, layout.foot.width, _TIMELINE)
        self._timeline.draw(canvas, timeline, self.playing, self.toggle_playing)
        actions = partial(
            panels.paint_actions, outcome=outcome, back=self.close, export=self.export, play_on=self.play_on
        )
        canvas.layer("actions", (timeline.x, timeline.y - 42, 760, 36), outcome, actions)
        self._panels = [spot.rect for spot in canvas.spots[first:] if spot.id.startswith(("panel", "offer"))]

    def _keys(self) -> dict[int, Action]:
        return {
            **self.common.keys(),
            pygame.K_SPACE: self.toggle_playing,
            pygame.K_HOME: partial(self.seek, 0),
            pygame.K_END: partial(self.seek, self.reel.end),
            pygame.K_PAGEUP: partial(self.step, "Round", -1),
            pygame.K_PAGEDOWN: partial(self.step, "Round", 1),
            pygame.K_ESCAPE: self.close,
            pygame.K_e: self.export,
        }

    def _wind_to(self, place: int) -> None:
        self.reel.wind_to(place)
        self.viewport.follow(self.view)

    def _play_next(self) -> None:
        self.reel.play_next()
        self.viewport.follow(self.view)
        if self.reel.gist_at(self.reel.place):
            self._follow(self.reel.field_at(self.reel.place))

    def _follow_actor(self) -> None:
        actor = self.view.scene.actor
        self._follow(FRect(actor.box) if actor else self.reel.field_at(self.reel.place))

    def _follow(self, field: FRect) -> None:
        if self.preferences.follow:
            # There must be room round the action for its labels.
            field = field.inflate((130 / self.camera.square,) * 2)
            room = lay_out(self.viewport, self.preferences).board
            self.camera.keep_in(
                FRect(room.topleft, (room.width, room.height - 60)), FRect(field.center, (0, 0)), field
            )
