"""The user's own pictures, dressed to sit among the drawings."""

from functools import lru_cache

import pygame

from game.files.images import likenesses
from game.paint.art import recolouring, svg
from game.paint.art.machines import ROOM, SCARS, SPAN, centred, lying, with_shadow
from game.palette import Colour

_WINDOW = '<rect x="2" y="2" width="60" height="60" rx="9" fill="#FFFFFF"/>'
_TINTS = {"broken": (130, 126, 136), "destroyed": (104, 80, 70)}


def is_shown(key: str | None) -> bool:
    """Whether a key is that of a picture which can be drawn."""
    return likenesses.pixels(key) is not None


@lru_cache(maxsize=256)
def own_portrait(key: str, colour: Colour, pixels: int) -> pygame.Surface:
    """The picture's middle square, or a higher one if it is tall, since that is where a face is."""
    source, livery = _source(key), recolouring.livery(colour)
    side = min(source.size)
    square = source.subsurface((source.width - side) // 2, (source.height - side) // 6, side, side)
    tile = svg.render(recolouring.substitute(svg.read("portraits/backdrop"), livery), 64, pixels)
    face = pygame.transform.smoothscale(square, tile.size)
    face.blit(svg.render(_WINDOW, 64, pixels), special_flags=pygame.BLEND_RGBA_MULT)
    tile.blit(face)
    tile.blit(svg.render(recolouring.substitute(svg.read("portraits/frame"), livery), 64, pixels))
    return tile


@lru_cache(maxsize=512)
def own_machine(key: str, pixels: int, heading: int, look: str) -> pygame.Surface:
    """A picture whose nose is up, turned `heading` degrees clockwise inside its square footprint."""
    if look == "overturned":
        return lying(_wheels_up(key, pixels), heading)
    room = pixels * 2 * ROOM / SPAN
    hull = _upright(key, room).copy()
    if look == "destroyed":
        hull = pygame.transform.grayscale(hull)
    if look in _TINTS:
        hull.fill(_TINTS[look], special_flags=pygame.BLEND_RGB_MULT)
    if look in SCARS:
        _scar(hull, SCARS[look])
    if heading % 90:
        hull = pygame.transform.rotozoom(hull, -heading, 1)
        hull = _fitted(hull, room, grow=False)
    else:
        hull = pygame.transform.rotate(hull, -heading)
    sprite = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    sprite.blit(hull, hull.get_rect(center=(pixels / 2, pixels / 2)))
    return with_shadow(sprite)


def _wheels_up(key: str, pixels: int) -> pygame.Surface:
    """The picture is laid flat, under a chassis and wheels that are drawn for it."""
    sprite, near = (
        svg.reduced(centred(svg.read(f"machines/overturned/{side}-wheels"), 0.95), SPAN, pixels, master=192)
        for side in ("far", "near")
    )
    size = max(1, round(pixels * 0.88)), max(1, round(pixels * 0.42))
    hull = pygame.transform.smoothscale(pygame.transform.rotate(_upright(key, pixels), -90), size)
    sprite.blit(hull, hull.get_rect(midtop=(pixels / 2, pixels * 0.42)))
    sprite.blit(near)
    return sprite


@lru_cache(maxsize=64)
def _upright(key: str, room: float) -> pygame.Surface:
    return _fitted(_source(key), room)


def _scar(hull: pygame.Surface, scars: tuple[str, ...]) -> None:
    """Draw scars on a hull, and none on the air round it."""
    drawn = "".join(svg.read(f"machines/scars/{scar}") for scar in scars)
    marks = svg.render(centred(drawn), SPAN, max(hull.size))
    outline = pygame.surfarray.array_alpha(hull)
    hull.blit(marks, marks.get_rect(center=hull.get_rect().center))
    pygame.surfarray.pixels_alpha(hull)[:] = outline


def _fitted(surface: pygame.Surface, room: float, grow: bool = True) -> pygame.Surface:
    """Without its clear margins, and of a size for the room."""
    surface = surface.subsurface(surface.get_bounding_rect(8) or surface.get_rect())
    scale = room / max(surface.size) if grow else min(1, room / max(surface.size))
    return pygame.transform.smoothscale(surface, [max(1, round(side * scale)) for side in surface.size])


def _source(key: str) -> pygame.Surface:
    image = likenesses.pixels(key)
    assert image is not None
    surface = pygame.Surface(image.size, pygame.SRCALPHA)
    surface.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"))
    return surface
