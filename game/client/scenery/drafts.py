"""Quick stand-ins for chunks that are not painted yet."""

import math

import pygame

from game.client.palette import Colour
from game.client.scenery.chunks import SIZE, Chunk, Store, covering
from game.client.scenery.pixels import opaque

_MOST_SHRINKING = 3


def draft(chunk: Chunk, store: Store, flat: pygame.Surface, backdrop: Colour) -> pygame.Surface:
    """A chunk scaled from the nearest zooms that have it, with the flat map filling any gaps."""
    cells = [cell for cell in store.cells if cell != chunk.cell and cell <= chunk.cell * _MOST_SHRINKING]
    sources: list[Chunk] = []
    surface = opaque((SIZE, SIZE))
    for cell in sorted(cells, key=lambda cell: abs(math.log(cell / chunk.cell))):
        wanted = covering(_rescaled(chunk.area, cell / chunk.cell), cell)
        held = [other for other in wanted if other in store]
        sources += held
        if len(held) == len(wanted):
            break
    else:
        surface.fill(backdrop)
        _project(surface, chunk, flat, flat.get_rect(), 1)
    for other in reversed(sources):
        if source := store.get(other):
            _project(surface, chunk, source, other.area, other.cell)
    return surface


def _rescaled(area: pygame.Rect, factor: float) -> pygame.Rect:
    """The smallest whole rectangle that holds the area at another zoom."""
    left, top = math.floor(area.left * factor), math.floor(area.top * factor)
    return pygame.Rect(
        left, top, math.ceil(area.right * factor) - left, math.ceil(area.bottom * factor) - top
    )


def _project(
    surface: pygame.Surface, chunk: Chunk, source: pygame.Surface, area: pygame.Rect, cell: int
) -> None:
    """Scale onto a chunk its share of a source that shows `area` at another zoom."""
    if shared := _rescaled(chunk.area, cell / chunk.cell).clip(area):
        place = _rescaled(shared, chunk.cell / cell)
        piece = source.subsurface(shared.move(-area.left, -area.top))
        surface.blit(pygame.transform.scale(piece, place.size), place.move(-chunk.area.left, -chunk.area.top))
