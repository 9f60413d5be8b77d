"""Showing some squares in a part of the screen. Sizes of a square are in design units."""

from pygame import FRect, Vector2
from pygame.typing import Point

from game.client.board.camera import ZOOMS, Camera


def frame(camera: Camera, squares: FRect, room: FRect, largest: float) -> None:
    zoom_to(camera, min(square_to_fit(squares, room), largest))
    glide_within(camera, room, squares.center)


def square_to_fit(squares: FRect, room: FRect) -> float:
    return min(room.width / squares.width, room.height / squares.height)


def zoom_to(camera: Camera, square: float) -> None:
    """The nearest zoom at which a square is no larger."""
    pixels = square * camera.cell / camera.square
    cell = max((each for each in ZOOMS if each <= pixels + 0.01), default=ZOOMS[0])
    camera.zoom(ZOOMS.index(cell) - ZOOMS.index(camera.zoomed_to))


def glide_within(camera: Camera, room: FRect, point: Point) -> None:
    """Bring a point of the board to the middle of a part of the screen."""
    camera.glide_to(point - (Vector2(room.center) - camera.screen.center) / camera.square)
