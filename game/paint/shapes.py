"""Smooth-edged shapes, drawn once from SVG and kept. Sizes here are in pixels."""

from functools import lru_cache

import numpy as np
import pygame

from game.paint.art.svg import rasterise
from game.palette import INK, PANEL, Colour

Size = tuple[int, int]
Pieces = list[tuple[pygame.Surface, tuple[int, int]]]
"""Parts of a picture, each with its place in the whole."""
_RIM = 16
"""How far a panel's corners reach, in design units."""


def css(colour: Colour | None) -> str:
    return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)


@lru_cache(maxsize=512)
def drawing(size: Size, body: str, scale: float = 1) -> pygame.Surface:
    return rasterise(f'<g transform="scale({scale})">{body}</g>', (max(1, size[0]), max(1, size[1])))


def open_rect(x: float, y: float, width: float, height: float, radius: float) -> str:
    """A rounded rect's path, not quite closed, since SDL at times smears the dashes of a closed one."""
    right, bottom, arc = x + width, y + height, f"A{radius} {radius} 0 0 1"
    return (
        f"M{x + radius} {y}H{right - radius}{arc} {right} {y + radius}V{bottom - radius}"
        f"{arc} {right - radius} {bottom}H{x + radius}{arc} {x} {bottom - radius}V{y + radius}"
        f"{arc} {x + radius - 1} {y + 0.1}"
    )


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


@lru_cache(maxsize=64)
def panel(size: Size, edge: Colour, scale: float) -> tuple[Pieces, pygame.Rect]:
    """A dark plate with two cut corners: its rim, and the plain middle that is left to fill."""
    corner, gap = round(_RIM * scale) + 2, round(2 * scale)
    width, height = (min(side, 2 * corner + 1) for side in size)
    small = box((width, height), INK, None, 1, round(15 * scale), 1, True).copy()
    inner = max(1, width - 2 * gap), max(1, height - 2 * gap)
    small.blit(box(inner, PANEL, edge, max(1, round(1.4 * scale)), round(14 * scale), 1, True), (gap, gap))
    middle = pygame.Rect(corner, corner, size[0] - 2 * corner, size[1] - 2 * corner)
    if min(middle.size) < 1:
        return [(_stretched(small, size, corner), (0, 0))], pygame.Rect()
    wide, tall = _stretched(small, (size[0], height), corner), _stretched(small, (width, size[1]), corner)
    return [
        (wide.subsurface(0, 0, size[0], corner), (0, 0)),
        (wide.subsurface(0, corner + 1, size[0], corner), (0, middle.bottom)),
        (tall.subsurface(0, corner, corner, middle.height), (0, corner)),
        (tall.subsurface(corner + 1, corner, corner, middle.height), middle.topright),
    ], middle


def pieces(picture: pygame.Surface, scale: float) -> Pieces:
    """Cut a picture up to blit several times faster: clear margins go, and a solid middle is only copied."""
    pixels, clear, solid = pygame.surfarray.pixels2d(picture), 0xFFFFFF, 0xFF000000
    xs, ys = (np.flatnonzero(pixels.max(axis, initial=0) > clear).tolist() for axis in (1, 0))
    if not xs:
        return []
    whole = pygame.Rect(xs[0], ys[0], xs[-1] + 1 - xs[0], ys[-1] + 1 - ys[0])
    middle = whole.inflate(0, -2 * round(_RIM * scale))
    core = pixels[middle.left : middle.right, middle.top : middle.bottom]
    if middle.height < 1 or core.min() < solid:
        return [(picture.subsurface(whole), whole.topleft)]
    plain = opaque(middle.size)
    pygame.surfarray.pixels2d(plain)[:] = core
    rims = [(picture.subsurface(rim), rim.topleft) for rim in outside(middle, whole)]
    return [(plain, middle.topleft), *rims]


def opaque(size: Size) -> pygame.Surface:
    """A surface in the format that blits fastest, made without a display."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def outside(hole: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    """The strips of one rectangle that lie round another."""
    if not (hole := hole.clip(whole)):
        return [whole] if whole else []
    strips = (
        pygame.Rect(whole.x, whole.y, whole.width, hole.top - whole.top),
        pygame.Rect(whole.x, hole.bottom, whole.width, whole.bottom - hole.bottom),
        pygame.Rect(whole.x, hole.y, hole.left - whole.left, hole.height),
        pygame.Rect(hole.right, hole.y, whole.right - hole.right, hole.height),
    )
    return [strip for strip in strips if strip]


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
    if small.size == size:
        return small
    large = pygame.Surface(size, pygame.SRCALPHA)
    for x, width, left, wide in _bands(small.width, size[0], corner):
        for y, height, top, tall in _bands(small.height, size[1], corner):
            piece = small.subsurface(x, y, width, height)
            pygame.transform.scale(piece, (wide, tall), large.subsurface(left, top, wide, tall))
    return large


def _bands(small: int, large: int, corner: int) -> list[tuple[int, int, int, int]]:
    """Along one side: where each band starts and how long it is, before and after stretching."""
    if small == large:
        return [(0, small, 0, small)]
    middle = corner, 1, corner, large - 2 * corner
    return [(0, corner, 0, corner), middle, (corner + 1, corner, large - corner, corner)]
