"""The ground that an enemy can strike, washed in red."""

from functools import lru_cache
from heapq import nlargest

import pygame
from pygame import FRect

from game.client.board import marks
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.palette import DANGER, DANGER_TEXT, INK
from game.view.threats import Menace

_LABEL_TRIES = 16


class DangerWash:
    """Plain with a solid border where it needs no check, and else hatched with a dashed one."""

    def __init__(self, ground: Menace) -> None:
        self.ground = ground
        self._parts = [
            (marks.strips(each), marks.borders(set(each))) for each in (ground.sure, ground.unsure)
        ]
        self._label_places = [
            [strip.center for strip in nlargest(_LABEL_TRIES, strips, key=lambda strip: strip.width)]
            for strips, _ in self._parts
        ]

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        (left, top), cell, seen = camera.origin, camera.cell, pygame.Rect(camera.in_view.inflate(4, 4))
        for (strips, borders), is_hatched in zip(self._parts, (False, True), strict=True):
            if shown := [seen.clip(strips[number]) for number in seen.collidelistall(strips)]:
                band = _band(cell, seen.width + 1, is_hatched)
                pieces = [
                    (band, (left + x * cell, top + y * cell), (0, 0, width * cell, cell))
                    for x, y, width, _ in shown
                ]
                canvas.surface.blits(pieces, False)
                marks.outline(canvas, camera, borders, DANGER, is_dashed=is_hatched)

    def label(self, canvas: Canvas, camera: Camera, placer: Placer) -> None:
        """Each part is named in a free place on it."""
        title = f"{self.ground.by} can {self.ground.verb}"
        plate = FRect(0, 0, min(260, canvas.width(title, 14)) + 18, 42)
        for middles, detail in zip(self._label_places, ("needs no check", "needs a check"), strict=True):
            for rect in (plate.move_to(center=camera.to_screen(each)) for each in middles):
                if placer.is_free(rect) and rect.collidelist(placer.spared) < 0:
                    canvas.box(placer.take(rect), INK, opacity=0.92)
                    canvas.text(title, (rect.x + 9, rect.y + 12), 14, DANGER_TEXT, most=261)
                    canvas.text(detail, (rect.x + 9, rect.y + 29), 14, DANGER_TEXT, bold=True)
                    break


@lru_cache(maxsize=4)
def _band(cell: int, squares: int, is_hatched: bool) -> pygame.Surface:
    band = pygame.Surface((cell * squares, cell), pygame.SRCALPHA)
    band.fill((*DANGER, 22 if is_hatched else 62))
    lines = max(1, cell // 10)
    if is_hatched:
        for number in range(-lines, lines * squares + 1):
            x = number * cell / lines
            pygame.draw.line(band, (*DANGER, 150), (x, cell), (x + cell, 0), 2)
    return band
