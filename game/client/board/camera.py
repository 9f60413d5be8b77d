"""Which part of the board is on the screen."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Vector2
from pygame.typing import Point

from game.client.ui.canvas import Canvas
from game.rules.space.grid import Box, Square

ZOOMS = (4, 6, 8, 11, 14, 18, 22, 26, 31, 37, 44, 52, 64, 80, 100, 128)
"""Pixels to a square. Whole steps let terrain and sprites be kept."""

ZOOM_KEYS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), -1),
}

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
PAN = 70
"""Design units to a press of a key."""
_GLIDE = 9.0
_LEANS = (1, 1.06, 1.12, 1.18)
"""How a crash closes in. Each step has the terrain to rescale, and the last is near the next zoom."""


class Camera:
    """Board points are in squares and screen points in design units.

    A crash changes only `cell` and `origin`. Where it looks, and at what zoom, stay as they were set.
    """

    def __init__(self, board: Box, centre: Point) -> None:
        self.centre = Vector2(centre)
        self.zoomed_to: float = ZOOMS[0]
        """One of `ZOOMS`, or else the `farthest`."""
        self.farthest: float = ZOOMS[0]
        """A screen that can draw a map smaller than any of `ZOOMS` may set one further step."""
        self.screen = FRect(0, 0, 1, 1)
        self.origin = 0, 0
        """The pixel at which the board's corner lies."""
        self._scale = 1.0
        self.board = board
        self._corner: Square | None = None
        self._goal: Vector2 | None = None
        self._lean, self._site, self._shake = 1.0, Vector2(), Vector2()

    @property
    def cell(self) -> int:
        """Whole pixels to a square, as drawn."""
        return max(1, round(self.zoomed_to * self._lean))

    @property
    def is_distant(self) -> bool:
        """Whether squares are too small for terrain and sprites."""
        return self.zoomed_to < ZOOMS[0]

    @property
    def pixels(self) -> float:
        """`cell`, or from a distance the exact figure, which may be under 1."""
        return self.zoomed_to if self.is_distant else self.cell

    @property
    def square(self) -> float:
        """Design units to a square."""
        return self.pixels / self._scale

    @property
    def in_view(self) -> FRect:
        return FRect(self.to_board((0, 0)), Vector2(self.screen.size) / self.square)

    def fit(self, canvas: Canvas) -> None:
        """Follow the window's size, keeping squares about as large beside the panels."""
        if canvas.scale != self._scale:
            self._zoom_near(self.usual_square * canvas.scale)
        self.screen, self._scale = canvas.rect, canvas.scale
        if not canvas.is_animated:
            self.arrive()
        self._move_to(self.centre)

    def keep_place(self, board: Box, corner: Square) -> None:
        """Go on looking at the same ground, on a board that now has its corner there."""
        shift = Vector2(self._corner or corner) - corner
        self.board, self._corner = board, corner
        if shift:
            self._goal = None if self._goal is None else self._kept_near(self._goal + shift)
            self._site += shift
            self._move_to(self._kept_near(self.centre + shift))

    def show_across(self, squares: float, width: float) -> None:
        """Zoom so that about so many squares fit a width."""
        self._zoom_near(width / squares * self._scale)
        self._move_to(self.centre)

    def show_board(self, room: FRect, most: int, fewest: int = 20) -> bool:
        """Zoom to fit the board in a part of the screen, within limits of squares across. Says if it fits."""
        whole = max(self.board.width, self.board.height * room.width / room.height, fewest)
        self.show_across(min(whole, most), room.width)
        return whole <= most

    def to_screen(self, point: Point) -> Vector2:
        (left, top), cell, scale = self.origin, self.pixels, self._scale
        return Vector2((point[0] * cell + left) / scale, (point[1] * cell + top) / scale)

    def to_board(self, point: Point) -> Vector2:
        return (Vector2(point) * self._scale - self.origin) / self.pixels

    def rect(self, box: tuple[float, float, float, float] | FRect) -> FRect:
        x, y, width, height = box
        (left, top), scale = self.origin, self._scale
        square = self.pixels / scale
        return FRect(left / scale + x * square, top / scale + y * square, width * square, height * square)

    def look_at(self, point: Point) -> None:
        self._goal = None
        self._move_to(self._kept_near(Vector2(point)))

    def arrive(self) -> None:
        """End a glide at once."""
        self.look_at(self.centre if self._goal is None else self._goal)

    def glide_to(self, point: Point) -> None:
        self._goal = self._kept_near(Vector2(point))

    def pan(self, by: Point) -> None:
        self.look_at(self.centre + Vector2(by) / self.square)

    def zoom(self, steps: int, about: Point | None = None) -> None:
        """Zoom so that the board under a screen point stays put."""
        about = Vector2(self.screen.center if about is None else about)
        held = self.centre + (about - self.screen.center) / self.usual_square
        zooms = self._zooms
        self.zoomed_to = zooms[min(len(zooms) - 1, max(0, zooms.index(self.zoomed_to) + steps))]
        self.look_at(held - (about - self.screen.center) / self.usual_square)

    def scroll(self, wheel: pygame.Event, pointer: Point) -> None:
        """Follow a wheel or a trackpad. A wheel that speeds up still zooms a step at a time."""
        if wheel.y:
            self.zoom(1 if wheel.y > 0 else -1, pointer)
        if wheel.pan:
            self.pan(wheel.pan)

    def keys(self) -> dict[int, Callable[[], object]]:
        return {
            **{key: partial(self.zoom, steps) for key, steps in ZOOM_KEYS.items()},
            **{key: partial(self.pan, Vector2(way) * PAN) for key, way in ARROWS.items()},
        }

    def keep_in(self, room: FRect, must: FRect, wish: FRect) -> None:
        """Glide, if need be, to show `must` in a part of the screen, with as much of `wish` as fits."""
        centre = self.centre if self._goal is None else self._goal
        offset = (Vector2(room.center) - self.screen.center) / self.usual_square
        view = FRect((0, 0), Vector2(room.size) / self.usual_square)
        view.center = centre + offset
        if not view.contains(must.union(wish)):
            view.center = must.union(wish).center
            view.clamp_ip(FRect(self.board).union(wish))
            view.move_ip(Vector2(must.topleft) - must.clamp(view).topleft)
            self.glide_to(view.center - offset)

    def react(self, site: Point, share: float, shake: Vector2) -> bool:
        """Lean a share of the way in to a point of the board, and shake. Says whether the picture moved."""
        before = self.cell, self.origin
        self._lean, self._site, self._shake = _LEANS[round(share * (len(_LEANS) - 1))], Vector2(site), shake
        self._move_to(self.centre)
        return before != (self.cell, self.origin)

    def update(self, seconds: float) -> bool:
        if self._goal is None:
            return False
        self._move_to(self.centre.lerp(self._goal, min(1, seconds * _GLIDE)))
        if self.centre.distance_to(self._goal) * self.cell < 1:
            self.look_at(self._goal)
        return True

    @property
    def usual_square(self) -> float:
        """`square`, but for a crash."""
        return self.zoomed_to / self._scale

    @property
    def _zooms(self) -> list[float]:
        return sorted({self.farthest, *ZOOMS})

    def _move_to(self, centre: Vector2) -> None:
        # The point that it leans in to stays put, and must be in view or everything would slide.
        view = FRect((0, 0), Vector2(self.screen.size) / self.usual_square).move_to(center=centre)
        site = Vector2(FRect(self._site, (0, 0)).clamp(view).topleft)
        usual = (self.screen.center + self._shake) * self._scale - centre * self.zoomed_to
        x, y = usual - site * (self.pixels - self.zoomed_to)
        self.centre, self.origin = centre, (round(x), round(y))

    def _zoom_near(self, pixels: float) -> None:
        self.zoomed_to = min(self._zooms, key=lambda cell: abs(cell - pixels))

    def _kept_near(self, point: Vector2) -> Vector2:
        return Vector2(min(self.board.width, max(0, point.x)), min(self.board.height, max(0, point.y)))


class Grip:
    """Dragging the board, on a screen where a press on it means nothing else."""

    def __init__(self) -> None:
        self._at: Vector2 | None = None

    def handle(self, camera: Camera, event: pygame.Event, pointer: Vector2, is_on_the_board: bool) -> None:
        if event.type != pygame.MOUSEMOTION:
            self._at = pointer if event.type == pygame.MOUSEBUTTONDOWN and is_on_the_board else None
        elif self._at is not None:
            camera.pan(self._at - pointer)
            self._at = pointer
