"""Square pieces of the picture, and a bounded store of them."""

from collections import OrderedDict
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.paint.scenery.sampling import Cutout

SIZE = 256


class Chunk(NamedTuple):
    cell: int
    column: int
    row: int

    @property
    def area(self) -> pygame.Rect:
        return pygame.Rect(self.column * SIZE, self.row * SIZE, SIZE, SIZE)

    @property
    def cutout(self) -> Cutout:
        return Cutout(self.column * SIZE, self.row * SIZE, SIZE, SIZE, self.cell)


def covering(area: pygame.Rect, cell: int) -> tuple[Chunk, ...]:
    """The chunks that an area of the picture touches."""
    if not area:
        return ()
    columns = range(area.left // SIZE, (area.right - 1) // SIZE + 1)
    rows = range(area.top // SIZE, (area.bottom - 1) // SIZE + 1)
    return _block(cell, columns, rows)


@lru_cache(maxsize=256)
def _block(cell: int, columns: range, rows: range) -> tuple[Chunk, ...]:
    return tuple(Chunk(cell, column, row) for row in rows for column in columns)


class ChunkStore:
    """Finished chunks. When it is full, the one shown longest ago is dropped."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.cells: set[int] = set()
        self._surfaces: OrderedDict[Chunk, pygame.Surface] = OrderedDict()

    def __len__(self) -> int:
        return len(self._surfaces)

    def __contains__(self, chunk: Chunk) -> bool:
        return chunk in self._surfaces

    def get(self, chunk: Chunk) -> pygame.Surface | None:
        if chunk in self._surfaces:
            self._surfaces.move_to_end(chunk)
        return self._surfaces.get(chunk)

    def drop(self, squares: pygame.Rect) -> None:
        """Remove the chunks that show any of those squares."""
        areas = {cell: pygame.Rect([side * cell for side in squares]) for cell in self.cells}
        for chunk in [chunk for chunk in self._surfaces if chunk.area.colliderect(areas[chunk.cell])]:
            del self._surfaces[chunk]

    def put(self, chunk: Chunk, surface: pygame.Surface) -> None:
        self._surfaces[chunk] = surface
        self.cells.add(chunk.cell)
        while len(self._surfaces) > self.capacity:
            self._surfaces.popitem(last=False)
