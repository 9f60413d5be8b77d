"""Quick stand-ins for chunks that are not painted yet."""

import math

import pygame

from game.client.scenery.chunks import SIZE, Chunk, Store, covering
from game.client.scenery.pixels import opaque
from game.palette import Colour

_MOST_SHRINKING = 3
_MOST_SLIP = 3
_MOST_SPARE = 160


class Drafts:
    def __init__(self, store: Store, flat: pygame.Surface, backdrop: Colour) -> None:
        self._store, self._flat, self._backdrop = store, flat, backdrop
        self._made: dict[Chunk, pygame.Surface] = {}
        self._partial: dict[Chunk, pygame.Rect] = {}
        self._served = 0
        # Fresh memory for a whole screen would cost more than the scaling does.
        self._spare: list[pygame.Surface] = []

    def __getitem__(self, chunk: Chunk) -> pygame.Surface:
        return self._made[chunk]

    def revise(self, flat: pygame.Surface, stale: dict[Chunk, pygame.Surface]) -> None:
        """The map has changed. Its old chunks stand in for the new, so that nothing flickers."""
        self._flat = flat
        self._made |= stale

    def prepare(self, chunks: list[Chunk], view: pygame.Rect) -> None:
        """Have a draft of exactly these chunks.

        A zoom needs a whole screen of them at once, so at first each has only its part that is in view.
        """
        self._spare += [self._made.pop(chunk) for chunk in self._made.keys() - chunks]
        del self._spare[_MOST_SPARE:]
        self._partial = {chunk: part for chunk, part in self._partial.items() if chunk in self._made}
        for chunk in chunks:
            seen = chunk.area.clip(view)
            if chunk not in self._made:
                self._made[chunk] = self._spare.pop() if self._spare else opaque((SIZE, SIZE))
                self._partial[chunk] = seen
                self._draw(chunk, seen)
            elif chunk in self._partial and not self._partial[chunk].contains(seen):
                del self._partial[chunk]
                self._draw(chunk, chunk.area)

    def _draw(self, chunk: Chunk, area: pygame.Rect) -> None:
        """Scale from the nearest zoom that has all of the area, or piece together what there is."""
        store, surface = self._store, self._made[chunk].subsurface(area.move(-chunk.area.x, -chunk.area.y))
        cells = [cell for cell in store.cells if cell <= chunk.cell * _MOST_SHRINKING and cell != chunk.cell]
        sources: list[Chunk] = []
        cells.sort(key=lambda cell: abs(math.log(cell / chunk.cell)))
        # Past the two nearest, the zoom that served the last chunk will most likely serve this one.
        for cell in cells[:2] + sorted(cells[2:], key=lambda cell: cell != self._served):
            wanted = covering(_rescaled(area, cell / chunk.cell), cell)
            held = [other for other in wanted if other in store]
            if len(held) == len(wanted):
                sources, self._served = held, cell
                break
            sources = sources or held
        else:
            if not self._flat.get_rect().contains(_rescaled(area, 1 / chunk.cell)):
                surface.fill(self._backdrop)
            _project(surface, area, chunk.cell, self._flat, self._flat.get_rect(), 1)
        for other in sources:
            if source := store.get(other):
                _project(surface, area, chunk.cell, source, other.area, other.cell)


def _rescaled(area: pygame.Rect, factor: float) -> pygame.Rect:
    """The smallest whole rectangle that holds the area at another zoom."""
    left, top = math.floor(area.left * factor), math.floor(area.top * factor)
    return pygame.Rect(
        left, top, math.ceil(area.right * factor) - left, math.ceil(area.bottom * factor) - top
    )


def _project(
    surface: pygame.Surface,
    area: pygame.Rect,
    cell: int,
    source: pygame.Surface,
    shows: pygame.Rect,
    zoom: int,
) -> None:
    """Scale onto the picture of an area its share of a source that `shows` another at another zoom."""
    if shared := _rescaled(area, zoom / cell).clip(shows):
        place = _rescaled(shared, cell / zoom).move(-area.left, -area.top)
        piece = source.subsurface(shared.move(-shows.left, -shows.top))
        if cell > _MOST_SLIP * zoom:
            surface.blit(pygame.transform.scale(piece, place.size), place)
        elif place := place.clip(surface.get_rect()):
            # Squeezing in the overhang saves a copy, and misplaces less than one source pixel.
            pygame.transform.scale(piece, place.size, surface.subsurface(place))
