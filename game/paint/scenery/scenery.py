"""Shows a map's terrain, with stand-ins for what is still being painted."""

import math
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

import pygame

from game.files.errors import FileError
from game.files.images import pictures
from game.paint.scenery.changes import bounds, difference
from game.paint.scenery.chunks import SIZE, Chunk, ChunkStore, covering
from game.paint.scenery.land import APRON, Land, Walls
from game.paint.scenery.over_picture import PicturePainter, PiecedPainter, picture_overview
from game.paint.scenery.overview import flat_map, overview
from game.paint.scenery.painter import Painter
from game.paint.scenery.painting_thread import PaintingThread, Paints
from game.paint.scenery.sampling import Array, Cutout
from game.paint.scenery.shading import Shaded
from game.paint.scenery.themes import BY_NAME, THEMES
from game.paint.scenery.viewport import FlatMap, TerrainView, rescaled
from game.paint.shapes import outside
from game.palette import mix
from game.rules.space.board import Board, Picture
from game.rules.space.grid import Square
from game.rules.space.terrain import Terrain

if TYPE_CHECKING:
    from game.paint.scenery.backdrop import Backdrop

CAPACITY = 512
"""How many chunks are kept: 134 MB."""

_ENOUGH_REST = 0.010
_DISTANT_CELL, _ROUGH_CELL = 8, 10
_MOST_DISTANT_CHUNKS = 48
_INFLUENCE = 13
"""How many squares away a square can change the look of rock or road."""


