"""A scene as one window shows it."""

from math import floor

from pygame.typing import Point

from game.client.board.camera import Camera
from game.client.board.stage import Stage
from game.paint.liveries import Liveries
from game.palette import Colour
from game.rules.space.grid import Square
from game.rules.units.unit import Unit
from game.view.cues import Cue
from game.view.scene import Scene, Token
from game.view.view import View


class Viewport:
    """`scene` is how things stand, and is what the pointer picks from. The stage may be behind it."""

    def __init__(self, scene: Scene, camera: Camera, liveries: Liveries) -> None:
        self.scene, self.camera, self.liveries = scene, camera, liveries
        self.stage = Stage(scene)
        self.room = camera.screen
        """The part of the screen that panels leave to the board."""
        self._keep_place()

    def follow(self, view: View) -> list[Cue]:
        """Start playing what has happened in a view, and return it."""
        self.scene, cues = view.scene, view.take_cues()
        self.stage.play(cues)
        # The next choice is drawn on the board as it now is, so the stage must not linger on the last.
        self.stage.reach_last_board()
        self._keep_place()
        return cues

    def update(self, seconds: float, speed: float) -> bool:
        """Let the animations and the camera move on, and say whether there is anything new to draw."""
        is_playing = self.stage.update(seconds, speed)
        self._keep_place()
        return (
            is_playing | self.camera.react(*self.stage.lean, self.stage.shake) | self.camera.update(seconds)
        )

    def _keep_place(self) -> None:
        terrain = self.stage.shown.terrain
        self.camera.keep_place(terrain.box, terrain.origin)

    def colour(self, unit: Token | Unit) -> Colour:
        return self.liveries.colour(unit.side)

    def square_at(self, pointer: Point) -> Square:
        """The square of the map that is nearest to a screen point."""
        (x, y), board = self.camera.to_board(pointer), self.camera.board
        return min(max(0, floor(x)), board.width - 1), min(max(0, floor(y)), board.height - 1)

    def corner_at(self, pointer: Point) -> Square:
        """The grid corner that is nearest to a screen point."""
        (x, y), board = self.camera.to_board(pointer), self.camera.board
        return min(max(0, round(x)), board.width), min(max(0, round(y)), board.height)

    def token_at(self, pointer: Point) -> Token | None:
        x, y = self.camera.to_board(pointer)
        return self.scene.token_at((floor(x), floor(y)))
