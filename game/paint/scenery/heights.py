"""The height and material of everything that stands above the ground or sinks below it."""

from collections.abc import Generator

import numpy as np
import pygame

from game.paint.scenery import slabs
from game.paint.scenery.land import Land, holds
from game.paint.scenery.materials import (
    ABYSS,
    FENCE,
    FITTING,
    LEDGE,
    MATERIAL_MASK,
    OPEN,
    PARAPET,
    TALUS,
    WINDOW,
    code,
    rock,
)
from game.paint.scenery.sampling import Array, Cutout, Steps, chance, noise, quarters, rounded, spread
from game.paint.scenery.themes import Theme
from game.rules.space.terrain import Terrain

_FENCE_HEIGHT = 0.17
_FENCE_RADIUS = 0.075
_EIGHTHS = 8


class Heights:
    def __init__(self, land: Land, theme: Theme) -> None:
        self._land, self._theme = land, theme
        self._blocks: dict[tuple[int, int], tuple[Array, Array, Array]] = {}
        self._wall_boxes = _boxes(land.walls)

    def survey(self, cutout: Cutout) -> Generator[None, None, Array | None]:
        """A code for each pixel of the cutout, or None if it is all level ground."""
        columns, rows = cutout.squares(2)
        letters = self._land.patch(columns, rows)
        solid, sunk = holds(letters, Terrain.WALL), holds(letters, Terrain.CHASM)
        fences = self._land.walls[_touching(self._wall_boxes, cutout)]
        if not (solid.any() or sunk.any() or len(fences)):
            return None

        # Polygons go straight onto a 16-bit surface, whose "colours" are codes.
        canvas = pygame.Surface(cutout.size, 0, 16)
        codes: Array = pygame.surfarray.pixels2d(canvas).T.view(np.int16)
        codes[:] = code(0, OPEN)
        if sunk.any():
            _sink(codes, sunk, cutout)
            yield
        if len(fences):
            outlines = _fence_outlines(fences, max(_FENCE_RADIUS, 1 / cutout.cell))
            yield from _draw(canvas, cutout, outlines, code(np.full(len(fences), _FENCE_HEIGHT), FENCE))
        if solid.any():
            built = self._theme.masonry == "buildings"
            footing = self._buildings if built else self._bedrock
            footing(codes, cutout)
            yield
            yield from self._draw_slabs(canvas, cutout)
            if built:
                self._cave_in(codes, cutout)
        return np.ascontiguousarray(codes)

    def _draw_slabs(self, canvas: pygame.Surface, cutout: Cutout) -> Steps:
        columns, rows = cutout.squares(slabs.REACH)
        found = []
        for row in range(rows[0] // slabs.BLOCK, rows[-1] // slabs.BLOCK + 1):
            for column in range(columns[0] // slabs.BLOCK, columns[-1] // slabs.BLOCK + 1):
                if (column, row) not in self._blocks:
                    outlines, codes = slabs.lay(self._land, self._theme, column, row)
                    self._blocks[column, row] = outlines, codes, _boxes(outlines)
                    yield
                outlines, codes, boxes = self._blocks[column, row]
                seen = _touching(boxes, cutout)
                found.append((outlines[seen], codes[seen]))
        outlines, codes = (np.concatenate(part) for part in zip(*found, strict=True))
        order = codes.argsort()
        yield from _draw(canvas, cutout, outlines[order], codes[order])

    def _bedrock(self, codes: Array, cutout: Cutout) -> None:
        """Fill the rock in steps under the slabs, so that no gap between them shows ground."""
        columns, rows = cutout.squares(1)
        depth = self._land.depth_across(quarters(columns), quarters(rows))
        steps = (
            (0.04, code(0.06, TALUS)),
            (1.3, code(0.42, TALUS)),
            (2.5, code(0.8, rock(np.array(0.1)))),
            (4.2, code(slabs.PLATEAU, rock(np.array(0.35)))),
        )
        if depth.min() > steps[-1][0]:
            codes[:] = steps[-1][1]
            return
        # Little of this shows, so every other pixel is enough.
        depth = spread(depth, columns, rows, cutout.xs[::2], cutout.ys[::2])
        bed: Array = np.zeros(depth.shape, np.int16)
        for inset, step in steps:
            np.copyto(bed, step, where=depth > inset)
        bed = np.stack([bed, bed], axis=-1).reshape(len(bed), -1)
        for alternate in (codes[::2], codes[1::2]):
            np.maximum(alternate, bed, out=alternate)

    def _buildings(self, codes: Array, cutout: Cutout) -> None:
        """Divide wall squares into flat roofs with parapets, on a lattice of eighths of a square."""
        columns, rows = cutout.squares(1)
        i, j = np.array(columns), np.array(rows)[:, None]
        street = j // 6
        lot = (i + (chance(street, street, 60) * 7).astype(int)) // 7
        roofs = code(0.4 + chance(lot, street, 61) * 0.1, rock(chance(lot, street, 62)))
        roofs *= holds(self._land.patch(columns, rows), Terrain.WALL)
        roofs = roofs.repeat(_EIGHTHS, axis=0).repeat(_EIGHTHS, axis=1)
        # The front wall hangs below the roof, and must stay within the building's squares.
        roofs[:-3] *= roofs[3:] > 0

        inner = roofs[1:-1, 1:-1]
        edge = (inner != roofs[:-2, :-2]) | (inner != roofs[2:, 2:])
        edge |= (inner != roofs[:-2, 2:]) | (inner != roofs[2:, :-2])
        glazed = np.arange(1, roofs.shape[1] - 1) % 4 % 3 > 0
        parapets = (inner | MATERIAL_MASK) + 1 + code(0.05, np.where(glazed, WINDOW, PARAPET)) - code(0, OPEN)
        np.copyto(inner, parapets, where=edge & (inner > 0))

        x = np.floor(cutout.xs * _EIGHTHS).astype(np.intp) - columns.start * _EIGHTHS
        y = np.floor(cutout.ys * _EIGHTHS).astype(np.intp) - rows.start * _EIGHTHS
        np.maximum(codes, roofs.take(x, axis=1)[y], out=codes)

    def _cave_in(self, codes: Array, cutout: Cutout) -> None:
        """Break holes in roofs, well clear of the street."""
        columns, rows = cutout.squares(1)
        xs, ys = quarters(columns), quarters(rows)
        decay = noise(xs, ys, 2, salt=10) + np.minimum(self._land.depth_across(xs, ys) - 1.4, 0) * 4
        if decay.max() > 1.15:
            decay = spread(decay, columns, rows, cutout.xs, cutout.ys)
            np.copyto(codes, code(0.34, FITTING), where=decay > 1.15)
            np.copyto(codes, code(0.08, TALUS), where=decay > 1.33)


def _sink(codes: Array, sunk: Array, cutout: Cutout) -> None:
    # Coarse noise, interpolated, has the straight runs and corners of broken rock.
    columns, rows = cutout.squares(2)
    field = rounded(sunk) + noise(quarters(columns), quarters(rows), 12, salt=8).clip(-1.6, 1.6) * 0.06
    inside = spread(field, columns, rows, cutout.xs, cutout.ys)
    np.copyto(codes, code(-0.3, TALUS), where=inside > 0.47)
    np.copyto(codes, code(-0.7, LEDGE), where=inside > 0.64)
    np.copyto(codes, code(-1.05, ABYSS), where=inside > 0.82)


def _fence_outlines(pieces: Array, radius: float) -> Array:
    ends = pieces[..., 0] + 1j * (pieces[..., 1] - _FENCE_HEIGHT / 2)
    along = np.diff(ends) / np.abs(np.diff(ends)) * radius
    corners = ends[:, [0, 0, 0, 1, 1, 1]] + along * np.array([1j - 0.5, -1, -1j - 0.5, 0.5 - 1j, 1, 0.5 + 1j])
    return np.stack([corners.real, corners.imag], axis=-1)


def _boxes(outlines: Array) -> Array:
    """Rows of left, top, right and bottom, with room for a fence's thickness."""
    x, y = np.ascontiguousarray(outlines.T)
    return np.array([x.min(axis=0) - 0.3, y.min(axis=0) - 0.3, x.max(axis=0) + 0.3, y.max(axis=0) + 0.3])


def _touching(boxes: Array, cutout: Cutout) -> Array:
    left, top, right, bottom = boxes
    across = (right > cutout.left / cutout.cell) & (left < (cutout.left + cutout.width) / cutout.cell)
    down = (bottom > cutout.top / cutout.cell) & (top < (cutout.top + cutout.height) / cutout.cell)
    return np.flatnonzero(across & down)


def _draw(canvas: pygame.Surface, cutout: Cutout, outlines: Array, codes: Array) -> Steps:
    points = np.floor(outlines * cutout.cell).astype(int) - (cutout.left, cutout.top)
    for start in range(0, len(codes), 32):
        batch = slice(start, start + 32)
        for outline, value in zip(points[batch].tolist(), codes[batch].tolist(), strict=True):
            pygame.draw.polygon(canvas, value, outline)
        yield
