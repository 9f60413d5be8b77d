"""Where players are pointing from their own pages."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Vector2

from game.client.board import marks
from game.client.board.camera import Camera
from game.client.ui.canvas import Canvas
from game.palette import INK, TEXT

if TYPE_CHECKING:
    from game.web.hosting import Ping

_RADIUS = 26


def draw_pings(canvas: Canvas, camera: Camera, room: FRect, pings: Iterable["Ping"]) -> None:
    """One that is out of view is an arrow at the edge of the room."""
    for ping in pings:
        x, y = ping.square
        at = camera.to_screen((x + 0.5, y + 0.5))
        shown = Vector2(FRect(at, (0, 0)).clamp(room.inflate(-2 * _RADIUS, -2 * _RADIUS)).topleft)
        if shown.distance_to(at) > 1:
            marks.chevrons(canvas, shown, round(Vector2(0, -1).angle_to(at - shown) / 15) * 15, 22, TEXT)
        pulse = ping.age % 1 if canvas.is_animated else 1
        for radius in (_RADIUS, 6 + (_RADIUS - 6) * pulse):
            for colour, line, out in ((INK, 6, 1.5), (TEXT, 3, 0)):
                middle = shown * canvas.scale
                pygame.draw.aacircle(canvas.surface, colour, middle, canvas.px(radius + out), canvas.px(line))
        label = FRect(0, 0, canvas.width(ping.by, 15, True) + 16, 25)
        label.center = shown.x, shown.y + (_RADIUS + 18) * (1 if shown.y < room.centery else -1)
        marks.pill(canvas, label.clamp(room), ping.by, TEXT)
