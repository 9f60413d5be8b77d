"""Where the slabs of rock lie: tiers of flat polygons, larger and higher further from the open."""

from dataclasses import dataclass

import numpy as np

from game.paint.scenery.land import Land
from game.paint.scenery.materials import FITTING, code, rock
from game.paint.scenery.sampling import Array, chance
from game.paint.scenery.themes import Theme

BLOCK = 24
"""Slabs are laid out for this many squares each way at a time."""

REACH = 6
"""No slab reaches further than this from its block."""

CORNERS = 12
PLATEAU = 1.15

Slabs = tuple[Array, Array]
"""Outlines, indexed [slab, corner, axis], and a code for each."""


@dataclass(frozen=True)
class Tier:
    spacing: int
    radius: float
    inset: float
    """How far inside the rock the corners must be."""
    depths: tuple[float, float]
    """How far inside the rock the centres may be."""
    heights: tuple[float, float]
    tones: tuple[float, float]


_TIERS = (
    Tier(1, 0.95, -0.08, (-0.12, 1.15), (0.2, 0.36), (0.0, 0.55)),
    Tier(1, 1.2, 0.5, (1.1, 2.0), (0.52, 0.72), (0.1, 0.7)),
    Tier(2, 1.9, 1.4, (2.0, 4.2), (0.85, 1.08), (0.25, 0.85)),
    Tier(4, 3.7, 2.5, (3.3, 99), (PLATEAU + 0.02, PLATEAU + 0.42), (0.4, 1.0)),
)
_LENGTHS = np.linspace(0.3, 1, 8)


def lay(land: Land, theme: Theme, column: int, row: int) -> Slabs:
    """The slabs whose centres are in one block."""
    if theme.masonry == "buildings":
        return _fittings(land, column, row)
    tiers = [_tier(land, theme, number, column, row) for number in range(len(_TIERS))]
    outlines, codes = zip(*tiers, strict=True)
    return np.concatenate(outlines).astype(np.float32), np.concatenate(codes)


def _lattice(column: int, row: int, spacing: int) -> tuple[Array, Array]:
    y, x = np.mgrid[:BLOCK:spacing, :BLOCK:spacing].reshape(2, -1)
    return x + column * BLOCK, y + row * BLOCK


def _tier(land: Land, theme: Theme, number: int, column: int, row: int) -> Slabs:
    tier = _TIERS[number]
    i, j = _lattice(column, row, tier.spacing)
    first = number * 100
    scatter = 0.8 if number else 0.3
    x = i + tier.spacing * (0.5 + (chance(i, j, first) - 0.5) * scatter)
    y = j + tier.spacing * (0.5 + (chance(i, j, first + 1) - 0.5) * scatter)
    depth = land.depth(x, y)
    kept = (depth > tier.depths[0]) & (depth < tier.depths[1])
    if number == 1:
        kept &= chance(i, j, first + 2) < 0.55
    if not kept.any():
        return np.empty((0, CORNERS, 2)), np.empty(0, np.int16)
    luck = chance(i[kept, None], j[kept, None], first + 3 + np.arange(40))
    centres = (x + 1j * y)[kept, None]

    spokes = _squared(luck) if theme.masonry == "blocks" else _jagged(luck)
    spokes *= tier.radius * (0.85 + 0.35 * luck[:, 2:3])
    corners = _fitted(land, centres, spokes, tier.inset)

    # Extra corners chip the long sides.
    sides = np.roll(corners, -1, axis=1) - corners
    chip = 0.04 if theme.masonry == "blocks" else 0.24
    chips = corners + sides * (0.3 + 0.4 * luck[:, 20:26] + 1j * chip * (luck[:, 26:32] - 0.5))
    chips = _fitted(land, centres, chips - centres, tier.inset - 0.05)
    outlines = np.stack([corners, chips], axis=2).reshape(-1, CORNERS)

    heights = np.interp(luck[:, 0], (0, 1), tier.heights)
    tones = np.interp(luck[:, 0] * 0.6 + luck[:, 1] * 0.4, (0, 1), tier.tones)
    # A cliff hangs below its top, so lifting the top keeps the foot on the grid.
    outlines -= 1j * np.minimum(heights, 0.38)[:, None] * 0.5
    codes = code(heights, rock(tones))
    if theme.masonry == "crags":
        facets = outlines.copy()
        facets[:, :5] = centres + spokes[:, :1] * 0.2 - 0.15j
        outlines = np.concatenate([outlines, facets])
        codes = np.concatenate([codes, code(heights, rock(tones + (0.28 if number < 3 else 0.06)))])
    return np.stack([outlines.real, outlines.imag], axis=-1), codes


def _fitted(land: Land, centres: Array, spokes: Array, inset: float) -> Array:
    """The ends of the spokes, each cut short where it first comes too near the open."""
    trials = centres[..., None] + spokes[..., None] * _LENGTHS[1:]
    fits = np.logical_and.accumulate(land.depth(trials.real, trials.imag) >= inset, axis=-1)
    return np.asarray(centres + spokes * _LENGTHS[fits.sum(axis=-1)])


def _jagged(luck: Array) -> Array:
    """Six spokes for each slab, as complex numbers, starting near the east."""
    angles = (np.arange(6) + luck[:, 3:4] - 0.5 + (luck[:, 4:10] - 0.5) * 0.75) * np.pi / 3
    spokes = np.exp(1j * angles) * (0.8 + 0.3 * luck[:, 10:16])
    return np.asarray(spokes.real * 1.1 + 0.92j * spokes.imag)


def _squared(luck: Array) -> Array:
    box = np.array([1 + 1j, 1j, -1 + 1j, -1 - 1j, -1j, 1 - 1j])
    return np.asarray(box.real * (0.6 + 0.3 * luck[:, 3:4]) + 1j * box.imag * (0.55 + 0.2 * luck[:, 4:5]))


def _fittings(land: Land, column: int, row: int) -> Slabs:
    """Vents and tanks on roofs."""
    i, j = _lattice(column, row, 1)
    kept = (land.depth(i + 0.5, j + 0.5) > 1) & (chance(i, j, 50) < 0.06)
    luck = chance(i[kept, None], j[kept, None], 51 + np.arange(3))
    ring = np.exp(2j * np.pi * (np.arange(CORNERS) + 1.5) / CORNERS)
    box = np.repeat([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j], CORNERS // 4)
    box = box.real * (0.18 + 0.2 * luck[:, :1]) + 1j * box.imag * (0.14 + 0.12 * luck[:, 1:2])
    outlines = (i + 0.5 + 1j * (j + 0.4))[kept, None] + np.where(luck[:, 2:] < 0.25, ring * 0.3, box)
    return np.stack([outlines.real, outlines.imag], axis=-1), code(np.full(len(luck), 0.62), FITTING)
