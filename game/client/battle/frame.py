"""One frame of the battle screen: the board, what the mode and the plugins add to it, and the panels."""

from pygame import Vector2

from game.client.battle.console import Console
from game.client.battle.danger import DangerLayer
from game.client.battle.hud import Hud
from game.client.battle.modes.mode import MasterMode, Mode
from game.client.battle.modes.ruler import RulerMode
from game.client.board import pointers
from game.client.board.placing import Placer
from game.client.board.tableau import Overlay, Tableau
from game.client.ui.canvas import Canvas, Spot
from game.match.match import Choice
from game.view.scene import Token


class BattleFrame(Overlay):
    def __init__(
        self,
        console: Console,
        tableau: Tableau,
        hud: Hud,
        danger: DangerLayer,
        pointer: Vector2,
        spot: Spot | None,
        pointed: Token | None,
    ) -> None:
        """The pointer is on a `spot`, or else on the board, where it may have `pointed` at a token."""
        self._console, self._tableau, self._hud = console, tableau, hud
        self._mode = Mode(console.context) if console.is_watching_again else console.mode
        self._danger, self._pointer, self._spot, self._pointed = danger, pointer, spot, pointed
        self._hovered: Choice = spot.about if spot and isinstance(spot.about, tuple) else ()
        """What the spot under the pointer would play."""
        self._choice = self._hovered or self._mode.choice
        self._is_on_board = console.has_focus and not spot

    def draw(self, canvas: Canvas) -> None:
        console, hud, layout, choice = self._console, self._hud, self._console.lay_out(), self._choice
        pointed, pointer = (
            self._pointed.name if self._pointed else None,
            self._pointer if self._is_on_board else None,
        )
        console.match.weighing = self._mode.weighing(choice) if console.has_focus else None
        gestures, mode = console.match.gestures, self._mode
        gestures.pointed = choice if console.has_focus else ()
        gestures.measured = mode.ends if isinstance(mode, RulerMode) else None
        if not self._tableau.is_drawn:
            # Labels keep clear of the panels, whose sizes are known only once they are drawn.
            hud.draw(canvas, layout, None, (), pointer)
            canvas.spots.clear()
            canvas.texts.clear()
        self._danger.prepare(canvas, self._carded or self._mode.proposed, pointed)
        placer, panels = Placer(canvas.rect, layout.board, hud.panels), hud.panels
        self._tableau.draw(canvas, console.viewport, placer, self, pointed)
        console.pinger.draw(canvas, console.viewport.camera, layout.board)
        hud.draw(canvas, layout, pointed, choice, pointer)
        canvas.is_finished &= panels == hud.panels
        hud.draw_card(canvas)
        for plugin in console.plugins:
            plugin.draw_over(canvas, placer, choice)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        self._danger.draw_ground(canvas)
        for plugin in self._console.plugins:
            plugin.draw_under(canvas, placer)
        self._mode.draw_under(canvas, placer, self._hovered)
        self._danger.draw_under(canvas, placer)

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        mode, danger = self._mode, self._danger
        mode.draw_over(canvas, placer, self._hovered)
        danger.draw_over(canvas)
        anchor = self._spot.rect if self._spot else mode.anchor and mode.camera.rect(mode.anchor)
        self._hud.place_card(canvas, placer, self._carded, danger.outlook if self._carded else None, anchor)
        for plugin in self._console.plugins:
            plugin.label(canvas, placer)

    def label(self, canvas: Canvas, placer: Placer) -> None:
        mode = self._mode
        self._danger.label(canvas, placer)
        mode.label(canvas, placer, self._hovered)
        if self._pointed and not (mode.anchor or isinstance(mode, MasterMode)):
            pointers.draw_gap(canvas, mode.viewport, placer, self._pointed)
        self._danger.label_ground(canvas, placer)

    @property
    def _carded(self) -> Choice:
        """The choice whose card and danger are wanted."""
        return self._choice if self._hovered or self._is_on_board else ()

    def point_beyond(self, canvas: Canvas, placer: Placer) -> None:
        # While a move waits for its dice, the board is ahead of the scene that the tags tell of.
        if not self._console.match.wanted:
            pointers.draw_out_of_view(canvas, self._console.viewport, placer, self._console.viewport.scene)
