"""Writing a GIF a frame at a time. Pillow's `save` would hold every frame in memory."""

from collections.abc import Iterable, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.palette import Colour

_CLEAR = 255
"""The index of a pixel that stays as it was."""
_COLOURS = 160


def palette_for(samples: Iterable[pygame.Surface], exact: Sequence[Colour]) -> Image.Image:
    """One palette for a whole animation, so that nothing flickers."""
    pixels = np.concatenate([np.asarray(_image(each))[::2, ::2].reshape(-1, 3) for each in samples])
    packed, counts = np.unique((pixels >> 2).astype(np.int32) @ (4096, 64, 1), return_counts=True)
    colours = (np.stack([packed >> 12, packed >> 6 & 63, packed & 63], axis=1) * 4 + 2).astype(np.uint8)
    # By area alone the terrain would take every colour, and leave none for the machines.
    weighted = np.repeat(colours, np.sqrt(counts).astype(int), axis=0)
    found = Image.fromarray(weighted[None]).quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    palette = Image.new("P", (1, 1))
    palette.putpalette([*(value for colour in exact for value in colour), *(found.getpalette() or ())])
    return palette


def encode(frames: Iterable[tuple[pygame.Surface, int]], palette: Image.Image) -> bytes:
    """A looping GIF of pictures, each shown for so many milliseconds. A frame holds only what changed."""
    colours = palette.getpalette() or []
    parts: list[bytes] = []
    last: NDArray[np.uint8] | None = None
    for surface, duration in frames:
        now = np.asarray(_image(surface).quantize(palette=palette, dither=Image.Dither.NONE))
        if last is None:
            screen = Image.new("P", surface.size)
            screen.putpalette(colours + [0] * (768 - len(colours)))
            parts += GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0]
        corner, patch = _change(last, now)
        parts += GifImagePlugin.getdata(
            Image.fromarray(patch), corner, duration=duration, transparency=_CLEAR, disposal=1
        )
        last = now
    return b"".join([*parts, b";"])


def _change(
    last: NDArray[np.uint8] | None, now: NDArray[np.uint8]
) -> tuple[tuple[int, int], NDArray[np.uint8]]:
    # After a cut, stray pixels that happen to match would only break up the runs.
    if last is None or (changed := last != now).mean() > 0.5:
        return (0, 0), now
    left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    area = np.s_[top:bottom, left:right]
    return (left, top), np.where(changed[area], now[area], np.uint8(_CLEAR))


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
