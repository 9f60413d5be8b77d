"""Small pictures that are scattered over the terrain: stones, obstacles, plants, bones and cracks."""

import cmath
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

import pygame

from game.paint.scenery.pixels import WHITE
from game.paint.scenery.themes import Theme
from game.palette import Colour, mix

_WOOD: Colour = (176, 126, 72)
_BONE: Colour = (240, 226, 196)
_HAZARD: Colour = (204, 92, 56)


class Pen:
    """Draws oversize for smooth edges. Points are complex numbers, in squares from the centre."""

    def __init__(self, theme: Theme, cell: int, span: float, seed: int) -> None:
        self.theme = theme
        self.random = Random(seed)
        self._size = 2 * math.ceil(span * cell / 2)
        oversample = 3 if cell < 24 else 2
        self._scale = cell * oversample
        self._surface = pygame.Surface((self._size * oversample,) * 2, pygame.SRCALPHA, 32)
        self._surface.fill((*theme.outline, 0))

    def somewhere(self, reach: float) -> complex:
        return complex(self.random.uniform(-reach, reach), self.random.uniform(-reach, reach))

    def fill(self, colour: Colour, points: Iterable[complex], alpha: int = 255) -> None:
        pygame.draw.polygon(self._surface, (*colour, alpha), self._pixels(points))

    def stroke(self, colour: Colour, points: Iterable[complex], width: float, alpha: int = 255) -> None:
        # A line too thin for a pixel fades instead.
        pixels = max(1, round(width * self._scale))
        alpha = min(alpha, round(alpha * width * self._scale / pixels))
        pygame.draw.lines(self._surface, (*colour, alpha), False, self._pixels(points), pixels)

    def shadow(self, outline: list[complex], height: float) -> None:
        for share in (0.5, 1):
            self.fill(self.theme.cliff_dark, (p + (1 + 1.1j) * height * share for p in outline), 105)

    def prism(self, colour: Colour, top: list[complex], foot: list[complex], line: float = 0.03) -> None:
        """A solid between two clockwise outlines, lit from the upper left."""
        dark = mix(colour, self.theme.outline, 0.85)
        for outline in (foot, top):
            self.stroke(dark, [*outline, outline[0]], line * 2)
        self.fill(dark, foot)
        for n in range(len(top)):
            facing = math.cos(cmath.phase(top[n] - top[n - 1]) + math.pi / 4)
            side = (
                mix(colour, WHITE, facing * 0.3)
                if facing > 0
                else mix(colour, self.theme.cliff_dark, 0.3 - facing * 0.42)
            )
            self.fill(side, [top[n - 1], top[n], foot[n], foot[n - 1]])
        self.fill(colour, top)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, (self._size, self._size))

    def _pixels(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        middle = self._surface.width / 2
        return [(middle + p.real * self._scale, middle + p.imag * self._scale) for p in points]


@dataclass(frozen=True)
class Motif:
    draw: Callable[[Pen], None]
    span: float
    variants: int

    def render(self, theme: Theme, cell: int, variant: int) -> pygame.Surface:
        pen = Pen(theme, cell, self.span, variant)
        self.draw(pen)
        return pen.finish()


def _stones(pen: Pen, colour: Colour, places: list[tuple[complex, float]], corners: int = 6) -> None:
    feet = []
    for centre, radius in places:
        turn = pen.random.random()
        angles = [(n + turn + pen.random.uniform(-0.3, 0.3)) * math.tau / corners for n in range(corners)]
        feet.append([centre + cmath.rect(radius * pen.random.uniform(0.88, 1.08), a) for a in angles])
        pen.shadow(feet[-1], radius * 0.32)
    for (centre, radius), foot in zip(places, feet, strict=True):
        top = [centre + (p - centre) * 0.7 - radius * (0.06 + 0.2j) for p in foot]
        tint = mix(colour, pen.theme.low_rock, pen.random.uniform(0, 0.3))
        pen.prism(tint, top, foot, min(0.032, radius * 0.11))


def _rubble(pen: Pen) -> None:
    small = [(pen.somewhere(0.44), pen.random.uniform(0.05, 0.13)) for _ in range(5)]
    large = [(pen.somewhere(0.27), pen.random.uniform(0.13, top)) for top in (0.2, 0.34)]
    _stones(pen, pen.theme.stone, small + large)


def _gravel(pen: Pen) -> None:
    for _ in range(12):
        at, size = pen.somewhere(0.46), pen.random.uniform(0.03, 0.07)
        grit = [at + cmath.rect(size, n * math.tau / 5) for n in range(5)]
        pen.shadow(grit, size * 0.6)
        pen.fill(mix(pen.theme.stone, pen.theme.sand, pen.random.random()), grit)


def _pebbles(pen: Pen) -> None:
    places = [(pen.somewhere(0.35), pen.random.uniform(0.035, top)) for top in (0.07, 0.15)]
    _stones(pen, mix(pen.theme.high_rock, pen.theme.stone, 0.2), places)


def _boulder(pen: Pen) -> None:
    chips = [(corner * 0.34 + pen.somewhere(0.03), 0.15) for corner in (1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j)]
    _stones(pen, pen.theme.stone, [*pen.random.sample(chips, 3), (0j, 0.5)], corners=8)
    crack = [-0.3 - 0.2j, pen.somewhere(0.1) - 0.1j, pen.somewhere(0.15)]
    pen.stroke(mix(pen.theme.stone, pen.theme.outline, 0.5), crack, 0.02)


def _box(left: float, top: float, right: float, bottom: float) -> list[complex]:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def _crate(pen: Pen) -> None:
    wood = mix(_WOOD, pen.theme.stone, pen.random.uniform(0, 0.3))
    foot, dark = _box(-0.44, -0.44, 0.44, 0.45), mix(wood, pen.theme.outline, 0.5)
    pen.shadow(foot, 0.15)
    pen.prism(wood, _box(-0.44, -0.45, 0.44, 0.28), foot)
    panel = _box(-0.33, -0.34, 0.33, 0.17)
    pen.fill(mix(wood, dark, 0.4), panel)
    for x in (-0.165, 0, 0.165):
        pen.stroke(dark, [x - 0.34j, x + 0.17j], 0.02)
    pen.stroke(mix(wood, WHITE, 0.12), panel[pen.random.randrange(2) :: 2], 0.11)
    pen.stroke(dark, [*panel, panel[0]], 0.025)


def _barrier(pen: Pen) -> None:
    foot = _box(-0.46, -0.44, 0.46, 0.45)
    pen.shadow(foot, 0.15)
    pen.prism(mix(pen.theme.stone, WHITE, 0.2), _box(-0.38, -0.38, 0.38, 0.22), foot)
    for x in (-0.36, -0.02):
        pen.fill(_HAZARD, [x + 0.2 - 0.34j, x + 0.38 - 0.34j, x + 0.18 + 0.18j, x + 0.18j])


def _tuft(pen: Pen) -> None:
    root = pen.somewhere(0.15)
    pen.shadow([root + cmath.rect(0.14, n * math.tau / 8) for n in range(8)], 0.06)
    for n in range(13):
        blade = cmath.rect(pen.random.uniform(0.16, 0.3), pen.random.uniform(-3.7, 0.55))
        green = mix(mix(pen.theme.plant, pen.theme.outline, 0.45), mix(pen.theme.plant, _BONE, 0.25), n / 12)
        pen.fill(green, [root, root + blade * (0.5 + 0.13j), root + blade, root + blade * (0.5 - 0.13j)])


def _bones(pen: Pen) -> None:
    turn = cmath.rect(0.8, pen.random.uniform(0, math.tau))
    lines = [[-1.3 + 0.25j, -0.9 + 0.05j, -0.4 + 0j, 0.7 + 0j]]
    skull = [0.65 - 0.17j, 0.85 - 0.2j, 1.25 - 0.07j, 1.25 + 0.07j, 0.85 + 0.2j, 0.65 + 0.17j]
    for side in (1j, -1j):
        lines.append([0.72 + 0.15 * side, 0.66 + 0.36 * side, 0.86 + 0.5 * side])
        for n, length in enumerate((0.2, 0.32, 0.4, 0.44, 0.42, 0.32)):
            x = -0.6 + n * 0.2
            lines.append([x + 0j, x + 0.02 + length * 0.6 * side, x - 0.12 + length * side])
    for colour, offset, alpha in ((pen.theme.outline, 0.03 + 0.04j, 110), (_BONE, 0j, 225)):
        for line in lines:
            pen.stroke(colour, [p * turn + offset for p in line], 0.055, alpha)
        pen.fill(colour, [p * turn + offset for p in skull], alpha)
    for eye in (0.88 + 0.09j, 0.88 - 0.09j):
        pen.fill(pen.theme.outline, [(eye + p) * turn for p in _box(-0.04, -0.03, 0.04, 0.03)])


def _crack(pen: Pen) -> None:
    def run(at: complex, heading: float, steps: int) -> None:
        for left in range(steps, 0, -1):
            to = at + cmath.rect(0.25, heading + pen.random.uniform(-0.8, 0.8))
            pen.stroke(pen.theme.outline, [at, to], 0.02 + left * 0.005, 95)
            if left > 2 and pen.random.random() < 0.3:
                run(to, heading + pen.random.choice((-1.1, 1.1)), left // 2)
            at = to

    heading = pen.random.uniform(0, math.tau)
    run(0j, heading, 5)
    run(0j, heading + 2.8, 5)


def _crazing(pen: Pen) -> None:
    """A patch of dried crust: a shaken honeycomb that fades towards its edge."""
    turn = cmath.rect(0.3, pen.random.random())
    shake = {(i, j): pen.somewhere(0.1) for i in range(-7, 8) for j in range(-5, 6)}

    def joint(i: int, j: int) -> complex:
        return complex(i * 0.87, j * 1.5 + (0.25 if (i + j) % 2 else -0.25)) * turn + shake[i, j]

    for i in range(-6, 7):
        for j in range(-4, 5):
            if (strength := 1 - abs(joint(i, j)) / 1.45) > 0:
                ends = [joint(i + 1, j), joint(i, j), *([joint(i, j + 1)] if (i + j) % 2 else [])]
                pen.stroke(pen.theme.cliff_dark, ends, 0.028, round(58 * strength**0.6))


RUBBLE = Motif(_rubble, 1.6, 20)
GRAVEL = Motif(_gravel, 1.2, 8)
PEBBLES = Motif(_pebbles, 1.2, 10)
TUFT = Motif(_tuft, 1, 6)
BONES = Motif(_bones, 2.4, 4)
CRACK = Motif(_crack, 2.6, 10)
CRAZING = Motif(_crazing, 3.4, 4)
OBSTACLES = {
    "boulder": Motif(_boulder, 1.6, 8),
    "crate": Motif(_crate, 1.4, 4),
    "barrier": Motif(_barrier, 1.4, 1),
}
