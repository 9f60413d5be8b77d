"""From arrays to surfaces, in one pixel format that blits fast and needs no display."""

import numpy as np
import pygame

from game.paint.scenery.sampling import Array
from game.palette import Colour

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


def pack(colours: Array, alpha: int = 255) -> Array:
    """Pixels from an array whose last axis is red, green and blue."""
    red, green, blue = np.moveaxis(colours.clip(0, 255).astype(np.uint32), -1, 0)
    return np.asarray(red << 16 | green << 8 | blue | np.uint32(alpha << 24))


def gradient(*stops: tuple[float, Colour]) -> Array:
    """256 pixels that pass through colours placed from 0 to 1."""
    places, colours = zip(*stops, strict=True)
    steps = np.linspace(0, 1, 256)
    channels = [np.interp(steps, places, channel) for channel in zip(*colours, strict=True)]
    return pack(np.stack(channels, axis=-1))


def levels(values: Array, gain: float = 255, offset: float = 0) -> Array:
    """Bytes from `values * gain + offset`."""
    scaled = values * np.float32(gain)
    scaled += np.float32(offset)
    return np.asarray(scaled.clip(0, 255, out=scaled), np.uint8)


def picture(pixels: Array, alpha: Array | None = None) -> pygame.Surface:
    """A surface that shares the pixels' memory, with their alpha replaced if one is given."""
    if alpha is not None:
        pixels.view(np.uint8)[:, 3::4] = alpha
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")
