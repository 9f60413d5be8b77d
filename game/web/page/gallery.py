"""The pictures that one seat may fetch. A name is good only once the seat has been sent it."""

import io
import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from hashlib import blake2s
from typing import Any, NamedTuple

import pygame
from PIL import Image

from game.paint import art, hazards, shapes, unit_art
from game.paint.art import machines, portraits, svg
from game.paint.scenery import Scenery
from game.paint.scenery.chunks import SIZE, Chunk
from game.paint.scenery.land import APRON
from game.paint.scenery.themes import BY_NAME, THEMES
from game.palette import Colour
from game.rules.powers.vocabulary import Look
from game.view.scene import Hull, Landscape, MachineToken, Token

Served = tuple[bytes, str]
"""A file, and its media type."""
Commission = tuple[Callable[[], bytes], str]
"""The same for one that is slow to paint. Its painter can be sent to another process."""

_WEBP = "image/webp"
_CELLS = (8, 16, 32)
"""The pixels to a square at which terrain is painted."""
_TILE = re.compile(r"(land-[0-9a-f]+)_([0-9]{1,2})_(-?[0-9]{1,6})_(-?[0-9]{1,6})")
_OWN_PICTURE, _HAZARD_CELL, _LONGEST_OVERVIEW = 192, 48, 512
_MOST_LANDS = 8


class TerrainSource(NamedTuple):
    """What a map's terrain is painted from."""

    terrain: Landscape
    theme: str

    def has(self, chunk: Chunk) -> bool:
        """Tiles are numbered from where an endless road began."""
        squares = pygame.Rect(self.terrain.box).move(self.terrain.origin).inflate(2 * APRON, 2 * APRON)
        return chunk.cell in _CELLS and chunk.area.colliderect([side * chunk.cell for side in squares])


class Gallery:
    def __init__(self) -> None:
        self._makers: dict[str, Callable[[], Served]] = {"icons": _icons}
        self._lands: dict[str, TerrainSource] = {}

    def fetch(self, name: str) -> Served | Commission | None:
        if maker := self._makers.get(name):
            return maker()
        if land := self._lands.get(name):
            return partial(_overview, land), _WEBP
        tile = _TILE.fullmatch(name)
        if tile is None or (land := self._lands.get(tile[1])) is None:
            return None
        chunk = Chunk(*map(int, tile.groups()[1:]))
        return (partial(_tile, land, chunk), _WEBP) if land.has(chunk) else None

    def land(self, terrain: Landscape, theme: str) -> dict[str, Any]:
        """All that a page needs to ask for a map's tiles."""
        land = TerrainSource(terrain, theme if theme in THEMES else THEMES[0])
        name = _named("land", land)
        self._lands.pop(name, None)
        self._lands[name] = land
        if len(self._lands) > _MOST_LANDS:
            del self._lands[next(iter(self._lands))]
        return {
            "name": name,
            "origin": terrain.origin,
            "width": terrain.box.width,
            "height": terrain.box.height,
            "apron": APRON,
            "tile": SIZE,
            "cells": _CELLS,
            "backdrop": shapes.css(BY_NAME[land.theme].backdrop),
        }

    def unit(self, token: Token, colour: Colour) -> str:
        if isinstance(token, MachineToken):
            return self._offer(_hull, token.hull, colour, token.look)
        return self._offer(_face, token.name, colour, token.portrait)

    def hazard(self, look: Look) -> str:
        return self._offer(_hazard, look)

    def _offer(self, maker: Callable[..., Served], *arguments: object) -> str:
        name = _named("art", *arguments)
        self._makers[name] = partial(maker, *arguments)
        return name


@lru_cache(maxsize=2)
def _scenery(land: TerrainSource) -> Scenery:
    terrain = land.terrain
    scenery = Scenery(terrain.rows, terrain.walls, land.theme, terrain.picture, terrain.origin)
    scenery.show(*terrain)
    return scenery


@lru_cache(maxsize=1024)
def _tile(land: TerrainSource, chunk: Chunk) -> bytes:
    return _webp(_scenery(land).tile(chunk), "RGB")[0]


def _overview(land: TerrainSource) -> bytes:
    _, _, width, height = land.terrain.box
    cell = max(1, _LONGEST_OVERVIEW // max(width, height))
    return _webp(_scenery(land).overview((width * cell, height * cell)), "RGB")[0]


def _named(kind: str, *facts: object) -> str:
    """A name changes whenever its picture would, so a browser may keep what it has fetched."""
    return f"{kind}-{blake2s(repr(facts).encode(), digest_size=8).hexdigest()}"


@lru_cache(maxsize=128)
def _hull(hull: Hull, colour: Colour, look: str) -> Served:
    if art.is_shown(hull.picture):
        return _webp(unit_art.hull_picture(hull, colour, _OWN_PICTURE, 0, look), "RGBA")
    name = hull.art if hull.art in art.MACHINES else hull.stand_in
    return _svg(machines.drawing(name, colour, 0, hull.fittings, look), machines.SPAN)


@lru_cache(maxsize=256)
def _face(name: str, colour: Colour, portrait: str | None) -> Served:
    if art.is_shown(portrait):
        return _webp(art.portrait(name, colour, _OWN_PICTURE, portrait), "RGBA")
    return _svg(portraits.drawing(name, colour, portrait), portraits.SPAN)


@cache
def _hazard(look: Look) -> Served:
    """Each variant of a square, side by side."""
    strip = pygame.Surface((hazards.VARIANTS * _HAZARD_CELL, _HAZARD_CELL), pygame.SRCALPHA)
    for variant in range(hazards.VARIANTS):
        tile = hazards.hazard_tile(look, _HAZARD_CELL, (False, False, False, False), variant, False)
        strip.blit(tile, (variant * _HAZARD_CELL, 0))
    return _webp(strip, "RGBA")


@cache
def _icons() -> Served:
    symbols = (
        f'<symbol id="{name}" viewBox="0 0 24 24">{svg.read(f"icons/{name}")}</symbol>' for name in art.ICONS
    )
    return _svg("".join(symbols).replace("#000000", "currentColor"), 24)


def _svg(markup: str, span: int) -> Served:
    size = f'width="{span}" height="{span}" viewBox="0 0 {span} {span}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{markup}</svg>'.encode(), "image/svg+xml"


def _webp(surface: pygame.Surface, mode: Any) -> Served:
    file = io.BytesIO()
    Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, mode)).save(file, "WEBP", method=1)
    return file.getvalue(), _WEBP
