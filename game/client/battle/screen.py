"""The battle screen: a console, with its board, its panels and its plugins."""

import pygame
from pygame import Vector2

from game.client.battle.controls import Controls
from game.client.battle.danger import DangerLayer
from game.client.battle.director import Director
from game.client.battle.frame import BattleFrame
from game.client.battle.hud import Hud
from game.client.battle.keys import KeysDialog
from game.client.battle.match_screen import MatchScreen
from game.client.battle.plugin import Plugin
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.files.remarks import lost_pictures
from game.words.refusals import Notice


class Battle(MatchScreen):
    def __init__(self, app: Context, director: Director, *plugins: Plugin) -> None:
        """The director's hooks are called last."""
        self.console = console = director.console
        super().__init__(app, console.view, console.viewport, console.preferences)
        self.director = director
        self.hud = Hud(director, self.tableau.scenery, app.go.show_rules, self.show_result, self.show_help)
        self.danger = DangerLayer(console)
        self.controls = Controls(app, director, self.tableau.labels, self.hud.common.keys())
        self._is_result_shown = False
        self._drawn_for = console.context
        state = self.match.state
        if problem := self.tableau.scenery.problem or next(iter(lost_pictures(state.units)), ""):
            console.warn(Notice(problem))
        # Worked out now, these would otherwise stall the frame in which each is first wanted.
        for unit in state.units:
            state.board.footing(unit.size, unit.gait)
        state.board.walls_between(state.board.box, state.board.box)
        console.plug_in((*plugins, director))
        self.settle_in()

    def show_help(self) -> None:
        self.app.open(KeysDialog(self.app))

    def show_result(self) -> None:
        is_first, self._is_result_shown = not self._is_result_shown, True
        self.director.show_result(is_first)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        self.controls.handle(event, pointer)

    def update(self, seconds: float) -> bool:
        busy = self.console.update(seconds)
        for plugin in self.console.plugins:
            busy |= plugin.update(seconds)
        self._is_result_shown &= self.director.is_over
        if self.director.is_over and not (
            self._is_result_shown or self.viewport.stage.is_busy or self.match.wanted
        ):
            self.show_result()
        return busy

    def draw(self, canvas: Canvas) -> None:
        console = self.console
        self.viewport.camera.fit(canvas)
        # The frame of a move has played it, and has the next one's controls to paint.
        if self._drawn_for is not console.context and self.shell.canvas.is_finished:
            canvas.spend_all()
        self._drawn_for, console.has_focus = console.context, self.shell.top is self
        spot = self.shell.spot if console.has_focus else None
        pointed = self.controls.pointed_token if console.has_focus and not spot else None
        BattleFrame(console, self.tableau, self.hud, self.danger, self.shell.pointer, spot, pointed).draw(
            canvas
        )

    def rescue(self) -> str | None:
        path = self.match.rescue()
        return f"Your game is saved in {path}" if path else None

    def delays_quitting(self) -> bool:
        return any(plugin.delays_quitting() for plugin in self.console.plugins)

    def closed(self) -> None:
        for plugin in self.console.plugins:
            plugin.closed()
        self.tableau.scenery.release()
        super().closed()
