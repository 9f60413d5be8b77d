"""One-colour glyphs, drawn in black on a 24-unit grid, and the game's logo."""

from functools import lru_cache

import pygame

from game.paint.art import recolouring, svg
from game.palette import Colour

ICONS = svg.names("icons")


@lru_cache(maxsize=1024)
def icon(name: str, colour: Colour, pixels: int) -> pygame.Surface:
    """The glyph of that name in ICONS."""
    if name not in ICONS:
        raise ValueError(f"no icon is called {name!r}")
    return svg.render(recolouring.substitute(svg.read(f"icons/{name}"), {"#000000": colour}), 24, pixels)


@lru_cache(maxsize=8)
def logo(pixels: int) -> pygame.Surface:
    """The window icon."""
    return svg.render(svg.read("logo"), 64, pixels)
