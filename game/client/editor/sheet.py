"""The map as the editor shows it: terrain, zones, doors and units, kept up with the work."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Vector2

from game.client.board import ground
from game.client.board.camera import ZOOMS, Camera
from game.client.board.placing import Placer
from game.client.board.tableau import Tableau
from game.client.board.viewport import Viewport
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.match.seats import REVIEWER
from game.paint.liveries import Liveries
from game.paint.scenery import Scenery
from game.paint.scenery.changes import bounds
from game.palette import Colour
from game.rules.space.board import Board
from game.rules.space.footing import Mask
from game.rules.state import State
from game.view.scene_maker import SceneMaker

_CLOSEST_FIT = 52


class Wash:
    """A tint over some squares. It is scaled to the screen again only when the camera moves."""

    def __init__(self, squares: Mask, colour: Colour, alpha: int = 190) -> None:
        self.squares = squares
        self._box = bounds(squares)
        x, y, width, height = self._box
        self._small = pygame.Surface((width, height), pygame.SRCALPHA)
        self._small.fill(colour)
        if self._box:
            pygame.surfarray.pixels_alpha(self._small)[:] = squares[y : y + height, x : x + width].T * alpha
        self._scaled: tuple[object, pygame.Surface] | None = None

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        seen = self._box.clip(pygame.Rect(camera.in_view).inflate(4, 4))
        if not seen:
            return
        if self._scaled is None or self._scaled[0] != (seen, camera.cell):
            piece = self._small.subsurface(seen.move(-self._box.x, -self._box.y))
            self._scaled = (seen, camera.cell), pygame.transform.scale_by(piece, camera.cell)
        canvas.surface.blit(self._scaled[1], Vector2(seen.topleft) * camera.cell + camera.origin)


class Sheet:
    state: State
    viewport: Viewport
    camera: Camera
    _shades: NDArray[np.uint8]
    _is_fitted: bool
    _tableau: Tableau

    def __init__(self, app: Context, state: State) -> None:
        self._app = app
        self.wet: Wash | None = None
        """Fresh paint, shown until the terrain beneath has caught up."""
        self.is_final = False
        self._unroll(state.board)
        self._dress(state)

    @property
    def scenery(self) -> Scenery:
        return self._tableau.scenery

    def show(self, state: State) -> None:
        before = self.state
        old, new = before.board, state.board
        if (old.box, old.theme, old.picture) != (new.box, new.theme, new.picture):
            camera = self.camera
            self._unroll(new)
            if old.box == new.box:
                self.camera, self._is_fitted = camera, True
        self._dress(state)

    def shade(self, shades: NDArray[np.uint8] | None) -> None:
        shades = np.zeros_like(self._shades) if shades is None else shades
        if changed := bounds(shades != self._shades):
            self._shades, self.is_final = shades, False
            self.scenery.shade(changed, shades)

    def fit(self, room: FRect) -> None:
        """Show as much of the map as will go in a part of the screen."""
        board, camera, scale = self.state.board, self.camera, self._app.canvas.scale
        # Zooms come in large steps, so a map that nearly fits may touch the panels.
        room = room.inflate(24, 24)
        most = min(_CLOSEST_FIT, room.width / board.width, room.height / board.height) * scale
        camera.cell = max((cell for cell in ZOOMS if cell <= most), default=ZOOMS[0])
        camera.look_at(board.box.centre + (Vector2(camera.screen.center) - room.center) / camera.square)

    def draw_ground(self, canvas: Canvas, room: FRect) -> None:
        camera = self.camera
        camera.fit(canvas)
        if not self._is_fitted:
            self.fit(room)
        self._is_fitted = True
        self.is_final = self._tableau.draw_ground(canvas, self.viewport)
        self.wet = None if self.is_final else self.wet
        if self.wet:
            self.wet.draw(canvas, camera)

    def draw_units(self, canvas: Canvas, placer: Placer, labelled: bool) -> None:
        tableau = self._tableau
        tableau.draw_units(canvas, self.viewport, placer)
        self.is_final &= tableau.tokens.is_final
        if labelled:
            tableau.labels.draw(canvas, self.viewport, placer, tableau.tokens.rects, None)
        ground.label_zones(canvas, self.viewport, placer)

    def _unroll(self, board: Board) -> None:
        self._tableau, self.camera = Tableau(board), Camera(board.box, board.box.centre)
        self.camera.fit(self._app.canvas)
        self._shades = np.zeros(board.letters.shape, np.uint8)
        self._is_fitted = False
        self.wet = None

    def _dress(self, state: State) -> None:
        self.state, self.is_final = state, False
        self.viewport = Viewport(SceneMaker(REVIEWER).scene(state), self.camera, Liveries(state))
