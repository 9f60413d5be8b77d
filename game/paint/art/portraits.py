"""Busts of crew and beasts, on a tile in their side's colour."""

import zlib
from functools import lru_cache

import pygame

from game.paint.art import recolouring, svg, user_pictures
from game.palette import Colour, mix

_PEOPLE = svg.names("portraits/people")
_BEASTS = svg.names("portraits/beasts")
PORTRAITS = _PEOPLE + _BEASTS
SPAN = 64

_SKINS: tuple[Colour, ...] = (
    (0xF6, 0xD2, 0xB4),
    (0xE8, 0xB4, 0x88),
    (0xD2, 0x9A, 0x68),
    (0xB5, 0x7A, 0x4E),
    (0x96, 0x5E, 0x3C),
    (0x7A, 0x4A, 0x33),
)
_HAIRS: tuple[Colour, ...] = (
    (0xF2, 0xEC, 0xDC),
    (0xE6, 0xBE, 0x5A),
    (0xD8, 0x4A, 0x32),
    (0x8A, 0x52, 0x2E),
    (0x45, 0x3C, 0x4C),
    (0x3F, 0xB8, 0xA4),
    (0xE0, 0x6F, 0xAE),
)
_CLOTHS: tuple[Colour, ...] = (
    (0xC9, 0xB0, 0x80),
    (0xB5, 0x48, 0x3A),
    (0x7D, 0x8C, 0x52),
    (0x8C, 0x94, 0xA6),
    (0x8A, 0x64, 0xA0),
)


def portrait(name: str, colour: Colour, pixels: int, art: str | None = None) -> pygame.Surface:
    """The same face for the same name every time, unless `art` is in PORTRAITS or is a picture's key."""
    if art and user_pictures.is_shown(art):
        return user_pictures.own_portrait(art, colour, pixels)
    return _drawn(name, colour, pixels, art)


@lru_cache(maxsize=768)
def _drawn(name: str, colour: Colour, pixels: int, art: str | None) -> pygame.Surface:
    return svg.reduced(drawing(name, colour, art), SPAN, pixels, master=72)


def drawing(name: str, colour: Colour, art: str | None) -> str:
    """The markup of a portrait, `SPAN` units square."""
    seed, face = divmod(zlib.crc32(name.encode()), len(_PEOPLE))
    if art in _BEASTS:
        bust = svg.read(f"portraits/beasts/{art}")
    else:
        bust = svg.read(f"portraits/people/{art if art in _PEOPLE else _PEOPLE[face]}")
    markup = svg.read("portraits/backdrop") + bust + svg.read("portraits/frame")
    return recolouring.substitute(markup, recolouring.livery(colour) | _colouring(seed))


def _colouring(seed: int) -> dict[str, Colour]:
    """Skin, hair and cloth, each with its shadow, by placeholder."""
    colours = {}
    for plain, shadow, choices in (
        ("#E8B488", "#C08A62", _SKINS),
        ("#D84A32", "#A43018", _HAIRS),
        ("#C9B080", "#967E53", _CLOTHS),
    ):
        seed, index = divmod(seed, len(choices))
        colours[plain] = choices[index]
        colours[shadow] = mix(choices[index], (0x38, 0x18, 0x24), 0.27)
    return colours
