"""The picture of one view: painted chunks, and quick stand-ins for the rest."""

import math
from collections.abc import Iterator

import pygame

from game.client.scenery.chunks import Chunk, Store, covering
from game.client.ui.shapes import opaque, outside
from game.palette import Colour

_MOST_SHRINKING = 3
_MOST_SLIP = 3


class Draft:
    """Each view starts from the last, so a frame pays only for what has newly come into sight.

    Its surface wraps round at the edges, so that a pan moves no pixels.
    """

    def __init__(self, store: Store, backdrop: Colour) -> None:
        self._surface, self._spare = opaque((0, 0)), opaque((0, 0))
        self._store, self._backdrop = store, backdrop
        self._view, self._cell = pygame.Rect(), 0
        self._anchor = 0, 0
        """A point of the picture that is kept at the surface's top left."""
        self._exact: dict[Chunk, pygame.Surface] = {}
        """The painted chunks that it shows."""

    def show(
        self, view: pygame.Rect, cell: int, chunks: dict[Chunk, pygame.Surface | None], flat: pygame.Surface
    ) -> None:
        """`chunks` are those of the country in view, and `flat` is the map at one pixel a square."""
        painted = {chunk: surface for chunk, surface in chunks.items() if surface}
        if (view, cell) != (self._view, self._cell):
            is_rough = len(painted) < len(chunks)
            kept = self._carry_over(view, cell, is_rough)
            country = pygame.Rect(next(iter(chunks)).area if chunks else (view.topleft, (0, 0)))
            country = country.unionall([chunk.area for chunk in chunks]).clip(view)
            for _, surface in self._parts(*outside(country, view)):
                surface.fill(self._backdrop)
            for strip in outside(kept, country):
                inside = covering(strip, cell)
                if gaps := [chunk.area.clip(strip) for chunk in inside if chunk not in painted]:
                    for part, surface in self._parts(gaps[0].unionall(gaps)):
                        self._stand_in(surface, part, flat)
                self._put(
                    {chunk: painted[chunk] for chunk in inside if chunk in self._exact and chunk in painted},
                    strip,
                )
        self._put(
            {chunk: each for chunk, each in painted.items() if self._exact.get(chunk) is not each}, view
        )
        self._exact = painted

    def copy_to(self, target: pygame.Surface) -> None:
        view = self._view
        target.fblits([(surface, part.move(-view.x, -view.y)) for part, surface in self._parts(view)])

    def _carry_over(self, view: pygame.Rect, cell: int, is_rough: bool) -> pygame.Rect:
        """Make the last view a part of this one, and return the area that it covers."""
        last, zoom = self._view, self._cell
        if (view.size, cell) == (last.size, zoom):
            self._view = view
            return last
        shown = list(self._parts(last))
        self._view, self._cell, self._anchor, self._exact = view, cell, view.topleft, {}
        self._surface, self._spare = self._spare, self._surface
        if self._surface.size != view.size:
            # Some processors copy three times slower between rows that are exactly as long as each other.
            self._surface = opaque((view.width + 4, view.height)).subsurface((0, 0), view.size)
        if not (zoom and is_rough) or cell > _MOST_SLIP * zoom:
            return pygame.Rect()
        for part, surface in shown:
            _project(self._surface, view, cell, surface, part, zoom)
        return _rescaled(last, cell / zoom)

    def _parts(self, *areas: pygame.Rect) -> Iterator[tuple[pygame.Rect, pygame.Surface]]:
        """Areas of the view, split where the surface wraps, each with the pixels that hold it."""
        (x, y, width, height), (left, top) = self._view, self._anchor
        for area in filter(None, areas):
            for across in (x - (x - left) % width + turn * width for turn in (0, 1)):
                for down in (y - (y - top) % height + turn * height for turn in (0, 1)):
                    if part := area.clip(across, down, width, height):
                        yield part, self._surface.subsurface(part.move(-across, -down))

    def _put(self, chunks: dict[Chunk, pygame.Surface], area: pygame.Rect) -> None:
        for part, surface in self._parts(area) if chunks else ():
            surface.fblits([(each, chunk.area.move(-part.x, -part.y)) for chunk, each in chunks.items()])

    def _stand_in(self, surface: pygame.Surface, area: pygame.Rect, flat: pygame.Surface) -> None:
        """Scale from the nearest zoom that has all of the area, or piece together what there is."""
        store, cell = self._store, self._cell
        zooms = [zoom for zoom in store.cells if zoom <= cell * _MOST_SHRINKING and zoom != cell]
        sources: list[Chunk] = []
        for zoom in sorted(zooms, key=lambda zoom: abs(math.log(zoom / cell))):
            wanted = covering(_rescaled(area, zoom / cell), zoom)
            held = [chunk for chunk in wanted if chunk in store]
            if len(held) == len(wanted):
                sources = held
                break
            sources = max(sources, held, key=lambda some: len(some) / some[0].cell ** 2 if some else 0)
        else:
            if not flat.get_rect().contains(_rescaled(area, 1 / cell)):
                surface.fill(self._backdrop)
            _project(surface, area, cell, flat, flat.get_rect(), 1)
        for chunk in sources:
            if source := store.get(chunk):
                _project(surface, area, cell, source, chunk.area, chunk.cell)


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
