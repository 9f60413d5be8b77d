"""A user's own picture under a map, at any zoom."""

from io import BytesIO
from math import ceil, sqrt

import numpy as np
import pygame
from PIL import Image

from game.files.images import pictures
from game.paint.scenery import decoded
from game.paint.scenery.sampling import Cutout
from game.paint.shapes import opaque
from game.palette import INK
from game.rules.space.board import Picture

_MOST_KEPT = 40_000_000
"""A picture of more pixels is shrunk as it is read."""
_STRIP = 256
_LEAST_SIDE = 32

# A picture in one block goes back to the system when it is freed. In Pillow's usual small ones it does not.
Image.core.set_block_size(1 << 28)  # type: ignore[attr-defined]


class Backdrop:
    """Raises a `FileError` if a held picture turns out to be damaged."""

    def __init__(self, picture: Picture, origin: tuple[int, int] = (0, 0)) -> None:
        self._levels = decoded.shared(picture.key, _pyramid)
        x, y, width, height = picture.area
        self._area = x + origin[0], y + origin[1], width, height

    def place(self, cell: int) -> pygame.Rect:
        """The pixels that it fills."""
        x, y, width, height = (side * cell for side in self._area)
        return pygame.Rect(round(x), round(y), round(x + width) - round(x), round(y + height) - round(y))

    def paint(self, surface: pygame.Surface, cutout: Cutout) -> None:
        """Paint its share of a cutout, on a surface made by `opaque`."""
        x, y, width, height = (side * cutout.cell for side in self._area)
        self.project(surface, pygame.FRect(x - cutout.left, y - cutout.top, width, height))

    def lay_over(self, surface: pygame.Surface, squares: pygame.Rect) -> None:
        """Paint it in its place on a surface that shows those squares."""
        x, y, width, height = self._area
        across, down = surface.width / squares.width, surface.height / squares.height
        corner = (x - squares.x) * across, (y - squares.y) * down
        self.project(surface, pygame.FRect(corner, (width * across, height * down)))

    def project(self, surface: pygame.Surface, place: pygame.FRect, rough: bool = False) -> None:
        """Paint the picture as if all of it filled `place`. `rough` is several times quicker."""
        left, top = max(0, round(place.left)), max(0, round(place.top))
        right, bottom = min(surface.width, round(place.right)), min(surface.height, round(place.bottom))
        if left >= right or top >= bottom:
            return
        level = next((each for each in self._levels[::-1] if each.width >= place.width), self._levels[0])
        across, down = level.width / place.width, level.height / place.height
        box = (
            max(0, (left - place.x) * across),
            max(0, (top - place.y) * down),
            min(level.width, (right - place.x) * across),
            min(level.height, (bottom - place.y) * down),
        )
        # Pillow scales from between pixels, so chunks meet without seams, and it lets other threads run.
        sampling = Image.Resampling.NEAREST if rough else Image.Resampling.BILINEAR
        piece = level.resize((right - left, bottom - top), sampling, box)
        pixels = np.frombuffer(piece.tobytes(), np.uint32).reshape(piece.height, piece.width)
        pygame.surfarray.pixels2d(surface)[left:right, top:bottom] = pixels.T & 0xFFFFFF


def _pyramid(key: str) -> decoded.Levels:
    """The picture at every halving. Whatever the mode says, bytes are in a surface's order."""
    try:
        # SDL decodes WebP three times as fast as Pillow does.
        source = pygame.image.load(BytesIO(pictures.held(key) or b""), key)
    except (pygame.error, MemoryError) as error:
        raise pictures.damaged() from error
    width, height = source.size
    shrink = ceil(sqrt(width * height / _MOST_KEPT))
    levels = [Image.new("RGBX", (ceil(width / shrink), ceil(height / shrink)))]
    strip = opaque((width, min(height, _STRIP * shrink)))
    for y in range(0, height, strip.height):
        strip.fill(INK)
        strip.blit(source, (0, -y))
        rows = Image.frombuffer("RGBX", strip.size, strip.get_buffer().raw, "raw", "RGBX", 0, 1)
        levels[0].paste(rows.reduce(shrink) if shrink > 1 else rows, (0, y // shrink))
    while max(levels[-1].size) > _LEAST_SIDE:
        levels.append(levels[-1].reduce(2))
    return decoded.Levels(levels)
