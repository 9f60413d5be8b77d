"""The ground that an enemy can strike, washed in red."""

from functools import lru_cache

import pygame
from pygame import FRect

from game.client.board import marks
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.palette import DANGER, DANGER_TEXT, INK
from game.view.danger import Menace


class DangerWash:
    """Plain with a solid border where it needs no check, and else hatched with a dashed one."""

    def __init__(self, ground: Menace) -> None:
        self.ground = ground
        self._parts = [
            (marks.strips(each), marks.borders(set(each))) for each in (ground.sure, ground.unsure)
        ]

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        (left, top), cell, seen = camera.origin, camera.cell, camera.in_view.inflate(2, 2)
        for (strips, borders), is_hatched in zip(self._parts, (False, True), strict=True):
            band = _band(cell, round(seen.width) + 2, is_hatched)
            shown = (pygame.Rect(each).clip(pygame.Rect(seen)) for each in strips)
            canvas.surface.blits(
                [
                    (band, (left + x * cell, top + y * cell), (0, 0, width * cell, cell))
                    for x, y, width, _ in shown
                ],
                False,
            )
            marks.outline(canvas, camera, borders, DANGER, is_dashed=is_hatched)

    def label(self, canvas: Canvas, camera: Camera, placer: Placer) -> None:
        """Each part is named in a free place on it."""
        title = f"{self.ground.by} can {self.ground.verb}"
        for (strips, _), detail in zip(self._parts, ("needs no check", "needs a check"), strict=True):
            size = min(260, canvas.width(title, 14)) + 18, 42
            widest = sorted(
                (camera.rect(each).clip(placer.room) for each in strips), key=lambda each: -each.width
            )
            places = (FRect(each.center, (0, 0)).inflate(size) for each in widest[:40] if each.width > 40)
            if rect := next(
                (each for each in places if placer.is_free(each) and each.collidelist(placer.spared) < 0),
                None,
            ):
                canvas.box(placer.take(rect), INK, opacity=0.92)
                canvas.text(title, (rect.x + 9, rect.y + 12), 14, DANGER_TEXT, most=261)
                canvas.text(detail, (rect.x + 9, rect.y + 29), 14, DANGER_TEXT, bold=True)


@lru_cache(maxsize=4)
def _band(cell: int, squares: int, is_hatched: bool) -> pygame.Surface:
    band = pygame.Surface((cell * squares, cell), pygame.SRCALPHA)
    band.fill((*DANGER, 22 if is_hatched else 62))
    lines = max(1, cell // 10)
    for number in range(-lines, lines * squares + 1) if is_hatched else ():
        x = number * cell / lines
        pygame.draw.line(band, (*DANGER, 150), (x, cell), (x + cell, 0), 2)
    return band
