"""The board and all that is on it, as the battle, the player window, replays and the editor draw it."""

from game.client.board import dust, effects, ground, hazards, pips
from game.client.board.labels import Labels
from game.client.board.placing import Placer
from game.client.board.popups import Popups
from game.client.board.tokens import Tokens
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.paint.scenery import Scenery
from game.rules.space.board import Board

_TERRAIN_SECONDS = 0.001


class Overlay:
    """What a screen adds to the board, at each depth. This one adds nothing."""

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        """Beneath the units."""

    def draw_over(self, canvas: Canvas, placer: Placer) -> None:
        """Above the units, before they are labelled."""

    def label(self, canvas: Canvas, placer: Placer) -> None:
        """Where the units' own labels have left room."""

    def point_beyond(self, canvas: Canvas, placer: Placer) -> None:
        """At the edges, where every label has left room."""


class Tableau:
    def __init__(self, terrain: Board) -> None:
        self.scenery = Scenery.of(terrain)
        self.tokens, self.labels, self.popups = Tokens(), Labels(), Popups()
        self.is_drawn = False
        self._cell = 0

    def draw(
        self,
        canvas: Canvas,
        viewport: Viewport,
        placer: Placer,
        overlay: Overlay | None = None,
        pointed: str | None = None,
    ) -> None:
        overlay = overlay or Overlay()
        self.draw_ground(canvas, viewport)
        hazards.hold_places(viewport, placer)
        pips.draw_ambushes(canvas, viewport)
        overlay.draw_under(canvas, placer)
        self.draw_units(canvas, viewport, placer)
        effects.draw_effects(canvas, viewport)
        overlay.draw_over(canvas, placer)
        self.popups.hold_places(canvas, viewport, placer)
        self.labels.draw(canvas, viewport, placer, self.tokens.rects, pointed)
        overlay.label(canvas, placer)
        pips.label_ambushes(canvas, viewport, placer)
        ground.label_zones(canvas, viewport, placer)
        hazards.label_patches(canvas, viewport, placer)
        overlay.point_beyond(canvas, placer)
        self.tokens.draw_loose(canvas)
        self.popups.draw(canvas, viewport, placer)

    def draw_ground(self, canvas: Canvas, viewport: Viewport) -> bool:
        """Says whether the terrain is final."""
        camera = viewport.camera
        self.scenery.show(*viewport.stage.shown.terrain)
        if canvas.is_hurried and not self.is_drawn:
            self.scenery.rough_in(canvas.surface.size, camera.origin, camera.cell)
        elif camera.cell != self._cell:
            # The frame of a zoom has the whole terrain to rescale.
            canvas.spend_all()
        self._cell, budget = camera.cell, _TERRAIN_SECONDS if canvas.is_hurried else None
        is_final = self.scenery.draw(canvas.surface, camera.origin, camera.cell, budget)
        canvas.is_rough |= not is_final
        ground.draw_tracks(canvas, camera, viewport.stage)
        ground.draw_zones(canvas, viewport)
        hazards.draw_patches(canvas, camera, viewport.stage.shown.patches)
        ground.draw_doors(canvas, camera, viewport.stage)
        return is_final

    def draw_units(self, canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
        dust.draw_dust(canvas, viewport)
        self.tokens.draw(canvas, viewport, hurry=self.is_drawn)
        canvas.is_rough |= not self.tokens.is_final
        placer.tokens = list(self.tokens.rects.values())
        placer.taken += placer.tokens
        ground.draw_tethers(canvas, viewport.camera, viewport.stage)
        self.is_drawn = True
