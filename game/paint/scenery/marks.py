"""Lines on the terrain: the road's centre, the grid, difficult ground's border and the map's edge."""

from functools import lru_cache

import numpy as np
import pygame

from game.paint.scenery.ground import PAINT
from game.paint.scenery.land import APRON, Land, holds
from game.paint.scenery.pixels import levels, pack, picture
from game.paint.scenery.sampling import Array, Cutout, chance
from game.paint.scenery.themes import Theme
from game.palette import HEADING, mix
from game.rules.space.terrain import LOOSE, WET, Terrain

_SMALLEST_RULED_CELL = 8


def find_centre_line(land: Land) -> Array:
    """The dashes down the middle of each road of steady width, indexed [dash, end, axis]."""
    road = holds(land.letters, Terrain.ROAD, Terrain.LOW_OBSTACLE)
    left, top = land.origin
    across, down = _dashes(road, left, steepest=1.01), _dashes(road.T, top, steepest=0.8)[..., ::-1]
    return np.asarray(np.concatenate([across, down]) + land.origin)


def _dashes(road: Array, first: int, steepest: float) -> Array:
    """Dashes for roads that run more across than down, from the middles of columns of road."""
    height, width = road.shape
    y = np.arange(height, dtype=np.int32)[:, None]
    tops = np.maximum.accumulate(np.where(road, 0, y + 1), axis=0)
    bottoms = np.minimum.accumulate(np.where(road, height, y)[::-1], axis=0)[::-1]
    middle = road & (y == (tops + bottoms) // 2) & ((first + np.arange(width)) % 3 == 1)
    rows, columns = middle.nonzero()
    offsets = np.arange(-2, 3)
    around = rows[:, None], (columns[:, None] + offsets).clip(0, width - 1)
    spans, middles = bottoms[around] - tops[around], (bottoms[around] + tops[around]) / 2
    slope = middles @ offsets / 10
    steady = (np.ptp(spans, axis=1) <= 1 + np.abs(slope) * 2) & (np.abs(slope) < steepest)
    kept = steady & (spans.min(axis=1) >= 3) & (spans.max(axis=1) <= 12)
    centres = np.stack([columns + 0.5, middles.mean(axis=1)], axis=-1)
    along = np.stack([np.ones_like(slope), slope], axis=-1) * (0.6 / np.hypot(1, slope))[:, None]
    return np.stack([(centres - along)[kept], (centres + along)[kept]], axis=1)


def paint_centre_line(surface: pygame.Surface, dashes: Array, cutout: Cutout) -> None:
    if cutout.cell < _SMALLEST_RULED_CELL:
        return
    centres = dashes.mean(axis=1)
    places = np.floor(centres * cutout.cell).astype(int) - (cutout.left, cutout.top)
    near = ((places > -cutout.cell) & (places < np.add(cutout.size, cutout.cell))).all(axis=1)
    seen = zip(dashes[near], places[near], centres[near].astype(int), strict=True)
    for (start, end), place, centre in seen:
        dx, dy = end - start
        dash = _dash(cutout.cell, round(float(np.degrees(np.arctan2(-dy, dx)))))
        dash.set_alpha(60 + int(80 * chance(centre[:1], centre[1:], 20)[0]))
        surface.blit(dash, dash.get_rect(center=place.tolist()))


def _dash(cell: int, degrees: int) -> pygame.Surface:
    offsets = np.arange(-cell, cell) + 0.5
    turned = (offsets + 1j * offsets[:, None]) * np.exp(1j * np.radians(degrees))
    inside = np.minimum(0.6 * cell - np.abs(turned.real), 0.05 * cell - np.abs(turned.imag))
    return picture(np.full(inside.shape, pack(np.array(PAINT))), levels(inside, 255, 128))


def paint_grid(surface: pygame.Surface, land: Land, theme: Theme, cutout: Cutout) -> None:
    """Rule the map's squares, and dash the border of its difficult ground."""
    cell = cutout.cell
    if cell < _SMALLEST_RULED_CELL:
        return
    paint_ruling(surface, land, theme, cutout)
    columns, rows = cutout.squares(1)
    letters = land.patch(columns, rows)
    hard = holds(letters, *LOOSE, *WET)
    if not hard.any():
        return
    easy = holds(letters, Terrain.GROUND, Terrain.ROAD)
    below = (hard[:-1] & easy[1:]) | (easy[:-1] & hard[1:])
    beside = (hard[:, :-1] & easy[:, 1:]) | (easy[:, :-1] & hard[:, 1:])
    across, down = _border(theme, cell)
    step = cell - across.height // 2
    for edges, side, dx, dy in ((below, across, 0, step), (beside, down, step, 0)):
        corner = columns.start * cell - cutout.left + dx, rows.start * cell - cutout.top + dy
        stamp(surface, side, edges, corner, cell)


def paint_ruling(surface: pygame.Surface, land: Land, theme: Theme, cutout: Cutout) -> None:
    cell = cutout.cell
    surface.set_clip(map_area(land, cutout))
    if cell >= _SMALLEST_RULED_CELL:
        surface.blit(_grid(theme, cell, cutout.size), (-(cutout.left % cell), -(cutout.top % cell)))
    surface.set_clip(None)


def stamp(
    surface: pygame.Surface, mark: pygame.Surface, squares: Array, corner: tuple[int, int], cell: int
) -> None:
    """Put a mark on each true square of a mask whose first square is at the pixel `corner`."""
    surface.fblits([(mark, place) for place in (np.argwhere(squares)[:, ::-1] * cell + corner).tolist()])


@lru_cache(maxsize=8)
def _grid(theme: Theme, cell: int, size: tuple[int, int]) -> pygame.Surface:
    # A middle tone shows both on pale ground and on the dark road.
    colour = (*mix(mix(theme.ground, theme.outline, 0.42), theme.loose, 0.1), min(62, 20 + cell * 3 // 2))
    grid = pygame.Surface((size[0] + cell, size[1] + cell), pygame.SRCALPHA, 32)
    width = 1 + cell // 80
    for at in range(0, max(grid.size), cell):
        grid.fill(colour, (at, 0, width, grid.height))
        grid.fill(colour, (0, at, grid.width, width))
    return grid


def _border(theme: Theme, cell: int) -> tuple[pygame.Surface, pygame.Surface]:
    side = pygame.Surface((cell, max(1, round(cell / 18))), pygame.SRCALPHA, 32)
    count = 3 if cell >= 18 else 2
    for n in range(count):
        dash = (round((n + 0.2) * cell / count), 0, round(0.6 * cell / count), side.height)
        side.fill((*mix(theme.outline, theme.mud, 0.6), 185), dash)
    return side, pygame.transform.rotate(side, 90)


def paint_edge(surface: pygame.Surface, land: Land, theme: Theme, cutout: Cutout) -> None:
    """Dim what lies beyond the map, fading it into the backdrop, and draw the edge."""
    area = map_area(land, cutout)
    if area.contains(surface.get_rect()):
        return

    def light(places: Array, size: int) -> Array:
        return np.asarray((1 - np.maximum(-places, places - size) / APRON).clip(0, 1), np.float32)

    xs, ys = cutout.xs - land.origin[0], cutout.ys - land.origin[1]
    veil = levels(light(xs, land.width) * light(ys, land.height)[:, None], -105, 255)
    layer = picture(np.full(veil.shape, pack(np.array(theme.backdrop))), veil)
    layer.fill(0, area.clip(layer.get_rect()))
    surface.blit(layer)
    for grow, colour in ((3, theme.backdrop), (2, mix(HEADING, theme.backdrop, 0.25))):
        frame = area.inflate(grow * 2, grow * 2)
        for x, y in (frame.topleft, (area.right, area.bottom)):
            surface.fill(colour, surface.get_rect().clip(frame.left, y, frame.width, grow))
            surface.fill(colour, surface.get_rect().clip(x, frame.top, grow, frame.height))


def map_area(land: Land, cutout: Cutout) -> pygame.Rect:
    return land.area(cutout.cell).move(-cutout.left, -cutout.top)
