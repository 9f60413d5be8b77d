"""Paints a map over its own picture, with terrain and walls as marks that let the picture through."""

from typing import TYPE_CHECKING

import numpy as np
import pygame

from game.paint.scenery import marks
from game.paint.scenery.land import Land
from game.paint.scenery.painter import Painter
from game.paint.scenery.pixels import pack, picture
from game.paint.scenery.sampling import Cutout, Steps
from game.paint.scenery.themes import Theme
from game.paint.shapes import css, drawing, opaque
from game.palette import INK, TEXT, Colour, mix
from game.rules.space.terrain import Terrain

if TYPE_CHECKING:
    from game.paint.scenery.backdrop import Backdrop

_MARKS: dict[Terrain, tuple[Colour, float, str]] = {
    Terrain.ROAD: ((70, 70, 82), 0.45, ""),
    Terrain.SAND: ((255, 226, 92), 0.36, "M5 6h.1M14 4h.1M10 11h.1M4 15h.1M16 14h.1"),
    Terrain.RUBBLE: ((150, 96, 70), 0.45, "M3 9l3-5 3 5zM11 17l3-5 3 5z"),
    Terrain.LOOSE_GROUND: ((232, 134, 50), 0.36, "M3 6h5M12 14h5"),
    Terrain.MUD: ((84, 54, 30), 0.55, "M3 8q3-4 6 0M11 15q3-4 6 0"),
    Terrain.WATER: ((40, 140, 220), 0.45, "M2 11q2-4 4 0t4 0 4 0 4 0"),
    Terrain.LOW_OBSTACLE: ((216, 216, 226), 0.42, "M5 5h10v10h-10z"),
    Terrain.WALL: ((30, 22, 30), 0.62, "M-1 11L11-1M9 21L21 9"),
    Terrain.CHASM: ((44, 14, 92), 0.66, "M5 7l5 7 5-7"),
}
"""Each terrain's tint, its opacity, and a sign on a square of 20 units, so that colour is not all."""
_SMALLEST_SIGN = 11


class PicturePainter:
    def __init__(self, land: Land, theme: Theme, backdrop: "Backdrop") -> None:
        self._land, self._theme, self._backdrop = land, theme, backdrop

    def paint(self, surface: pygame.Surface, cutout: Cutout) -> Steps:
        land = self._land
        surface.fill(self._theme.backdrop)
        self._backdrop.paint(surface, cutout)
        yield
        surface.set_clip(marks.map_area(land, cutout))
        self._paint_terrain(surface, cutout)
        yield
        marks.paint_ruling(surface, land, self._theme, cutout)
        self._paint_walls(surface, cutout)
        yield
        marks.paint_edge(surface, land, self._theme, cutout)

    def _paint_terrain(self, surface: pygame.Surface, cutout: Cutout) -> None:
        cell, (columns, rows) = cutout.cell, cutout.squares(1)
        letters = self._land.patch(columns, rows)
        corner = columns.start * cell - cutout.left, rows.start * cell - cutout.top
        around, line = np.pad(letters, 1, mode="edge"), max(1, cell // 18)
        sides = (
            (around[:-2, 1:-1], (0, 0), (cell, line)),
            (around[2:, 1:-1], (0, cell - line), (cell, line)),
            (around[1:-1, :-2], (0, 0), (line, cell)),
            (around[1:-1, 2:], (cell - line, 0), (line, cell)),
        )
        for terrain, (colour, _, _) in _MARKS.items():
            here = letters == ord(terrain)
            if not here.any():
                continue
            marks.stamp(surface, tile(terrain, cell), here, corner, cell)
            for beyond, (dx, dy), size in sides:
                edge = pygame.Surface(size)
                edge.fill(mix(colour, INK, 0.6))
                marks.stamp(surface, edge, here & (beyond != letters), (corner[0] + dx, corner[1] + dy), cell)

    def _paint_walls(self, surface: pygame.Surface, cutout: Cutout) -> None:
        width = max(2, round(cutout.cell * 0.09))
        ends = self._land.walls * cutout.cell - (cutout.left, cutout.top)
        near = (ends.max(axis=1) > -width - 3) & (ends.min(axis=1) < np.add(cutout.size, width + 3))
        pieces = ends[near.all(axis=1)].tolist()
        for colour, thickness in ((INK, width + 3), (TEXT, width)):
            for start, end in pieces:
                pygame.draw.aaline(surface, colour, start, end, thickness)


class PiecedPainter:
    """For a map with a picture that has run on into road without one."""

    def __init__(self, land: Land, theme: Theme, backdrop: "Backdrop") -> None:
        self._backdrop = backdrop
        self._pictured, self._plain = PicturePainter(land, theme, backdrop), Painter(land, theme)

    def paint(self, surface: pygame.Surface, cutout: Cutout) -> Steps:
        share = self._backdrop.place(cutout.cell).move(-cutout.left, -cutout.top).clip(surface.get_rect())
        if share.size != surface.size:
            yield from self._plain.paint(surface, cutout)
        if share:
            over = opaque(surface.size)
            yield from self._pictured.paint(over, cutout)
            surface.blit(over, share, share)


def picture_overview(land: Land, backdrop: "Backdrop", size: tuple[int, int]) -> pygame.Surface:
    """The whole picture at any size, with its terrain as flat tints."""
    tints = np.zeros(256, np.uint32)
    for terrain, (colour, opacity, _) in _MARKS.items():
        tints[ord(terrain)] = pack(np.array(colour), round(255 * min(1, opacity + 0.2)))
    surface = opaque(size)
    surface.fill(INK)
    backdrop.lay_over(surface, land.area())
    surface.blit(pygame.transform.scale(picture(tints.take(land.letters)), size))
    scale = size[0] / land.width, size[1] / land.height
    if min(scale) > 1:
        for start, end in ((land.walls - land.origin) * scale).tolist():
            pygame.draw.line(surface, TEXT, start, end)
    return surface


def tile(terrain: Terrain, cell: int) -> pygame.Surface:
    """One square's mark. Open ground has none."""
    colour, opacity, sign = _MARKS.get(terrain, (INK, 0, ""))
    ink = mix(colour, TEXT if sum(colour) < 420 else INK, 0.65)
    body = f'<rect width="20" height="20" fill="{css(colour)}" fill-opacity="{opacity}"/>'
    if sign and cell >= _SMALLEST_SIGN:
        stroke = f'stroke="{css(ink)}" stroke-width="{2 if "h.1" in sign else 1.1}" stroke-opacity="0.7"'
        body += f'<path d="{sign}" fill="none" stroke-linecap="round" stroke-linejoin="round" {stroke}/>'
    return drawing((cell, cell), f'<g transform="scale({cell / 20})">{body}</g>')
