"""One frame of the battle screen: the board, what the mode and the plugins add to it, and the panels."""

from pygame import Vector2

from game.client.battle.console import Console
from game.client.battle.hud import Hud
from game.client.battle.layout import Layout
from game.client.battle.modes.mode import MasterMode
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
        pointer: Vector2,
        spot: Spot | None,
        pointed: Token | None,
    ) -> None:
        """The pointer is on a `spot`, or else on the board, where it may have `pointed` at a token."""
        self._console, self._mode, self._tableau, self._hud = console, console.mode, tableau, hud
        self._pointer, self._spot, self._pointed = pointer, spot, pointed
        self._hovered: Choice = spot.about if spot and isinstance(spot.about, tuple) else ()
        """What the spot under the pointer would play."""

    def draw(self, canvas: Canvas) -> None:
        console, mode, hud, layout = self._console, self._mode, self._hud, Layout(canvas.rect)
        pointed, choice = self._pointed.name if self._pointed else None, self._hovered or mode.choice
        pointer = None if self._spot or not console.has_focus else self._pointer
        console.match.weighing = mode.weighing(choice) if console.has_focus else None
        if not self._tableau.is_drawn:
            # Labels keep clear of the panels, whose sizes are known only once they are drawn.
            hud.draw(canvas, layout, None, (), pointer)
            canvas.spots.clear()
            canvas.texts.clear()
        placer = Placer(canvas.rect, layout.board, hud.panels)
        placer.card = hud.card_rect
        self._tableau.draw(canvas, console.viewport, placer, self, pointed)
        hud.draw(canvas, layout, pointed, choice, pointer)
        if self._hovered and self._spot:
            hud.draw_card(canvas, layout, placer, choice, self._spot.rect, self._pointer)
        elif choice and pointer is not None:
            hud.draw_card(
                canvas, layout, placer, choice, mode.anchor and mode.camera.rect(mode.anchor), pointer
            )
        canvas.is_rough |= placer.card != hud.card_rect
        placer.card = hud.card_rect
        for plugin in console.plugins:
            plugin.draw_over(canvas, placer, choice)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        for plugin in self._console.plugins:
            plugin.draw_under(canvas, placer)
        self._mode.draw_under(canvas, placer, self._hovered)

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        mode = self._mode
        mode.draw_over(canvas, placer, self._hovered)
        for plugin in self._console.plugins:
            plugin.label(canvas, placer)
        if self._pointed and not (mode.anchor or isinstance(mode, MasterMode)):
            pointers.draw_gap(canvas, mode.viewport, placer, self._pointed)

    def label(self, canvas: Canvas, placer: Placer) -> None:
        self._mode.label(canvas, placer, self._hovered)

    def point_beyond(self, canvas: Canvas, placer: Placer) -> None:
        # While a move waits for its dice, the board is ahead of the scene that the tags tell of.
        if not self._console.match.wanted:
            pointers.draw_out_of_view(canvas, self._console.viewport, placer, self._console.viewport.scene)
