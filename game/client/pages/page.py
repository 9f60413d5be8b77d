"""What the screens outside a battle share: a backdrop, a title and a way back."""

from collections.abc import Container
from functools import lru_cache
from itertools import count

import pygame
from pygame import FRect
from pygame.typing import RectLike

from game import limits
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Screen
from game.client.ui.widgets import button
from game.files.schema.spelling import as_id
from game.palette import ACCENT, INK, mix

GAP = 14
PAD = 20
_WIDEST, _TALLEST = 1720, 1000


class Page(Screen):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.app = app

    def frame(
        self, canvas: Canvas, title: str, most: float = 400, scene: pygame.Surface | None = None
    ) -> FRect:
        """Draw the backdrop and the title bar, and return the room below."""
        room = backdrop(canvas, scene)
        button(canvas, "back", (room.x, room.y, 146, 42), "Back", self.leave, icon="back", key="Esc")
        canvas.text(title, (room.x + 164, room.y + 19), 26, bold=True, most=most)
        return FRect(room.x, room.y + 56, room.width, room.height - 56)

    @property
    def unsaved(self) -> str | None:
        """A sentence on the work that closing this would lose."""
        return None

    def delays_quitting(self) -> bool:
        if unsaved := self.unsaved:
            self.app.close_to(self.app.screens.index(self) + 1)
            self.app.ask("Quit without saving?", unsaved, "Quit", self.quit_without)
        return unsaved is not None

    def quit_without(self) -> None:
        """Let its work go. A screen beneath may have some of its own to ask about."""
        self.close()
        self.app.quit()


def columns(room: FRect, *widths: float | None, gap: float = GAP) -> list[FRect]:
    """Rects side by side. Those with no width share what is left."""
    spare = room.width - gap * (len(widths) - 1) - sum(width or 0 for width in widths)
    rects, x = [], room.x
    for width in widths:
        rects.append(FRect(x, room.y, width or spare / widths.count(None), room.height))
        x = rects[-1].right + gap
    return rects


def grid(line: RectLike, count: int, across: int = 0, gap: float = 4) -> list[FRect]:
    """Equal cells along a line, or so many `across` it and each line below."""
    lanes = columns(FRect(line), *[None] * (across or count), gap=gap)
    pitch = lanes[0].height + gap
    return [lanes[n % len(lanes)].move(0, n // len(lanes) * pitch) for n in range(count)]


def top_of(room: FRect, height: float) -> FRect:
    return FRect(room.x, room.y, room.width, height)


def foot_of(room: FRect, height: float) -> FRect:
    return FRect(room.x, room.bottom - height, room.width, height)


def plate(canvas: Canvas, rect: FRect) -> FRect:
    """Draw a panel, and return the room inside it."""
    canvas.panel(rect)
    return rect.inflate(-2 * PAD, -2 * PAD)


def backdrop(canvas: Canvas, scene: pygame.Surface | None = None) -> FRect:
    """Cover the canvas with a scene out of focus, or a drawing board, and return the room to lay out in."""
    canvas.surface.blit(_backdrop(canvas.surface.size, canvas.px(40), scene))
    room = FRect(0, 0, min(_WIDEST, canvas.rect.width - 36), min(_TALLEST, canvas.rect.height - 32))
    room.center = canvas.rect.center
    return room


@lru_cache(maxsize=2)
def _backdrop(size: tuple[int, int], square: int, scene: pygame.Surface | None) -> pygame.Surface:
    if scene:
        small = pygame.transform.box_blur(pygame.transform.smoothscale(scene, (240, 135)), 2)
        small.fill((62, 62, 84), special_flags=pygame.BLEND_RGB_MULT)
        return pygame.transform.smoothscale(small, size)
    surface = pygame.Surface(size)
    surface.fill(mix(INK, ACCENT, 0.08))
    for x in range(0, size[0], square):
        surface.fill(mix(INK, ACCENT, 0.14), (x, 0, 1, size[1]))
    for y in range(0, size[1], square):
        surface.fill(mix(INK, ACCENT, 0.14), (0, y, size[0], 1))
    return surface


def rescued_name(name: str, taken: Container[str]) -> str:
    """For unsaved work that is kept after an error, beside what it came from. `taken` holds ids."""
    stem = name[: limits.NAME_LENGTH - 15].strip()
    return next(new for number in count(1) if as_id(new := f"{stem} (rescued {number})") not in taken)
