"""Hatching over some of a map's squares. It is painted into the chunks, and so costs a frame nothing."""

from enum import IntEnum

import numpy as np
import pygame

from game.paint.scenery import marks
from game.paint.scenery.painting_thread import Paints
from game.paint.scenery.sampling import Array, Cutout, Steps
from game.palette import INK, ROLLOVER, mix


class Shade(IntEnum):
    NONE = 0
    CROSSED = 1
    DIMMED = 2


class Shaded:
    """Another painter's work, shaded. `shades` holds a `Shade` for each square, by [y, x]."""

    def __init__(self, painter: Paints, shades: Array) -> None:
        self._painter, self._shades = painter, shades

    def paint(self, surface: pygame.Surface, cutout: Cutout) -> Steps:
        yield from self._painter.paint(surface, cutout)
        columns, rows = cutout.squares()
        left, top, cell = max(0, columns.start), max(0, rows.start), cutout.cell
        shades = self._shades[top : max(0, rows.stop), left : max(0, columns.stop)]
        corner = left * cell - cutout.left, top * cell - cutout.top
        for shade in (Shade.CROSSED, Shade.DIMMED):
            marks.stamp(surface, shade_tile(shade, cell), np.equal(shades, shade), corner, cell)


def shade_tile(shade: Shade, cell: int) -> pygame.Surface:
    tile = pygame.Surface((cell, cell), pygame.SRCALPHA, 32)
    tile.fill((*ROLLOVER, 84) if shade is Shade.CROSSED else (*INK, 80))
    if shade is Shade.DIMMED and cell >= 8:
        tile.fill((*INK, 150), (0, cell // 2, cell, 1 + cell // 30))
    if shade is Shade.CROSSED and cell >= 8:
        for start, end in (((0, 0), (cell - 1, cell - 1)), ((0, cell - 1), (cell - 1, 0))):
            pygame.draw.line(tile, (*mix(ROLLOVER, INK, 0.35), 190), start, end, 1 + cell // 30)
    return tile
