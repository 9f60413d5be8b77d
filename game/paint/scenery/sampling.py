"""Noise and interpolation. Every value depends only on its place, so chunks meet without seams.

Arrays are indexed [y, x], and places are measured in squares.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Steps = Iterator[None]
"""Work that pauses often, so that it can give way to a frame."""

NOISE_SIZE = 256


@dataclass(frozen=True)
class Cutout:
    """A rectangle of the whole map's picture, in pixels, at `cell` pixels a square."""

    left: int
    top: int
    width: int
    height: int
    cell: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def xs(self) -> Array:
        return (np.arange(self.left, self.left + self.width) + 0.5) / self.cell

    @property
    def ys(self) -> Array:
        return (np.arange(self.top, self.top + self.height) + 0.5) / self.cell

    def squares(self, margin: int = 0) -> tuple[range, range]:
        """The columns and rows that the cutout touches, and `margin` more on each side."""
        right, bottom = self.left + self.width - 1, self.top + self.height - 1
        return (
            range(self.left // self.cell - margin, right // self.cell + 1 + margin),
            range(self.top // self.cell - margin, bottom // self.cell + 1 + margin),
        )


def chance(x: Array, y: Array, salt: int | Array) -> Array:
    """A fixed number from 0 to 1 for each whole x, y and salt."""
    mixed = (x * 374761393 + y * 668265263 + salt * 2246822519).astype(np.uint32)
    mixed = (mixed ^ (mixed >> 15)) * np.uint32(2246822519)
    mixed = (mixed ^ (mixed >> 13)) * np.uint32(3266489917)
    return np.asarray((mixed ^ (mixed >> 16)) / 2**32)


def stretch(values: Array, xs: Array, ys: Array) -> Array:
    """Interpolate a table at every pairing of rising fractional indices, wrapping at its edges."""
    columns, rows = np.floor(xs).astype(np.intp), np.floor(ys).astype(np.intp)
    band = values.take(np.arange(rows[0], rows[-1] + 2), axis=0, mode="wrap")
    wide = band.take(columns % band.shape[1], axis=1)
    wide += (band.take((columns + 1) % band.shape[1], axis=1) - wide) * (xs - columns).astype(np.float32)
    result: Array = np.diff(wide, axis=0)[rows - rows[0]]
    result *= (ys - rows).astype(np.float32)[:, None]
    result += wide[rows - rows[0]]
    return result


def probe(values: Array, x: Array, y: Array) -> Array:
    """Interpolate a table at scattered fractional indices, holding its edge values beyond it."""
    height, width = values.shape
    x, y = x.clip(0, width - 1.001), y.clip(0, height - 1.001)
    column, row = x.astype(np.intp), y.astype(np.intp)
    across, down, at = x - column, y - row, row * width + column
    upper = values.take(at) * (1 - across) + values.take(at + 1) * across
    lower = values.take(at + width) * (1 - across) + values.take(at + width + 1) * across
    return np.asarray(upper + (lower - upper) * down)


def blur(values: Array, passes: int) -> Array:
    """A box blur 2**passes wide. The result is 2**passes - 1 smaller each way."""
    for step in (1 << n for n in range(passes)):
        values = values[step:] + values[:-step]
        values = values[:, step:] + values[:, :-step]
    return np.asarray(values * np.float32(0.25**passes))


@cache
def _cloud() -> Array:
    """Tiling noise with a deviation of 1, whose features are 4 to 16 samples across."""
    index = np.arange(NOISE_SIZE)
    white = chance(index, index[:, None], 1) - 0.5
    frequency = np.hypot(np.fft.rfftfreq(NOISE_SIZE), np.fft.fftfreq(NOISE_SIZE)[:, None])
    cloud = np.fft.irfft2(np.fft.rfft2(white) / (1 + (frequency * 18) ** 2))
    return np.asarray((cloud - cloud.mean()) / cloud.std(), np.float32)


def noise(xs: Array, ys: Array, detail: float, salt: int = 0) -> Array:
    """Cloudy noise, mostly from -2 to 2, with `detail` samples a square."""
    return stretch(_cloud(), xs * detail + salt * 37, ys * detail + salt * 91)


def rounded(mask: Array, passes: int = 2) -> Array:
    """A field with four samples a square, which crosses a half along a mask's smoothed outline.

    The middle of every square stays on its own side, so that no square is smoothed away.
    """
    fine = mask.repeat(4, axis=0).repeat(4, axis=1)
    field = np.zeros(fine.shape, np.float32)
    edge = 1 << (passes - 1)
    field[edge:-edge, edge:-edge] = blur(blur(fine.astype(np.float32), passes), 1)
    for y in (1, 2):
        for x in (1, 2):
            middle = field[y::4, x::4]
            middle[:] = np.where(mask, np.maximum(middle, 0.6), np.minimum(middle, 0.4))
    return field


def quarters(squares: range) -> Array:
    """The places of a field's four samples in each of those squares."""
    return (np.arange(squares.start * 4, squares.stop * 4) + 0.5) / 4


def spread(field: Array, columns: range, rows: range, xs: Array, ys: Array) -> Array:
    """Interpolate a field that has four samples for each of those squares."""
    return stretch(field, (xs - columns.start) * 4 - 0.5, (ys - rows.start) * 4 - 0.5)
