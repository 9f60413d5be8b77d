"""A rough map of what a unit can see, for choosing where to stop. Shots themselves ask the core."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.bot.caches import FIELDS, by_count
from game.bot.tables.ground import Chart, Flags, Indices, slices
from game.rules.space.grid import Box
from game.rules.space.terrain import Terrain

RADIUS = 48
"""In squares. Anything farther counts as unseen."""

_SIDE = 2 * RADIUS + 1
_STEPS = np.abs(np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1]).max(axis=0).astype(np.uint8)
"""From the eye to each square of a window round it."""


@FIELDS.keeps
def view(chart: Chart, box: Box, span: int) -> Flags:
    """By spot, whether a footprint of that span there is in sight of a box."""
    opaque, (rays, nearest) = _opaque(chart), _rays()
    height, width = chart.board.height, chart.board.width
    seen = np.zeros(opaque.shape, bool)
    for x, y in {(box.x + dx, box.y + dy) for dx in (0, box.width - 1) for dy in (0, box.height - 1)}:
        window = np.s_[y : y + _SIDE, x : x + _SIDE]
        met = opaque[window].ravel().take(rays)
        met[:, 0] = False
        # A ray is stopped at its first opaque square, or else at its end.
        met[:, -1] = True
        seen[window] |= met.argmax(axis=1).astype(np.uint8).take(nearest) > _STEPS
    seen = seen[RADIUS : RADIUS + height, RADIUS : RADIUS + width]
    near = seen[slices(box.grown(RADIUS).approaches(span))]
    near[:] = widened(near, 0, span - 1)
    return seen.ravel()


def warm(chart: Chart) -> None:
    """Work out ahead of time what `view` needs."""
    _opaque(chart)
    _rays()


def widened(grid: NDArray[Any], before: int, after: int) -> NDArray[Any]:
    """For each square of the last two axes, the greatest value from `before` squares back to `after` on."""
    for _ in range(2):
        source, grid = grid, grid.copy(order="K")
        for shift in range(1, after + 1):
            np.maximum(grid[..., :-shift], source[..., shift:], out=grid[..., :-shift])
        for shift in range(1, before + 1):
            np.maximum(grid[..., shift:], source[..., :-shift], out=grid[..., shift:])
        grid = grid.swapaxes(-1, -2)
    return grid


@by_count(16)
def _opaque(chart: Chart) -> Flags:
    """Walls, with a margin of `RADIUS` all round. A thin wall takes the squares that it runs through."""
    opaque = np.pad(chart.board.letters == ord(Terrain.WALL), RADIUS)
    for x0, y0, x1, y1 in chart.board.thin_walls:
        count = int(2 * (abs(x1 - x0) + abs(y1 - y0))) + 2
        xs, ys = (np.linspace(*ends, count).astype(int) + RADIUS for ends in ((x0, x1), (y0, y1)))
        opaque[ys.clip(0, opaque.shape[0] - 1), xs.clip(0, opaque.shape[1] - 1)] = True
    return opaque


@lru_cache(maxsize=1)
def _rays() -> tuple[Indices, Indices]:
    """In a window round the eye: the squares along each ray, and for each square the ray nearest to it."""
    count = 4 * RADIUS
    angles = np.arange(count) * 2 * np.pi / count
    way = np.stack([np.cos(angles), np.sin(angles)])
    x, y = np.rint((way / np.abs(way).max(axis=0))[..., None] * np.arange(RADIUS + 1)).astype(int) + RADIUS
    down, across = np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1]
    nearest = np.rint(np.arctan2(down, across) / (2 * np.pi) * count).astype(int) % count
    return y * _SIDE + x, nearest
