"""The time that a crew has left to get a machine running again."""

from functools import partial

from pygame import FRect
from pygame.typing import Point

from game.client.ui.canvas import Canvas
from game.palette import INK, WOBBLE
from game.view.scene import Scene

_HEIGHT, _MOST_SHOWN = 34, 2


def draw(canvas: Canvas, scene: Scene, midtop: Point, widest: float) -> list[FRect]:
    """A plate for each side that is about to win by disabling. Returns where they are."""
    plates: list[FRect] = []
    for left, text in scene.countdowns[:_MOST_SHOWN]:
        rect = FRect(0, 0, min(widest, canvas.width(left, 15, True) + canvas.width(text, 14) + 68), _HEIGHT)
        rect.midtop = midtop[0], midtop[1] + len(plates) * (_HEIGHT + 4)
        canvas.layer(f"countdown:{len(plates)}", rect, text, partial(_paint, left=left, text=text))
        plates.append(rect)
    return plates


def _paint(canvas: Canvas, left: str, text: str) -> None:
    middle = canvas.rect.centery
    canvas.box(canvas.rect, INK, WOBBLE, line=2, opacity=0.95)
    canvas.icon("clock", (20, middle), 18, WOBBLE)
    x = canvas.text(left, (36, middle - 1), 15, WOBBLE, bold=True).right + 12
    canvas.text(text, (x, middle - 1), 14, most=canvas.rect.width - x - 10)
