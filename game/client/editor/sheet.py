"""The map as the editor shows it: terrain, zones, doors and units, kept up with the work."""

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Vector2

from game.client.board import ground
from game.client.board.camera import ZOOMS, Camera
from game.client.board.placing import Placer
from game.client.board.tableau import Tableau
from game.client.board.viewport import Viewport
from game.client.context import Context
from game.client.editor import distant
from game.client.groundworks.wash import Wash
from game.client.ui.canvas import Canvas
from game.match.seats import REVIEWER
from game.paint.liveries import Liveries
from game.paint.scenery import Scenery
from game.paint.scenery.changes import bounds
from game.rules.space.board import Board
from game.rules.state import State
from game.view.scene_maker import SceneMaker

_CLOSEST_FIT = 52


class MapSheet:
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
        self._take_map(state.board)
        self._take_state(state)

    @property
    def scenery(self) -> Scenery:
        return self._tableau.scenery

    def show(self, state: State) -> None:
        before = self.state
        old, new = before.board, state.board
        if (old.box, old.theme, old.picture) != (new.box, new.theme, new.picture):
            camera = self.camera
            self._take_map(new)
            if old.box == new.box:
                self.camera, self._is_fitted = camera, True
        self._take_state(state)

    def shade(self, shades: NDArray[np.uint8] | None) -> None:
        shades = np.zeros_like(self._shades) if shades is None else shades
        if changed := bounds(shades != self._shades):
            self._shades, self.is_final = shades, False
            self.scenery.shade(changed, shades)

    def fit(self, room: FRect) -> None:
        """Show the whole map in a part of the screen."""
        board, camera, scale = self.state.board, self.camera, self._app.canvas.scale
        most = min(_CLOSEST_FIT, room.width / board.width, room.height / board.height) * scale
        camera.farthest = min(most, ZOOMS[0])
        camera.zoomed_to = max((cell for cell in ZOOMS if cell <= most), default=most)
        camera.look_at(board.box.centre + (Vector2(camera.screen.center) - room.center) / camera.square)

    def draw_ground(self, canvas: Canvas, room: FRect) -> None:
        camera = self.camera
        camera.fit(canvas)
        if not self._is_fitted:
            self.fit(room)
        self._is_fitted = True
        if camera.is_distant:
            distant.draw_ground(canvas, self.viewport, self.scenery, self.state.board)
        self.is_final = camera.is_distant or self._tableau.draw_ground(canvas, self.viewport)
        self.wet = None if self.is_final else self.wet
        if self.wet:
            self.wet.draw(canvas, camera)

    def draw_units(self, canvas: Canvas, placer: Placer, labelled: bool) -> None:
        tableau = self._tableau
        if self.camera.is_distant:
            distant.draw_units(canvas, self.viewport, placer, self.state)
            return
        tableau.draw_units(canvas, self.viewport, placer)
        self.is_final &= tableau.tokens.is_final
        if labelled:
            tableau.labels.draw(canvas, self.viewport, placer, tableau.tokens.rects, None)
        ground.label_zones(canvas, self.viewport, placer)

    def _take_map(self, board: Board) -> None:
        self._tableau, self.camera = Tableau(board), Camera(board.box, board.box.centre)
        self.camera.fit(self._app.canvas)
        self._shades = np.zeros(board.letters.shape, np.uint8)
        self._is_fitted = False
        self.wet = None

    def _take_state(self, state: State) -> None:
        self.state, self.is_final = state, False
        self.viewport = Viewport(SceneMaker(REVIEWER).scene(state), self.camera, Liveries(state))
