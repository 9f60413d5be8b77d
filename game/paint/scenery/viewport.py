"""The picture of one view: painted chunks, and quick stand-ins for the rest."""

import math
from typing import NamedTuple

import pygame

from game.paint.scenery.chunks import Chunk, ChunkStore, covering
from game.paint.shapes import opaque, outside
from game.palette import Colour

_MOST_SHRINKING = 3
_MOST_SLIP = 3
"""Up to this magnification a stand-in may be misplaced by a pixel of its source."""


class FlatMap(NamedTuple):
    """The map at one pixel a square."""

    surface: pygame.Surface
    squares: pygame.Rect


class TerrainView:
    """Each view starts from the last, so a frame pays only for what has newly come into sight."""

    def __init__(self, store: ChunkStore, backdrop: Colour) -> None:
        self.surface, self._spare = opaque((0, 0)), opaque((0, 0))
        self._store, self._backdrop = store, backdrop
        self._view, self._cell = pygame.Rect(), 0
        self._exact: dict[Chunk, pygame.Surface] = {}
        """The painted chunks that it shows."""

    def begin(self, picture: pygame.Surface, view: pygame.Rect, cell: int) -> None:
        """Take a picture of some view, as if it had been the last."""
        self.surface, self._view, self._cell = picture, view, cell

    def show(
        self, view: pygame.Rect, cell: int, chunks: dict[Chunk, pygame.Surface | None], flat: FlatMap
    ) -> None:
        """`chunks` are those of the country in view."""
        painted = {chunk: surface for chunk, surface in chunks.items() if surface}
        if (view, cell) != (self._view, self._cell):
            is_rough = len(painted) < len(chunks)
            kept = self._carry_over(view, cell, is_rough)
            country = pygame.Rect(next(iter(chunks)).area if chunks else (view.topleft, (0, 0)))
            country = country.unionall([chunk.area for chunk in chunks]).clip(view)
            for strip in outside(country, view):
                self._part(strip).fill(self._backdrop)
            for strip in outside(kept, country):
                inside = covering(strip, cell)
                if gaps := [chunk.area.clip(strip) for chunk in inside if chunk not in painted]:
                    self._stand_in(gaps[0].unionall(gaps), flat)
                again = {
                    chunk: painted[chunk] for chunk in inside if chunk in self._exact and chunk in painted
                }
                self._put(again, strip)
        fresh = {chunk: each for chunk, each in painted.items() if self._exact.get(chunk) is not each}
        self._put(fresh, view)
        self._exact = painted

    def _carry_over(self, view: pygame.Rect, cell: int, is_rough: bool) -> pygame.Rect:
        """Move the last view to its place in this one, and return the area that it covers."""
        last, zoom = self._view, self._cell
        self._view, self._cell = view, cell
        if (view.size, cell) == (last.size, zoom):
            self.surface.scroll(last.x - view.x, last.y - view.y)
            return last
        self._exact = {}
        self.surface, self._spare = self._spare, self.surface
        if self.surface.size != view.size:
            self.surface = opaque(view.size)
        kept = pygame.Rect()
        if zoom and is_rough:
            _project(self.surface, view, cell, self._spare, last, zoom)
            kept = rescaled(last, cell / zoom)
        if self._spare.size != view.size:
            # Fresh memory is slow to come by at 4K, so the first zoom should not have to wait for it.
            self._spare = opaque(view.size)
        return kept

    def _part(self, area: pygame.Rect) -> pygame.Surface:
        return self.surface.subsurface(area.move(-self._view.x, -self._view.y))

    def _put(self, chunks: dict[Chunk, pygame.Surface], area: pygame.Rect) -> None:
        self._part(area).fblits([(each, chunk.area.move(-area.x, -area.y)) for chunk, each in chunks.items()])

    def _stand_in(self, area: pygame.Rect, flat: FlatMap) -> None:
        """Scale from the nearest zoom that has all of the area, or piece together what there is."""
        store, cell, surface = self._store, self._cell, self._part(area)
        zooms = [zoom for zoom in store.cells if zoom <= cell * _MOST_SHRINKING and zoom != cell]
        sources: list[Chunk] = []
        for zoom in sorted(zooms, key=lambda zoom: abs(math.log(zoom / cell))):
            wanted = covering(rescaled(area, zoom / cell), zoom)
            held = [chunk for chunk in wanted if chunk in store]
            if len(held) == len(wanted):
                sources = held
                break
            sources = max(sources, held, key=lambda some: len(some) / some[0].cell ** 2 if some else 0)
        else:
            if not flat.squares.contains(rescaled(area, 1 / cell)):
                surface.fill(self._backdrop)
            _project(surface, area, cell, flat.surface, flat.squares, 1)
        for chunk in sources:
            if source := store.get(chunk):
                _project(surface, area, cell, source, chunk.area, chunk.cell)


def rescaled(area: pygame.Rect, factor: float) -> pygame.Rect:
    """The smallest whole rectangle that holds the area at another zoom."""
    left, top = math.floor(area.left * factor), math.floor(area.top * factor)
    right, bottom = math.ceil(area.right * factor), math.ceil(area.bottom * factor)
    return pygame.Rect(left, top, right - left, bottom - top)


def _project(
    surface: pygame.Surface,
    area: pygame.Rect,
    cell: int,
    source: pygame.Surface,
    shows: pygame.Rect,
    zoom: int,
) -> None:
    """Scale onto the picture of an area its share of a source that `shows` another at another zoom."""
    if shared := rescaled(area, zoom / cell).clip(shows):
        place = rescaled(shared, cell / zoom).move(-area.left, -area.top)
        piece = source.subsurface(shared.move(-shows.left, -shows.top))
        if cell > _MOST_SLIP * zoom:
            surface.blit(pygame.transform.scale(piece, place.size), place)
        elif place := place.clip(surface.get_rect()):
            # Squeezing in the overhang saves a copy, and misplaces less than one source pixel.
            pygame.transform.scale(piece, place.size, surface.subsurface(place))
