"""Turns heights into a picture: cliffs that hang to the south, outlines, rim light and shadow."""

import numpy as np
import pygame

from game.paint.scenery.heights import Heights
from game.paint.scenery.materials import (
    GROUND_LEVEL,
    MATERIAL_BITS,
    MATERIAL_MASK,
    OUTLINE,
    RIM,
    UNITS,
    colour_table,
)
from game.paint.scenery.pixels import WHITE, gradient, levels, picture
from game.paint.scenery.sampling import Array, Cutout, Steps, blur
from game.paint.scenery.themes import Theme
from game.palette import mix

_OVERSAMPLE = 2
_TALLEST_CLIFF = 1.05
_LONGEST_SHADOW = 1.05
_SHADOW_SLOPE = 0.42
_CONTACT = 0.5
_KNEE = GROUND_LEVEL + UNITS * 19 // 100


def paint_relief(surface: pygame.Surface, heights: Heights, theme: Theme, cutout: Cutout) -> Steps:
    # Things above and to the left of the cutout hang into it and shade it.
    cell = cutout.cell
    after = (1 << _passes(_CONTACT * cell)) // 2 + 3
    before = after + round(_TALLEST_CLIFF * cell)
    fine = Cutout(
        (cutout.left - before) * _OVERSAMPLE,
        (cutout.top - before) * _OVERSAMPLE,
        (cutout.width + before + after) * _OVERSAMPLE,
        (cutout.height + before + after) * _OVERSAMPLE,
        cell * _OVERSAMPLE,
    )
    codes = yield from heights.survey(fine)
    if codes is None:
        return
    shown = _sweep(codes, round(_TALLEST_CLIFF * fine.cell), UNITS / fine.cell, 0, MATERIAL_BITS)
    yield
    area = pygame.Rect(before, before, *cutout.size)
    parts = _parts(codes, shown, pygame.Rect([side * _OVERSAMPLE for side in area]), fine.cell)
    yield
    layer = pygame.transform.smoothscale(picture(colour_table(theme).take(parts)), cutout.size)
    surface.blit(layer, special_flags=pygame.BLEND_PREMULTIPLIED)
    yield
    shade = _shade(codes, shown, area, cell)
    surface.blit(picture(_shadow_ramp(theme).take(shade)), special_flags=pygame.BLEND_RGB_MULT)


def _passes(width: float) -> int:
    return max(1, round(float(np.log2(width))))


def _view(values: Array, area: pygame.Rect, dx: int = 0, dy: int = 0) -> Array:
    return values[area.top + dy : area.bottom + dy, area.left + dx : area.right + dx]


def _sweep(values: Array, reach: int, fall: float, drift: int, shift: int = 0) -> Array:
    """Smear each value down the array, losing `fall` and moving `drift` to the right with each row.

    The stride doubles with each pass, so a long reach costs little more than a short one.
    """
    swept = values.copy()
    flat, covered = swept.ravel(), 0
    while covered < reach:
        rows = min(covered + 1, reach - covered)
        offset, loss = rows * (values.shape[1] + drift), np.int16(max(1, round(rows * fall)) << shift)
        np.maximum(flat[offset:], flat[:-offset] - loss, out=flat[offset:])
        covered += rows
    return swept


def _parts(codes: Array, shown: Array, area: pygame.Rect, cell: int) -> Array:
    """The index into the colour table of each pixel in the area."""
    line = min(max(1, round(cell / 36)), 5)
    tops, seen = codes >> MATERIAL_BITS, shown >> MATERIAL_BITS
    cliffs = seen > tops
    top, height, cliff = _view(tops, area), _view(seen, area), _view(cliffs, area)

    beside = np.maximum(_view(seen, area, -line), _view(seen, area, line))
    higher = np.maximum(beside, _view(seen, area, 0, line))
    steep = cliff * np.int16(4 * line * UNITS // cell)
    outline = (higher > height + steep) | ((_view(seen, area, 0, -line) > height) & ~cliff)
    upright = np.minimum(_view(tops, area, 0, -line), _view(tops, area, 0, line))
    lower = np.minimum(_view(tops, area, -line), upright)
    rim = (lower < top) & ~outline
    # Comparing across several pixels keeps a slanting edge's steps from striping its cliff.
    sunless = _view(seen, area, -3) > _view(seen, area, 3) + np.int16(3 * UNITS // (2 * cell) + 1)

    cliff = cliff & ~outline
    part = (height & np.int16(-2) | sunless) * cliff
    part += (rim & ~cliff) * np.int16(RIM) + outline * np.int16(OUTLINE)
    return np.asarray(part << MATERIAL_BITS | _view(shown, area) & MATERIAL_MASK)


def _shade(codes: Array, shown: Array, area: pygame.Rect, cell: int) -> Array:
    """How dark each pixel of the area is, from cast shadow and from higher things close by."""
    tops = codes[::_OVERSAMPLE, ::_OVERSAMPLE] >> MATERIAL_BITS
    seen = shown[::_OVERSAMPLE, ::_OVERSAMPLE] >> MATERIAL_BITS
    # Rock counts as taller than it is drawn, so that it shades the ground as a canyon wall would.
    boost = (tops > _KNEE) * np.int16(UNITS // 9)
    cast = _sweep(tops + boost, round(_LONGEST_SHADOW * cell), UNITS * _SHADOW_SLOPE / cell, 1)
    cast = (cast - boost - seen).astype(np.float32).clip(0, 10)
    # Cliffs have their own shading, and would lose their strata in full shadow.
    cast *= np.float32(1) - (seen > tops) * np.float32(0.75)

    def blurred(values: Array, width: float) -> Array:
        passes = _passes(width)
        half, extra = 1 << (passes - 1), (1 << passes) - 1
        wider = pygame.Rect(area.left - half, area.top - half, area.width + extra, area.height + extra)
        return blur(_view(values, wider), passes)

    level = tops.astype(np.float32)
    contact = (blurred(level, _CONTACT * cell) - _view(level, area)).clip(0, 30)
    return levels(blurred(cast, cell / 9) + contact * 0.16, 17)


def _shadow_ramp(theme: Theme) -> Array:
    return gradient((0, WHITE), (0.72, theme.shadow), (1, mix(theme.shadow, theme.outline, 0.3)))
