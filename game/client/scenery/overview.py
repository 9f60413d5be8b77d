"""Flat-coloured pictures of a whole map."""

import numpy as np
import pygame

from game.client.scenery.land import Land
from game.client.scenery.pixels import pack, picture
from game.client.scenery.themes import Theme
from game.client.ui.shapes import opaque
from game.palette import Colour
from game.rules.terrain import Terrain


def flat_map(land: Land, theme: Theme, rock: Colour) -> pygame.Surface:
    """The map at one pixel a square, with its wall squares in the colour `rock`."""
    colours = np.zeros((256, 3))
    for terrain in Terrain:
        colours[ord(terrain)] = theme.flat(terrain)
    colours[ord(Terrain.WALL)] = rock
    flat = opaque((land.width, land.height))
    flat.blit(picture(pack(colours).take(land.letters)))
    return flat


def overview(flat: pygame.Surface, land: Land, theme: Theme, size: tuple[int, int]) -> pygame.Surface:
    """The flat map and its thin walls at any size."""
    if 0 in size:
        return opaque(size)
    # Enlarging past the size and then shrinking leaves edges smooth but not blurred.
    larger = flat.width * (size[0] // flat.width + 1), flat.height * (size[1] // flat.height + 1)
    result = pygame.transform.smoothscale(pygame.transform.scale(flat, larger), size)
    scale = size[0] / land.width, size[1] / land.height
    for x0, y0, x1, y1 in (land.walls * scale).reshape(-1, 4).tolist():
        pygame.draw.line(result, theme.outline, (x0, y0), (x1, y1))
    return result
