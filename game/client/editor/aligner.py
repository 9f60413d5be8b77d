"""Setting the grid on a plain picture."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil, isclose

import pygame
from pygame import FRect, Vector2

from game import limits
from game.client.board.camera import ARROWS
from game.client.context import Context
from game.client.editor.map_edits import LEAST_SIDE, is_allowed_size
from game.client.pages.page import Page, columns, plate
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import button, choice, heading, stepper
from game.files.images import pictures
from game.paint.scenery.backdrop import Backdrop
from game.paint.shapes import opaque
from game.palette import ACCENT, BANDS, INK, MUTED, WOBBLE
from game.rules.space.board import Picture
from game.rules.space.grid import SQUARE_FEET
from game.words.text import Tone

_USUAL_PITCHES = (140, 100, 70, 128, 150, 200, 256, 72, 64, 50, 300)
_COUNTS = [(count, f"{count}×{count}") for count in (1, 3, 5, 10)]

_LEAST_BOX = 8


class Aligner(Page):
    """Its places are in the picture's pixels. Raises a `FileError` if the picture is damaged."""

    def __init__(
        self,
        app: Context,
        key: str,
        aligned: Callable[[Picture, int, int], object],
        name: str = "",
        now: Picture | None = None,
    ) -> None:
        """`aligned` is given the picture in its place, and the map's width and height."""
        super().__init__(app)
        self._key, self._aligned = key, aligned
        self._size = Vector2(pictures.size_of(key))
        self._backdrop = Backdrop(Picture(key, (0, 0, 1, 1)))
        self.pitch = self._size.x / now.area[2] if now else _guess(self._size, name)
        self.corner = -Vector2(now.area[:2]) * self.pitch if now else Vector2()
        """Any one corner of the grid."""
        self._count = 3
        self._zoom, self._centre, self._well = 0.0, self._size / 2, FRect(0, 0, 1, 1)
        self._held: tuple[int, Vector2] | None = None
        self._shown: tuple[object, pygame.Surface, bool] | None = None

    @property
    def origin(self) -> Vector2:
        """The grid's corner nearest to the picture's, so that a square is kept if half of it shows."""
        x, y = ((side + self.pitch / 2) % self.pitch - self.pitch / 2 for side in self.corner)
        return Vector2(x, y)

    @property
    def squares(self) -> tuple[int, int]:
        width, height = (self._size - self.origin) / self.pitch
        return round(width), round(height)

    @property
    def is_sound(self) -> bool:
        return is_allowed_size(*self.squares)

    def update(self, seconds: float) -> bool:
        return self._shown is not None and self._shown[2] and self._held is None

    def on_enter(self) -> None:
        if self.is_sound:
            x, y, width, height = (round(side / self.pitch, 4) for side in (*-self.origin, *self._size))
            self.close()
            self._aligned(Picture(self._key, (x, y, width, height)), *self.squares)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        at = self._centre + (pointer - self._well.center) / (self._zoom or 1)
        if event.type == pygame.KEYDOWN and event.key in ARROWS:
            self.corner += ARROWS[event.key]
        elif event.type == pygame.MOUSEWHEEL and self._zoom:
            least = min(self._well.width / self._size.x, self._well.height / self._size.y) / 2
            self._zoom = max(least, min(12, self._zoom * 1.25**event.notches))
            self._centre = at - (pointer - self._well.center - event.pan) / self._zoom
        elif event.type == pygame.MOUSEBUTTONDOWN and self._well.collidepoint(pointer):
            self._held = event.button, at
        elif event.type == pygame.MOUSEMOTION and self._held and self._held[0] != pygame.BUTTON_LEFT:
            self._centre += self._held[1] - at
        elif event.type == pygame.MOUSEBUTTONUP and self._held:
            (button, start), self._held = self._held, None
            side = (abs(at.x - start.x) + abs(at.y - start.y)) / 2
            if button == pygame.BUTTON_LEFT and side * self._zoom > _LEAST_BOX:
                self.pitch, self.corner = max(1, round(side / self._count, 2)), start
        else:
            super().handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        self._well, side = columns(self.frame(canvas, "Line up the grid"), None, 340)
        self._zoom = self._zoom or min(self._well.width / self._size.x, self._well.height / self._size.y)
        with canvas.clipped(self._well):
            self._draw_picture(canvas)
            self._draw_grid(canvas)
        canvas.box(self._well.inflate(4, 4), None, INK, line=2, radius=2)
        self._draw_side(canvas, plate(canvas, side))

    def _on_screen(self, at: Vector2) -> Vector2:
        return self._well.center + (at - self._centre) * self._zoom

    def _draw_picture(self, canvas: Canvas) -> None:
        corner = (self._on_screen(Vector2()) - self._well.topleft) * canvas.scale
        key = FRect(corner, self._size * self._zoom * canvas.scale), canvas.pixels(self._well).size
        is_moving = self._shown is None or self._shown[0] != key
        if self._shown is None or is_moving or (self._shown[2] and self._held is None):
            surface = opaque(key[1])
            surface.fill(INK)
            self._backdrop.project(surface, key[0], rough=is_moving)
            self._shown = key, surface, is_moving
        canvas.image(self._shown[1], self._well.topleft, "topleft")

    def _draw_grid(self, canvas: Canvas) -> None:
        step, (width, height) = self.pitch * self._zoom, self.squares
        whole = FRect(self._on_screen(self.origin), (width * step, height * step))
        seen = whole.clip(self._well)
        # While a box is dragged, the picture's own grid is the one to see.
        if self._held and self._held[0] == pygame.BUTTON_LEFT:
            box = FRect(start := self._on_screen(self._held[1]), self.app.pointer - start)
            box.normalize()
            canvas.outline(box, BANDS[2])
        elif step >= 4 and seen:
            for n in range(ceil((seen.x - whole.x) / step), int((seen.right - whole.x) / step) + 1):
                canvas.fill((whole.x + n * step + 1, seen.y, 1, seen.height), INK)
                canvas.fill((whole.x + n * step, seen.y, 1, seen.height), ACCENT)
            for n in range(ceil((seen.y - whole.y) / step), int((seen.bottom - whole.y) / step) + 1):
                canvas.fill((seen.x, whole.y + n * step + 1, seen.width, 1), INK)
                canvas.fill((seen.x, whole.y + n * step, seen.width, 1), ACCENT)

    def _draw_side(self, canvas: Canvas, room: FRect) -> None:
        x, wide, half, (width, height) = room.x, room.width, room.width / 2 - 6, self.squares
        heading(canvas, "If you know its size", x, room.y + 6, wide)
        for left, id, name, text, change in (
            (x, "across", "Squares across", str(width), self._set_across),
            (room.right - half, "pitch", "Pixels to a square", f"{round(self.pitch, 2):g}", self._set_pitch),
        ):
            canvas.text(name, (left, room.y + 36), 14, MUTED)
            self.app.fields.entry(canvas, id, (left, room.y + 50, half, 38), text, change, longest=7)
        heading(canvas, "If it has a grid drawn on it", x, room.y + 118, wide)
        how = (
            "Zoom in with the wheel, and pan with the right button. Then drag a box round this many squares:"
        )
        y = paragraph(canvas, how, x, room.y + 136, wide, 14, Tone.MUTED)
        choice(canvas, "count", (x, y + 8, wide, 34), _COUNTS, self._count, partial(setattr, self, "_count"))
        heading(canvas, "Shift the grid", x, y + 72, wide, "or use the arrow keys")
        for axis, (left, name) in enumerate(((x, "x"), (room.right - half, "y"))):
            now, shift = round(self.origin[axis]), partial(self._shift, axis)
            rect = left, y + 90, half, 36
            stepper(
                canvas,
                name,
                rect,
                now,
                range(-limits.PICTURE_SIDE, limits.PICTURE_SIDE),
                shift,
                f"{name} {now}",
            )
        y = room.bottom - 116
        canvas.text(f"{width} × {height} squares", (x, y), 26, bold=True, most=wide)
        if self.is_sound:
            canvas.text(f"{width * SQUARE_FEET:,} by {height * SQUARE_FEET:,} ft", (x, y + 32), 15, MUTED)
        else:
            canvas.text(f"A side must be from {LEAST_SIDE} to {limits.MAP_SIDE:,}.", (x, y + 32), 15, WOBBLE)
        rect, use = (x, room.bottom - 52, wide, 52), self.on_enter if self.is_sound else None
        button(canvas, "accept", rect, "Use this grid", use, icon="check", key="Enter", primary=True, size=18)

    def _set_across(self, text: str) -> None:
        if text.isdecimal() and 0 < int(text) <= self._size.x:
            self.pitch, self.corner = self._size.x / int(text), Vector2()

    def _set_pitch(self, text: str) -> None:
        with suppress(ValueError):
            if 1 <= (pitch := float(text.replace(",", "."))) <= limits.PICTURE_SIDE:
                self.pitch, self.corner = pitch, self.origin

    def _shift(self, axis: int, value: int) -> None:
        self.corner = self.origin
        self.corner[axis] = value


def _guess(size: Vector2, name: str) -> float:
    """Map makers put the squares in a file's name, and otherwise keep to a few usual sizes."""
    for across, down in re.findall(r"(?<!\d)([1-9]\d{0,2}) ?[x×X] ?([1-9]\d{0,2})(?!\d)", name):
        if isclose(size.x / int(across), size.y / int(down), rel_tol=0.02) and size.x >= 8 * int(across):
            return size.x / int(across)
    exact = (pitch for pitch in _USUAL_PITCHES if not (size.x % pitch or size.y % pitch))
    return next((pitch for pitch in exact if min(size) >= 8 * pitch), max(1, round(max(size) / 40)))
