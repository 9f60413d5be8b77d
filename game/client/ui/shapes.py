"""Smooth-edged shapes, drawn once from SVG and kept. Sizes here are in pixels."""

from functools import lru_cache

import pygame

from game.client.art.svg import rasterise
from game.palette import Colour

Size = tuple[int, int]


def css(colour: Colour | None) -> str:
    return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)


@lru_cache(maxsize=512)
def drawing(size: Size, body: str) -> pygame.Surface:
    return rasterise(body, (max(1, size[0]), max(1, size[1])))


@lru_cache(maxsize=384)
def box(
    size: Size,
    fill: Colour | None,
    edge: Colour | None,
    line: float,
    radius: float,
    opacity: float,
    cut: bool,
) -> pygame.Surface:
    """A rounded box, or with `cut` one whose top left and bottom right corners are cut off."""
    corner = round(radius + line) + 2
    width, height = (min(side, 2 * corner + 1) for side in size)
    near = line / 2 if edge else 0
    right, bottom = width - near, height - near
    if cut:
        top = f"M{near + radius} {near}H{right}V{bottom - radius}"
        shape = f'path d="{top}L{right - radius} {bottom}H{near}V{near + radius}Z" stroke-linejoin="round"'
    else:
        shape = f'rect x="{near}" y="{near}" width="{right - near}" height="{bottom - near}" rx="{radius}"'
    paint = f'fill="{css(fill)}" fill-opacity="{opacity}" stroke="{css(edge)}" stroke-width="{line}"'
    body = f"<{shape} {paint}/>"
    return _stretched(drawing((width, height), body), size, corner)


@lru_cache(maxsize=128)
def hatching(size: Size, colour: Colour, gap: int, crossed: bool) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    width, height = size
    for x in range(-height, width, gap):
        pygame.draw.line(surface, colour, (x, height), (x + height, 0), max(1, gap // 4))
        if crossed:
            pygame.draw.line(surface, colour, (x, 0), (x + height, height), max(1, gap // 4))
    return surface


@lru_cache(maxsize=256)
def faded(surface: pygame.Surface, alpha: int) -> pygame.Surface:
    copy = surface.copy()
    copy.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def _stretched(small: pygame.Surface, size: Size, corner: int) -> pygame.Surface:
    """Stretch the middle row and column, which is far quicker than rasterising a large shape."""
    for axis in (0, 1):
        extra = size[axis] - small.size[axis]
        if extra > 0:
            width, height = small.size
            large = pygame.Surface(
                (width + extra, height) if axis == 0 else (width, height + extra), pygame.SRCALPHA
            )
            for start, length, to, stretch in (
                (0, corner, 0, 0),
                (corner, 1, corner, extra),
                (corner + 1, corner, corner + 1 + extra, 0),
            ):
                piece = small.subsurface(
                    (start, 0, length, height) if axis == 0 else (0, start, width, length)
                )
                grown = (length + stretch, height) if axis == 0 else (width, length + stretch)
                pygame.transform.scale(
                    piece, grown, large.subsurface((to, 0) if axis == 0 else (0, to), grown)
                )
            small = large
    return small
