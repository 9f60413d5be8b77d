"""Hazards on the board, and their names."""

from collections.abc import Iterable
from functools import lru_cache, reduce

import pygame

from game import limits
from game.client.board import marks
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.paint.hazards import COLOURS, VARIANTS, Edges, hazard_tile
from game.rules.space.grid import Box
from game.view.scene import PatchMark

_MOST_LABELS = 6
_LARGEST_SPARED = 200


def draw_patches(canvas: Canvas, camera: Camera, patches: Iterable[PatchMark]) -> None:
    """A hidden one is faint."""
    (left, top), cell, seen = camera.origin, camera.cell, pygame.Rect(camera.in_view.inflate(4, 4))
    for patch in patches:
        if seen.colliderect(_bounds(patch.areas)):
            tiles = [
                (hazard_tile(patch.look, cell, *kind, patch.is_hidden), (left + x * cell, top + y * cell))
                for x, y, kind in _squares(patch.areas)
                if seen.collidepoint(x, y)
            ]
            canvas.surface.fblits(tiles)


def hold_places(viewport: Viewport, placer: Placer) -> None:
    """No label is to cover one, unless it is so large that none could hide it."""
    for patch in viewport.stage.shown.patches:
        rect = viewport.camera.rect(_bounds(patch.areas))
        if max(rect.size) < _LARGEST_SPARED:
            placer.take(rect)


def label_patches(canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
    """The nearest to the middle of the view. Pointing at any says what it does."""
    camera = viewport.camera
    rects = [(camera.rect(_bounds(each.areas)), each) for each in viewport.stage.shown.patches]
    shown = [(rect, patch) for rect, patch in rects if rect.colliderect(canvas.rect)]
    shown.sort(key=lambda each: pygame.Vector2(each[0].center).distance_to(canvas.rect.center))
    for rect, patch in shown[:_MOST_LABELS]:
        name = f"{patch.name}, hidden" if patch.is_hidden else patch.name
        marks.plate(canvas, placer, rect, name, colour=COLOURS[patch.look], icon="warning")


@lru_cache(maxsize=limits.PATCHES)
def _bounds(areas: tuple[Box, ...]) -> Box:
    return reduce(Box.joined, areas)


@lru_cache(maxsize=limits.PATCHES)
def _squares(areas: tuple[Box, ...]) -> list[tuple[int, int, tuple[Edges, int]]]:
    """Each with the kind of tile that it takes."""
    held = {square for area in areas for square in area.squares()}

    def edges(x: int, y: int) -> Edges:
        return (x, y - 1) not in held, (x + 1, y) not in held, (x, y + 1) not in held, (x - 1, y) not in held

    return [(x, y, (edges(x, y), (x * x + 3 * y + x * y) % VARIANTS)) for x, y in held]
