"""Dust, sparks and debris. Each is a function of its age, so a frame keeps nothing and a film repeats."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log, pi, sin
from random import Random

import numpy as np
import pygame
from pygame import Vector2
from pygame.typing import Point

from game.client.board.camera import Camera
from game.client.board.poses import slowing
from game.client.ui.canvas import Canvas
from game.palette import INK, Colour, mix

WHITE: Colour = (0xFF, 0xFC, 0xF0)
YELLOW: Colour = (0xFF, 0xD8, 0x4A)
ORANGE: Colour = (0xFF, 0x7A, 0x2E)
DUST: Colour = (0xFA, 0xE6, 0xC4)
SMOKE: Colour = (0x3A, 0x33, 0x38)

_RANDOM = Random(0)
_CHANCES = [(_RANDOM.random(), _RANDOM.random(), _RANDOM.random()) for _ in range(97)]
_LARGEST_PUFF = 110
"""In pixels, since a frame pays for the area."""
_GROWTH, _SHADES = 1.12, 8
"""Puffs come in sizes each so much larger than the last, and in so many opacities."""


def chances(count: int, seed: Point) -> Iterator[tuple[float, float, float]]:
    """Threes of numbers from 0 to 1, always the same for one place."""
    first = round(seed[0] * 14 + seed[1] * 62)
    return (_CHANCES[(first + number) % len(_CHANCES)] for number in range(count))


class Spray:
    """Draws on a canvas, with places and sizes in squares."""

    def __init__(self, canvas: Canvas, camera: Camera) -> None:
        self._surface, self._cell, self._origin = canvas.surface, camera.cell, Vector2(camera.origin)
        self._scale = canvas.scale
        self.reach = min(60, max(24, camera.square)) / camera.square
        """Squares to a unit of a burst's size, so that it neither vanishes nor fills the screen."""

    def puff(self, at: Vector2, radius: float, colour: Colour, opacity: float) -> None:
        pixels, shade = min(_LARGEST_PUFF, radius * self._cell), round(min(1, opacity) * _SHADES)
        if shade > 0 and pixels >= 2:
            sprite = _puff(round(_GROWTH ** round(log(pixels, _GROWTH))), colour, shade)
            self._surface.blit(sprite, self._pixel(at) - Vector2(sprite.size) / 2)

    def line(self, start: Vector2, end: Vector2, colour: Colour, width: float) -> None:
        """`width` is in design units."""
        pixels = max(1, round(width * self._scale))
        pygame.draw.aaline(self._surface, colour, self._pixel(start), self._pixel(end), pixels)

    def dart(self, tail: Vector2, head: Vector2, width: float, colour: Colour) -> None:
        """A streak that tapers to its tail. `width` is in design units."""
        tail, head = self._pixel(tail), self._pixel(head)
        if tail.distance_to(head) > 1:
            across, waist = (
                (head - tail).normalize().rotate(90) * width * self._scale / 2,
                tail.lerp(head, 0.8),
            )
            corners = [tail, waist + across, head, waist - across]
            pygame.draw.polygon(self._surface, colour, corners)
            pygame.draw.aalines(self._surface, colour, True, corners)

    def shape(self, corners: Sequence[Vector2], colour: Colour, edge: Colour = INK) -> None:
        pixels = [self._pixel(corner) for corner in corners]
        pygame.draw.polygon(self._surface, colour, pixels)
        if edge != colour:
            pygame.draw.lines(self._surface, edge, True, pixels, max(1, round(1.6 * self._scale)))
        pygame.draw.aalines(self._surface, edge, True, pixels)

    def ball(self, at: Vector2, radius: float, colour: Colour) -> None:
        pygame.draw.aacircle(self._surface, colour, self._pixel(at), max(1, radius * self._cell))

    def ring(self, at: Vector2, radius: float, done: float) -> None:
        """A shock wave, which thins as it spreads."""
        if width := round(5 * self._scale * max(0, 1 - done)):
            pixels = max(width + 1, radius * slowing(done) * self._cell)
            pygame.draw.aacircle(self._surface, mix(WHITE, DUST, done), self._pixel(at), pixels, width)

    def star(self, at: Vector2, radius: float, done: float) -> None:
        """A flash, which is at its largest almost at once."""
        if done >= 1:
            return
        radius *= min(1, 0.55 + 4 * done) * (1 - done**3)
        self.puff(at, radius * 1.5, ORANGE, 0.6 * (1 - done))
        spikes = [
            Vector2(0, 0.42 + 0.08 * long if number % 2 else 0.7 + 0.5 * long).rotate(15 * number + 7 * bent)
            for number, (long, bent, _) in enumerate(chances(24, at))
        ]
        for share, colour, edge in ((1, ORANGE, INK), (0.72, YELLOW, YELLOW), (0.42, WHITE, WHITE)):
            self.shape([at + spike * radius * share for spike in spikes], colour, edge)

    def sparks(self, at: Vector2, way: Vector2, spread: float, count: int, done: float) -> None:
        """They fly as far as `way`, within so many degrees either side of it."""
        if done >= 1:
            return
        for turn, speed, heat in chances(count, at + way):
            flight = way.rotate(spread * (2 * turn - 1)) * (0.35 + 0.65 * speed)
            out, colour = slowing(done), (WHITE, YELLOW, YELLOW, ORANGE)[int(heat * 4)]
            tail = at + flight * max(0, out - 0.38 * (1 - done))
            self.dart(tail, at + flight * out, (2 + 4 * heat) * (1 - done**2), colour)

    def debris(self, at: Vector2, radius: float, colours: Sequence[Colour], count: int, done: float) -> None:
        if done >= 1:
            return
        for number, (turn, speed, size) in enumerate(chances(count, at)):
            flight = Vector2(0, radius * (0.45 + 0.55 * speed)).rotate(360 * (number + turn) / count)
            place = (
                at
                + flight * (0.3 + 0.7 * slowing(done * 1.2))
                + Vector2(0, -0.2 * radius * sin(pi * min(1, done * 1.4)))
            )
            corner = Vector2(0, (0.13 + 0.2 * size) * self.reach * min(1, 0.3 + 5 * (1 - done)))
            spin = 360 * turn + 700 * slowing(done) * (speed - 0.4)
            corners = [place + corner.rotate(spin + angle) for angle in (0, 70, 175, 265)]
            self.shape(corners, colours[number % len(colours)])

    def cloud(self, at: Vector2, radius: float, colour: Colour, count: int, done: float) -> None:
        """Puffs that roll outwards from a place."""
        if not 0 <= done < 1:
            return
        for number, (turn, speed, size) in enumerate(chances(count, at)):
            flight = Vector2(0, radius * (0.6 + 0.4 * speed)).rotate(360 * (number + turn) / count)
            grown = radius * (0.4 + 0.25 * size) * (0.6 + 0.6 * slowing(done))
            self.puff(at + flight * (0.35 + 0.65 * slowing(done)), grown, colour, 1.7 * (1 - done))

    def _pixel(self, at: Vector2) -> Vector2:
        return at * self._cell + self._origin


@lru_cache(maxsize=768)
def _puff(radius: int, colour: Colour, shade: int) -> pygame.Surface:
    sprite = pygame.transform.smoothscale(_billow(), (2 * radius, 2 * radius))
    sprite.fill((*colour, 255 * shade // _SHADES), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


@cache
def _billow() -> pygame.Surface:
    """A white puff with a lumpy edge, lit from the north-west."""
    x, y = np.mgrid[-1:1:64j, -1:1:64j]
    angle = np.arctan2(y, x)
    edge = 0.88 + 0.06 * np.sin(5 * angle) + 0.05 * np.sin(3 * angle + 1)
    sprite = pygame.Surface(x.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(sprite)[:] = np.clip(232 - 48 * (x * 0.6 + y), 0, 255)[..., None]
    pygame.surfarray.pixels_alpha(sprite)[:] = 255 * np.clip((edge - np.hypot(x, y)) / 0.55, 0, 1)
    return sprite
