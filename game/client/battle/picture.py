"""One frame of the battle screen: the board, what the mode and the guide add to it, and the panels."""

from typing import TYPE_CHECKING

from game.client.battle.layout import Layout
from game.client.battle.view import Intent
from game.client.board import pointers
from game.client.board.placing import Placer
from game.client.board.tableau import Overlay
from game.client.game_master.asking import RollDialog
from game.client.game_master.pointing import MasterMode
from game.client.ui.canvas import Canvas

if TYPE_CHECKING:
    from game.client.battle.screen import Battle


class Picture(Overlay):
    def __init__(self, battle: "Battle") -> None:
        self._battle, self._mode = battle, battle.mode
        is_on_top = battle.shell.top is battle
        # While a move waits for its dice, the board is ahead of the game that the tags tell of.
        self.points_beyond = not isinstance(battle.shell.top, RollDialog)
        self._spot = spot = battle.shell.spot if is_on_top else None
        self._is_on_board = is_on_top and not spot
        self._pointed = battle.hovered if self._is_on_board else None
        self._hovered: Intent = spot.about if spot and isinstance(spot.about, tuple) else ()
        """What the spot under the pointer would play."""

    def draw(self, canvas: Canvas) -> None:
        battle, mode, hovered, pointed = self._battle, self._mode, self._hovered, self._pointed
        hud, layout = battle.hud, Layout(canvas.rect)
        if not battle.tableau.is_drawn:
            # Labels keep clear of the panels, whose sizes are known only once they are drawn.
            hud.draw(canvas, layout, battle.subject(None), ())
            canvas.spots.clear()
        placer = Placer(canvas.rect, layout.board, hud.panels)
        placer.card = hud.card_rect
        battle.tableau.draw(
            canvas, battle.view, battle.stage, placer, self, pointed.name if pointed else None
        )
        hud.draw(canvas, layout, battle.subject(pointed), hovered or mode.intent)
        if hovered and self._spot:
            hud.draw_card(canvas, layout, placer, hovered, self._spot.rect)
        elif mode.intent and self._is_on_board:
            hud.draw_card(
                canvas, layout, placer, mode.intent, mode.anchor and battle.camera.rect(mode.anchor)
            )
        canvas.is_rough |= placer.card != hud.card_rect
        battle.guide.draw_over(canvas, placer, hovered or mode.intent)

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        self._battle.guide.draw_under(canvas)
        self._mode.draw_under(canvas, placer, self._hovered)

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        battle, mode = self._battle, self._mode
        mode.draw_over(canvas, placer, self._hovered)
        battle.guide.label(canvas, placer)
        if self._pointed and not (mode.anchor or isinstance(mode, MasterMode)):
            pointers.draw_gap(canvas, battle.view, placer, self._pointed)

    def label(self, canvas: Canvas, placer: Placer) -> None:
        self._mode.label(canvas, placer, self._hovered)
