"""What a screen shows until the worker process has answered."""

from pygame import FRect

from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action, button
from game.palette import INK, MUTED


def draw_waiting(canvas: Canvas, text: str, back: Action) -> None:
    canvas.surface.fill(INK)
    canvas.text(text, canvas.rect.center, 20, MUTED, anchor="center")
    place = FRect(canvas.rect.centerx - 60, canvas.rect.centery + 36, 120, 40)
    button(canvas, "back", place, "Back", back, icon="back")
