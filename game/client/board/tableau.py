"""The board and all that is on it, as the battle, the player window, replays and the editor draw it."""

from game.client.battle.view import View
from game.client.board import effects, ground, pointers
from game.client.board.labels import Labels
from game.client.board.placing import Placer
from game.client.board.stage import Stage
from game.client.board.tokens import Tokens
from game.client.ui.canvas import Canvas
from game.paint.scenery import Scenery
from game.rules.space.board import Board

_TERRAIN_SECONDS = 0.001


class Overlay:
    """What a screen adds to the board, at three depths. This one adds nothing."""

    points_beyond = False
    """Whether machines that are out of view get a tag at the edge."""

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        """Beneath the units."""

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        """Above the units, before they are labelled."""

    def label(self, canvas: Canvas, placer: Placer) -> None:
        """Where the units' own labels have left room."""


class Tableau:
    def __init__(self, board: Board, labels: Labels | None = None) -> None:
        self.scenery = Scenery.of(board)
        self.tokens, self.labels = Tokens(), labels or Labels()
        self.tracks: list[ground.Track] = []
        self.is_drawn = False
        self._cell = 0

    def draw(
        self,
        canvas: Canvas,
        view: View,
        stage: Stage,
        placer: Placer,
        overlay: Overlay | None = None,
        pointed: str | None = None,
    ) -> None:
        overlay = overlay or Overlay()
        self.draw_ground(canvas, view, stage)
        overlay.draw_under(canvas, placer)
        self.draw_units(canvas, view, stage, placer)
        overlay.draw_over(canvas, placer)
        self.labels.draw(canvas, view, stage, placer, self.tokens.rects, pointed)
        overlay.label(canvas, placer)
        ground.label_zones(canvas, view, placer)
        if overlay.points_beyond:
            pointers.draw_out_of_view(canvas, view, placer)
        effects.draw_event(canvas, view.camera, stage)
        effects.draw_callouts(canvas, view.camera, stage, self.labels.rects)

    def draw_ground(self, canvas: Canvas, view: View, stage: Stage) -> bool:
        """Says whether the terrain is final."""
        camera = view.camera
        if canvas.is_hurried and not self.is_drawn:
            self.scenery.rough_in(canvas.surface.size, camera.origin, camera.cell)
        elif camera.cell != self._cell:
            # The frame of a zoom has the whole terrain to rescale.
            canvas.spend_all()
        self._cell, budget = camera.cell, _TERRAIN_SECONDS if canvas.is_hurried else None
        is_final = self.scenery.draw(canvas.surface, camera.origin, camera.cell, budget)
        canvas.is_rough |= not is_final
        ground.draw_tracks(canvas, camera, stage, self.tracks)
        ground.draw_zones(canvas, view)
        ground.draw_doors(canvas, camera, stage)
        return is_final

    def draw_units(self, canvas: Canvas, view: View, stage: Stage, placer: Placer) -> None:
        self.tokens.draw(canvas, view, stage, hurry=self.is_drawn)
        canvas.is_rough |= not self.tokens.is_final
        placer.taken += self.tokens.rects.values()
        ground.draw_tethers(canvas, view.camera, stage)
        self.is_drawn = True
