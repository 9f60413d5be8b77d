"""A tint over some squares."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pygame
from pygame import Vector2

from game.client.board.camera import Camera
from game.client.ui.canvas import Canvas
from game.paint.scenery.changes import bounds
from game.paint.scenery.themes import BY_NAME, THEMES
from game.palette import Colour
from game.rules.space.board import Board
from game.rules.space.footing import Mask
from game.rules.space.grid import Box, Square
from game.rules.space.terrain import Terrain


class Wash:
    """It is scaled to the screen again only when the camera moves."""

    def __init__(self, squares: Mask, colour: Colour, alpha: int = 190, corner: Square = (0, 0)) -> None:
        """`corner` is where the first of the `squares` lies on the board."""
        self.squares = squares
        x, y, width, height = bounds(squares)
        self._box = pygame.Rect(x, y, width, height).move(corner)
        self._small = pygame.Surface((width, height), pygame.SRCALPHA)
        self._small.fill(colour)
        if self._box:
            pygame.surfarray.pixels_alpha(self._small)[:] = squares[y : y + height, x : x + width].T * alpha
        self._scaled: tuple[object, pygame.Surface] | None = None

    @classmethod
    def over(cls, areas: Sequence[Box], colour: Colour, alpha: int) -> "Wash":
        left, top, across, down = reduce(Box.joined, areas)
        squares = np.zeros((down, across), bool)
        for x, y, width, height in areas:
            squares[y - top : y - top + height, x - left : x - left + width] = True
        return cls(squares, colour, alpha, (left, top))

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        seen, pixels = self._box.clip(pygame.Rect(camera.in_view).inflate(4, 4)), camera.pixels
        if not seen:
            return
        if self._scaled is None or self._scaled[0] != (seen, pixels):
            piece = self._small.subsurface(seen.move(-self._box.x, -self._box.y))
            self._scaled = (seen, pixels), pygame.transform.scale_by(piece, pixels)
        canvas.surface.blit(self._scaled[1], Vector2(seen.topleft) * pixels + camera.origin)


def colour_of(terrain: Terrain, board: Board) -> Colour:
    return BY_NAME.get(board.theme, BY_NAME[THEMES[0]]).flat(terrain)
