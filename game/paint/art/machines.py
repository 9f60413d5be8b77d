"""Machines seen from above, with their fittings and their scars.

A drawing is 100 units square, centred on the origin, nose up. An empty group such as
`<g data-fitting="spikes" transform="..."/>` says where, and at what depth, that fitting goes;
`<g data-scar="dents" .../>` does the same for damage. An overturned machine has a drawing of its own,
seen from the side with its nose to the east, since from above a belly looks much like a roof.
"""

import math
import re
from collections.abc import Callable, Collection
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.paint.art import recolouring, svg
from game.palette import INK, Colour, mix

MACHINES = svg.names("machines")
LOOKS = ("sound", "damaged", "broken", "overturned", "destroyed")

SPAN = 100
ROOM = 47.5  # How far from the centre the art may reach; the rest is for its shadow.
SCARS = {"damaged": ("dents",), "broken": ("dents",), "destroyed": ("dents", "crater")}


@lru_cache(maxsize=256)
def machine(
    art: str, colour: Colour, pixels: int, heading: int, fittings: tuple[str, ...] = (), look: str = "sound"
) -> pygame.Surface:
    """A machine turned `heading` degrees clockwise from north inside its square footprint.

    Fittings that the art has no place for are left off.
    """
    if art not in MACHINES:
        raise ValueError(f"no machine art is called {art!r}")
    if look not in LOOKS:
        raise ValueError(f"no look is called {look!r}")
    if look == "overturned":
        return lying(_sprite(art, colour, pixels, 0, (), look), heading)
    # Drawing is slow, so only two headings are drawn. The rest are turned from them.
    drawn = 45 if heading % 90 == 45 else 0
    sprite = _sprite(art, colour, pixels, drawn, fittings, look)
    if heading % 45 == 0:
        return with_shadow(pygame.transform.rotate(sprite, drawn - heading))
    hull = _assemble(art, fittings)
    turned = pygame.transform.rotozoom(sprite, -heading, _fit(hull, heading) / _fit(hull, 0))
    square = pygame.Surface(sprite.size, pygame.SRCALPHA)
    square.blit(turned, turned.get_rect(center=square.get_rect().center))
    return with_shadow(square)


@lru_cache(maxsize=64)
def _sprite(
    art: str, colour: Colour, pixels: int, heading: int, fittings: tuple[str, ...], look: str
) -> pygame.Surface:
    return svg.reduced(drawing(art, colour, heading, fittings, look), SPAN, pixels, master=192)


def drawing(art: str, colour: Colour, heading: int, fittings: tuple[str, ...], look: str) -> str:
    """The markup of a machine, `SPAN` units square."""
    if look == "overturned":
        markup = recolouring.substitute(svg.read(f"machines/overturned/{art}"), recolouring.livery(colour))
        return centred(markup, 0.95)
    hull = _assemble(art, fittings)
    markup = recolouring.substitute(hull, recolouring.livery(colour))
    if look in _WASHES:
        markup = recolouring.wash(markup, _WASHES[look])
    markup = _attach(markup, "scar", SCARS.get(look, ()), "machines/scars")
    return centred(markup, _fit(hull, heading), heading)


def _assemble(art: str, fittings: tuple[str, ...]) -> str:
    # An emplacement is a base that always carries the siege weapon of its own name.
    return _attach(svg.read(f"machines/{art}"), "fitting", {*fittings, art}, "fittings")


def _attach(markup: str, kind: str, wanted: Collection[str], folder: str) -> str:
    """Fill the wanted mounts of one kind with their drawings, and drop the others."""

    def fill(mount: re.Match[str]) -> str:
        name, placing = mount.groups()
        return f"<g{placing}>{svg.read(f'{folder}/{name}')}</g>" if name in wanted else ""

    return re.sub(rf'<g data-{kind}="([^"]+)"([^>]*)/>', fill, markup)


def centred(markup: str, scale: float = 1, heading: int = 0) -> str:
    middle = SPAN / 2
    return f'<g transform="translate({middle} {middle}) rotate({heading}) scale({scale:.4f})">{markup}</g>'


def _fit(hull: str, heading: int) -> float:
    """The largest scale, up to life size, at which the turned hull stays inside its square."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    x, y = _silhouette(hull)
    reach = max(np.abs(x * cos - y * sin).max(), np.abs(x * sin + y * cos).max())
    return min(1.0, ROOM / float(reach))


@lru_cache(maxsize=128)
def _silhouette(hull: str) -> NDArray[np.float64]:
    """The x and y of points that the hull covers, measured so that any mix of fittings fits."""
    pixels, scale = 64, 0.8  # Shrunk to catch fittings that overhang the drawing.
    alpha = pygame.surfarray.array_alpha(svg.render(centred(hull, scale), SPAN, pixels))
    points = np.array(np.nonzero(alpha > 24), dtype=np.float64)
    return ((points + 0.5) / pixels - 0.5) * SPAN / scale


def lying(sprite: pygame.Surface, heading: int) -> pygame.Surface:
    """A side view on its shadow, with its nose to whichever of east and west is nearer its heading."""
    shadow = '<ellipse cx="50" cy="83" rx="{}" ry="{}" fill="#000000" fill-opacity="0.2"/>'
    ground = svg.reduced(shadow.format(47, 11) + shadow.format(39, 7), SPAN, sprite.width, master=192)
    ground.blit(pygame.transform.flip(sprite, heading > 180, False))
    return ground


def with_shadow(sprite: pygame.Surface) -> pygame.Surface:
    """The sprite over a soft shadow that falls to the south-east whatever its heading."""
    pixels = sprite.get_width()
    shadow = pygame.Surface(sprite.get_size(), pygame.SRCALPHA, sprite)
    shadow.blit(sprite, (round(pixels * 0.015), round(pixels * 0.03)))
    # Shrinking and stretching back is a far cheaper blur than a real one.
    small = pygame.transform.smoothscale(shadow, (min(pixels, 36),) * 2)
    small.fill((0, 0, 0, 120), special_flags=pygame.BLEND_RGBA_MULT)
    shadow = pygame.transform.smoothscale(small, sprite.get_size())
    shadow.blit(sprite)
    return shadow


def _brightness(colour: Colour) -> int:
    red, green, blue = colour
    return round(0.3 * red + 0.59 * green + 0.11 * blue)


def _dead(colour: Colour) -> Colour:
    grey = _brightness(colour)
    return mix(mix(colour, (grey, grey, grey), 0.55), INK, 0.42)


def _burnt(colour: Colour) -> Colour:
    return mix((0x0C, 0x0A, 0x0C), (0x78, 0x5C, 0x4E), _brightness(colour) / 255)


_WASHES: dict[str, Callable[[Colour], Colour]] = {"broken": _dead, "destroyed": _burnt}
