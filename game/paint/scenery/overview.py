"""Flat-coloured pictures of a whole map."""

import pygame

from game.paint.scenery.land import Land
from game.paint.scenery.themes import Theme
from game.paint.shapes import opaque
from game.palette import Colour
from game.rules.space.terrain import Terrain


def flat_map(land: Land, theme: Theme, rock: Colour) -> pygame.Surface:
    """The map at one pixel a square, with its wall squares in the colour `rock`."""
    letters = pygame.image.frombytes(land.letters.tobytes(), (land.width, land.height), "P")
    for terrain in Terrain:
        letters.set_palette_at(ord(terrain), rock if terrain is Terrain.WALL else theme.flat(terrain))
    flat = opaque(letters.size)
    flat.blit(letters)
    return flat


def overview(flat: pygame.Surface, land: Land, theme: Theme, size: tuple[int, int]) -> pygame.Surface:
    """The flat map and its thin walls at any size."""
    if 0 in size:
        return opaque(size)
    # Enlarging past the size and then shrinking leaves edges smooth but not blurred.
    larger = flat.width * (size[0] // flat.width + 1), flat.height * (size[1] // flat.height + 1)
    result = pygame.transform.smoothscale(pygame.transform.scale(flat, larger), size)
    scale = size[0] / land.width, size[1] / land.height
    for x0, y0, x1, y1 in ((land.walls - land.origin) * scale).reshape(-1, 4).tolist():
        pygame.draw.line(result, theme.outline, (x0, y0), (x1, y1))
    return result
