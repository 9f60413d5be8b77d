"""Shows a map's terrain, painting what is missing a little in each frame."""

import math
from collections.abc import Iterator, Sequence
from time import perf_counter

import pygame

from game.client.scenery.chunks import SIZE, Chunk, Store, covering
from game.client.scenery.drafts import draft
from game.client.scenery.fields import Steps
from game.client.scenery.land import APRON, Land, Walls
from game.client.scenery.overview import flat_map, overview
from game.client.scenery.painter import Painter
from game.client.scenery.pixels import opaque
from game.client.scenery.themes import BY_NAME, THEMES

CAPACITY = 640
"""How many chunks are kept: 168 MB."""

_DISTANT_CELL = 8
_MOST_DISTANT_CHUNKS = 48


class Scenery:
    """The terrain of one map. `rows` are Terrain letters; `walls` are lines through grid points."""

    def __init__(self, rows: Sequence[str], walls: Walls, theme: str = "canyon") -> None:
        if theme not in BY_NAME:
            raise ValueError(f"no theme is called {theme!r}; choose from {', '.join(THEMES)}")
        self._theme = BY_NAME[theme]
        self._land = Land(rows, walls)
        self._painter = Painter(self._land, self._theme)
        self._flat = flat_map(self._land, self._theme)
        self._store = Store(CAPACITY)
        self._drafts: dict[Chunk, pygame.Surface] = {}
        self._jobs: dict[Chunk, Steps] = {}

    def draw(
        self, target: pygame.Surface, origin: tuple[int, int], cell: int, budget: float | None = 0.003
    ) -> bool:
        """Cover the target, with grid point (0, 0) at `origin` and `cell` pixels to a square.

        About `budget` seconds go on missing chunks, first those in view and then those near it;
        stand-ins show for the rest. With no budget, everything in view is painted now.
        Returns whether all that is shown is final.
        """
        deadline = math.inf if budget is None else perf_counter() + budget
        view = target.get_rect().move(-origin[0], -origin[1])
        shown = self._chunks(view, cell)
        self._store.capacity = max(CAPACITY, 3 * len(shown))
        missing = [chunk for chunk in shown if self._store.get(chunk) is None]
        self._drafts = {} if budget is None else {chunk: self._draft(chunk) for chunk in missing}

        missing.sort(key=lambda chunk: math.dist(chunk.area.center, view.center))
        if missing or budget is None:
            self._work(missing, deadline)
        else:
            self._work([chunk for chunk in self._likely(view, cell) if chunk not in self._store], deadline)

        if not self._extent(cell).contains(view):
            self._fill_backdrop(target, self._extent(cell).move(origin))
        target.fblits([(self._store.get(c) or self._drafts[c], c.area.move(origin)) for c in shown])
        return all(chunk in self._store for chunk in missing)

    def overview(self, size: tuple[int, int]) -> pygame.Surface:
        """The whole map in flat colours, at exactly that size."""
        return overview(self._flat, self._land, self._theme, size)

    def _extent(self, cell: int) -> pygame.Rect:
        """The part of the picture that is not plain backdrop."""
        area = pygame.Rect(0, 0, self._land.width * cell, self._land.height * cell)
        return area.inflate(2 * APRON * cell, 2 * APRON * cell)

    def _chunks(self, area: pygame.Rect, cell: int) -> list[Chunk]:
        return covering(area.clip(self._extent(cell)), cell)

    def _likely(self, view: pygame.Rect, cell: int) -> Iterator[Chunk]:
        """What a pan will need next, then a distant view from which any zoom can be drafted."""
        yield from self._chunks(view.inflate(SIZE, SIZE), cell)
        yield from self._chunks(view.inflate(2 * SIZE, 2 * SIZE), cell)
        extent = self._extent(_DISTANT_CELL)
        if extent.width * extent.height <= _MOST_DISTANT_CHUNKS * SIZE**2:
            yield from covering(extent, _DISTANT_CELL)

    def _draft(self, chunk: Chunk) -> pygame.Surface:
        return self._drafts.get(chunk) or draft(chunk, self._store, self._flat, self._theme.backdrop)

    def _work(self, wanted: list[Chunk], deadline: float) -> None:
        """Paint chunks until the deadline, finishing first the one that is under way."""
        self._jobs = {chunk: job for chunk, job in self._jobs.items() if chunk in wanted}
        for chunk in dict.fromkeys([*self._jobs, *wanted]):
            for _ in self._jobs.setdefault(chunk, self._paint(chunk)):
                if perf_counter() >= deadline:
                    return
            del self._jobs[chunk]

    def _paint(self, chunk: Chunk) -> Steps:
        surface = opaque((SIZE, SIZE))
        yield from self._painter.paint(surface, chunk.window)
        self._store.put(chunk, surface)

    def _fill_backdrop(self, target: pygame.Surface, covered: pygame.Rect) -> None:
        whole = target.get_rect()
        hole = covered.clip(whole) or pygame.Rect(0, 0, 0, 0)
        for side in (
            (0, 0, whole.width, hole.top),
            (0, hole.bottom, whole.width, whole.height - hole.bottom),
            (0, hole.top, hole.left, hole.height),
            (hole.right, hole.top, whole.width - hole.right, hole.height),
        ):
            target.fill(self._theme.backdrop, side)