class Scenery:
    """The terrain of one map. `rows` are Terrain letters; `walls` are lines through grid points."""

    _overview: pygame.Surface | None

    def __init__(
        self,
        rows: Sequence[str],
        walls: Walls,
        theme: str = "canyon",
        picture: Picture | None = None,
        origin: Square = (0, 0),
    ) -> None:
        if theme not in BY_NAME:
            raise ValueError(f"no theme is called {theme!r}; choose from {', '.join(THEMES)}")
        self._theme = BY_NAME[theme]
        self._backdrop, self.problem = _backdrop_for(picture, origin)
        """Why the map's picture is not shown, if it is not."""
        self._rows, self._walls, self._has_legs = rows, walls, False
        self._shades: Array | None = None
        self._set_land(Land(rows, walls, origin))
        self._thread = PaintingThread(self._painter)
        self._store = ChunkStore(CAPACITY)
        self._viewport = TerrainView(self._store, self._theme.backdrop)
        self._drawn = 0.0
        self._complete: tuple[pygame.Rect, int] | None = None
        """The last view round which nothing was left to paint."""

    @classmethod
    def of(cls, board: Board) -> "Scenery":
        theme = board.theme if board.theme in THEMES else THEMES[0]
        return cls(board.rows, board.walls, theme, board.picture, board.origin)

    @property
    def has_picture(self) -> bool:
        return self._backdrop is not None

    def show(
        self,
        rows: Sequence[str],
        walls: Walls,
        origin: Square = (0, 0),
        picture: Picture | None = None,
        has_legs: bool = False,
    ) -> None:
        """Paint again whatever differs. Ground that an endless road has kept is not painted again."""
        if rows is self._rows and walls is self._walls and has_legs == self._has_legs:
            return
        old, land = self._land, self._land.revised(rows, walls, origin)
        stale = _stale(old, land)
        if picture and not (self._backdrop or self.problem):
            self._backdrop, self.problem = _backdrop_for(picture, origin)
        if self._backdrop and has_legs != self._has_legs:
            stale = [old.area().union(land.area())]
        elif not stale and (changed := difference(self._rows, rows, self._walls, walls)):
            stale = [changed.move(origin)]
        self._rows, self._walls, self._has_legs = rows, walls, has_legs
        if stale:
            self._set_land(land)
        reach = 1 if self._backdrop and old.area() == land.area() and not has_legs else _INFLUENCE
        for area in stale:
            self._repaint(area.inflate(2 * reach, 2 * reach))

    def shade(self, changed: pygame.Rect, shades: Array) -> None:
        self._shades = shades
        self._repaint(changed)

    def _repaint(self, changed: pygame.Rect) -> None:
        self._thread.request(())
        self._thread = PaintingThread(
            self._painter if self._shades is None else Shaded(self._painter, self._shades)
        )
        self._complete = None
        # The viewport goes on showing the old chunks until the new are ready, so that nothing flickers.
        self._store.drop(changed)

    def release(self) -> None:
        """Give back the memory of its chunks now, without waiting for the collector."""
        self._thread.request(())
        self._store.drop(self._extent(1))
        self._viewport = TerrainView(self._store, self._theme.backdrop)

    def draw(
        self, target: pygame.Surface, origin: tuple[int, int], cell: int, budget: float | None = 0.003
    ) -> bool:
        """Cover the target, with grid point (0, 0) at `origin` and `cell` pixels to a square.

        Missing chunks are painted between frames, first those in view and then those near it. This
        waits at most `budget` seconds for them, and shows stand-ins for the rest. With no budget,
        everything in view is painted now. Returns whether all that is shown is final.
        """
        view = self._view(target.size, origin, cell)
        shown = self._chunks(view, cell)
        self._store.capacity = max(CAPACITY, 3 * len(shown))
        missing = [chunk for chunk in shown if self._store.get(chunk) is None]
        for chunk, surface in self._thread.collect():
            self._store.put(chunk, surface)
        missing = [chunk for chunk in missing if chunk not in self._store]
        if budget is None:
            for chunk in missing:
                self._store.put(chunk, self._thread.paint_now(chunk.cutout))
        else:
            # Waiting helps only when frames come so fast that the thread has no time between them.
            deadline = min(perf_counter() + budget, self._drawn + _ENOUGH_REST)
            self._catch_up(missing, view, cell, deadline)

        chunks = {chunk: self._store.get(chunk) for chunk in shown}
        self._viewport.show(view, cell, chunks, FlatMap(self._sunlit, self._land.area()))
        target.blit(self._viewport.surface)
        self._drawn = perf_counter()
        return all(chunk in self._store for chunk in missing)

    def rough_in(self, size: tuple[int, int], origin: tuple[int, int], cell: int) -> None:
        """Paint a view from further off, in a tenth of the time, so that the first stand-ins look right."""
        if cell <= _DISTANT_CELL or self._viewport.surface.width:
            return
        far = min(_ROUGH_CELL, math.ceil(cell / 3))
        view = rescaled(self._view(size, origin, cell), far / cell)
        if country := view.clip(self._extent(far)):
            picture = self._thread.paint_now(Cutout(*country.topleft, *country.size, far))
            self._viewport.begin(picture, country, far)

    def tile(self, chunk: Chunk) -> pygame.Surface:
        """One chunk by itself, painted now and not kept."""
        return self._thread.paint_now(chunk.cutout)

    def overview(self, size: tuple[int, int]) -> pygame.Surface:
        """The whole map in flat colours, at exactly that size. Copy it before changing it."""
        if self._overview is None or self._overview.size != size:
            if self._backdrop and not self._has_legs and 0 not in size:
                self._overview = picture_overview(self._land, self._backdrop, size)
            else:
                flat = flat_map(self._land, self._theme, self._theme.flat(Terrain.WALL))
                self._overview = overview(flat, self._land, self._theme, size)
                if self._backdrop:
                    self._backdrop.lay_over(self._overview, self._land.area())
        return self._overview

    def _set_land(self, land: Land) -> None:
        self._land, theme = land, self._theme
        self._overview = None
        if self._backdrop and not self._has_legs:
            self._painter: Paints = PicturePainter(land, theme, self._backdrop)
            self._sunlit = picture_overview(land, self._backdrop, (land.width, land.height))
        else:
            self._painter = (
                PiecedPainter(land, theme, self._backdrop) if self._backdrop else Painter(land, theme)
            )
            self._sunlit = flat_map(land, theme, mix(theme.low_rock, theme.high_rock, 0.4))

    def _view(self, size: tuple[int, int], origin: tuple[int, int], cell: int) -> pygame.Rect:
        return pygame.Rect(self._land.area(cell).topleft, size).move(-origin[0], -origin[1])

    def _extent(self, cell: int) -> pygame.Rect:
        """The part of the picture that is not plain backdrop."""
        return self._land.area(cell).inflate(2 * APRON * cell, 2 * APRON * cell)

    def _chunks(self, area: pygame.Rect, cell: int) -> tuple[Chunk, ...]:
        return covering(area.clip(self._extent(cell)), cell)

    def _likely(self, view: pygame.Rect, cell: int) -> Iterator[Chunk]:
        """What a pan will need next, then a distant view from which any zoom can be drafted."""
        yield from self._chunks(view.inflate(SIZE, SIZE), cell)
        yield from self._chunks(view.inflate(2 * SIZE, 2 * SIZE), cell)
        extent = self._extent(_DISTANT_CELL)
        if extent.width * extent.height <= _MOST_DISTANT_CHUNKS * SIZE**2:
            yield from covering(extent, _DISTANT_CELL)

    def _catch_up(self, missing: list[Chunk], view: pygame.Rect, cell: int, deadline: float) -> None:
        if not missing and self._complete == (view, cell):
            return
        urgent = sorted(missing, key=lambda chunk: math.dist(chunk.area.center, view.center))
        wanted = dict.fromkeys([*urgent, *self._likely(view, cell)])
        unpainted = [chunk for chunk in wanted if chunk not in self._store]
        self._thread.request(unpainted)
        self._complete = None if unpainted else (view, cell)
        if missing:
            for chunk, surface in self._thread.collect(deadline):
                self._store.put(chunk, surface)
                if all(other in self._store for other in missing):
                    break


def _stale(old: Land, new: Land) -> list[pygame.Rect]:
    """Where two stretches of one road differ. There is nothing for two of the same extent."""
    if old.area() == new.area():
        return []
    shared, whole = old.area().clip(new.area()), old.area().union(new.area())
    columns, rows = range(shared.left, shared.right), range(shared.top, shared.bottom)
    changed = bounds(old.patch(columns, rows) != new.patch(columns, rows)).move(shared.topleft)
    return [area for area in (*outside(shared, whole), changed) if area]


def _backdrop_for(picture: Picture | None, origin: Square) -> tuple["Backdrop | None", str]:
    """A picture that is missing or damaged costs only the picture, and a sentence says so."""
    if picture is None or pictures.absence(picture):
        return None, pictures.absence(picture)
    from game.paint.scenery.backdrop import Backdrop

    try:
        return Backdrop(picture, origin), ""
    except FileError:
        return None, "The map's picture is damaged, so only its terrain is shown."
