"""The flat terrains: bare ground, and the road, sand, mud and so on that lie on it."""

from functools import cache

import numpy as np
import pygame

from game.paint.scenery.land import Land, holds
from game.paint.scenery.pixels import BLACK, WHITE, gradient, levels, picture
from game.paint.scenery.sampling import Array, Cutout, Steps, blur, chance, noise, rounded, spread
from game.paint.scenery.themes import Theme
from game.palette import Colour, mix
from game.rules.space.terrain import Terrain

PAINT: Colour = (214, 198, 168)

_LAYERS = (Terrain.ROAD, Terrain.LOOSE_GROUND, Terrain.SAND, Terrain.RUBBLE, Terrain.MUD, Terrain.WATER)
_GRAIN = np.asarray(chance(np.arange(128), np.arange(128)[:, None], 2) * 3 - 1.5, np.float32)
_WEATHER = gradient((0, (217, 213, 215)), (0.55, (246, 245, 245)), (0.85, WHITE), (1, WHITE))


class FlatTerrain:
    """One cutout's flat terrain."""

    def __init__(self, land: Land, theme: Theme, cutout: Cutout) -> None:
        self._theme, self._cutout = theme, cutout
        self._xs, self._ys = cutout.xs, cutout.ys
        self._squares = cutout.squares(4)
        self._letters = _underlay(land.patch(*self._squares))
        self._broad = noise(self._xs, self._ys, 1.5)
        self._fine = noise(self._xs, self._ys, 11, salt=1)

    def paint(self, surface: pygame.Surface) -> Steps:
        ramps = _ramps(self._theme)
        surface.blit(picture(ramps[Terrain.GROUND].take(levels(self._broad, 22, 128))))
        for terrain in _LAYERS:
            mask = holds(self._letters, terrain)
            if mask[3:-3, 3:-3].any():
                yield
                if terrain is Terrain.ROAD:
                    self._paint_road(surface, mask)
                else:
                    inside = self._spread(rounded(mask)) + self._fine * 0.025
                    softness = 0.3 if terrain in (Terrain.SAND, Terrain.LOOSE_GROUND) else 0.12
                    pixels = ramps[terrain].take(self._tone(terrain, inside))
                    surface.blit(picture(pixels, self._alpha(inside, softness)))

    def weather(self, surface: pygame.Surface) -> None:
        """Mottle everything a little, rock included, so that no colour is flat."""
        cutout = self._cutout
        grain = _GRAIN.take(np.arange(cutout.width) + cutout.left, axis=1, mode="wrap")
        grain = grain.take(np.arange(cutout.height) + cutout.top, axis=0, mode="wrap")
        grain += self._fine * 0.8
        grain += self._broad * 2.4
        surface.blit(picture(_WEATHER.take(levels(grain, 12, 150))), special_flags=pygame.BLEND_RGB_MULT)

    def _spread(self, field: Array) -> Array:
        return spread(field, *self._squares, self._xs, self._ys)

    def _alpha(self, inside: Array, softness: float) -> Array:
        gain = 255 / max(softness, 1 / self._cutout.cell)
        return levels(inside, gain, 128 - gain / 2)

    def _tone(self, terrain: Terrain, inside: Array) -> Array:
        """Where on its ramp of colours each pixel of a terrain lies."""
        xs, ys = self._xs, self._ys
        match terrain:
            case Terrain.SAND:
                phase = noise(xs, ys, 2.2, salt=2) * 0.42
                phase += (xs * 0.9 % 1).astype(np.float32) + (ys * 2 % 1).astype(np.float32)[:, None]
                ripple = _RIPPLE.take((phase * 256).astype(np.int32) & 255)
                strength = (noise(xs, ys, 5, salt=3) * 0.3 + 0.75).clip(0.1, 1.1)
                return levels(ripple * strength, min(120, self._cutout.cell * 10), 128)
            case Terrain.MUD:
                puddles = noise(xs * 0.7, ys, 6.5, salt=4) * 0.11 + noise(xs, ys, 45, salt=6) * 0.012
                return levels(puddles + inside.clip(0, 0.8), 255, -62)
            case Terrain.WATER:
                waves = np.abs(noise(xs * 0.45, ys, 7, salt=5))
                calm = (0.14 - waves).clip(0, None)
                glint = calm * (self._fine + 1).clip(0, 2) * (inside * 5 - 4).clip(0, 1)
                return levels(inside + self._broad * 0.02 * inside - glint * 0.8, 400, -180)
            case _:
                return levels(noise(xs, ys, 37, salt=6) + self._fine * 0.5, 30, 128)

    def _paint_road(self, surface: pygame.Surface, mask: Array) -> None:
        # Roads sweep round bends, but no further from the grid than keeps a narrow one whole.
        close = rounded(mask)
        field = rounded(mask, passes=3).clip(close - 0.16, close + 0.16)
        wear = noise(self._xs, self._ys, 4, salt=7)
        inside = self._spread(field)
        tone = levels(inside * -3.2 + wear * 0.2 + self._fine * 0.1, 60, 305)
        alpha = self._alpha(inside + self._fine * 0.025 + wear * 0.02, 0.035)
        drifts = (wear * -0.3 + self._fine * 0.09 + (1 - inside) * 0.9 - 0.26).clip(0, 0.5)
        alpha = levels(alpha * (1 - drifts * (1 - inside).clip(0, 0.2) * 5), 1)
        surface.blit(picture(_ramps(self._theme)[Terrain.ROAD].take(tone), alpha))

        # The edge line is a contour of a wider blur, which irons out the grid's steps.
        wide = np.pad(blur(blur(field, 3), 3), 7)
        width = max(0.017, 0.25 / self._cutout.cell)
        line = (1.3 - np.abs(self._spread(wide) - 0.7) / width).clip(0, 1)
        line *= (wear * 0.3 + self._fine * 0.16 + 0.4).clip(0, 0.75)
        paint = np.full(line.shape, gradient((0, PAINT))[0])
        surface.blit(picture(paint, np.minimum(levels(line, 220), alpha)))


def _underlay(letters: Array) -> Array:
    """The letters, with road laid under obstacles that stand on it."""
    blocked = holds(letters, Terrain.LOW_OBSTACLE)[1:-1, 1:-1]
    if blocked.any():
        road, bare = (_neighbours(holds(letters, kind)) for kind in (Terrain.ROAD, Terrain.GROUND))
        letters[1:-1, 1:-1][blocked & (road > bare)] = ord(Terrain.ROAD)
    return letters


def _neighbours(mask: Array) -> Array:
    return np.asarray(mask[:-2, 1:-1].astype(np.uint8) + mask[2:, 1:-1] + mask[1:-1, :-2] + mask[1:-1, 2:])


_RIPPLE = np.interp(np.arange(256), (0, 130, 185, 205, 256), (-0.15, 0.1, 0.8, -1, -0.15)).astype(np.float32)


@cache
def _ramps(theme: Theme) -> dict[Terrain, Array]:
    def around(colour: Colour, darker: float, lighter: float) -> Array:
        dark, light = mix(colour, theme.cliff_light, darker), mix(colour, (255, 246, 214), lighter)
        return gradient((0, dark), (0.5, colour), (1, light))

    road, mud, water = theme.road, theme.mud, theme.water
    return {
        Terrain.GROUND: around(theme.ground, 0.12, 0.25),
        Terrain.ROAD: gradient((0, mix(road, BLACK, 0.1)), (0.45, road), (1, mix(road, theme.ground, 0.3))),
        Terrain.SAND: around(theme.sand, 0.36, 0.8),
        Terrain.RUBBLE: around(theme.rubble, 0.25, 0.2),
        Terrain.LOOSE_GROUND: around(theme.loose, 0.35, 0.3),
        Terrain.MUD: gradient(
            (0, mix(mud, theme.ground, 0.4)),
            (0.35, mix(mud, theme.ground, 0.08)),
            (0.55, mud),
            (0.6, mix(mud, theme.sand, 0.22)),
            (0.63, mix(mud, BLACK, 0.3)),
            (0.72, mix(mud, BLACK, 0.2)),
            (1, mix(mud, (150, 160, 176), 0.35)),
        ),
        Terrain.WATER: gradient(
            (0, mix(mud, theme.ground, 0.4)),
            (0.14, mix(mud, theme.ground, 0.3)),
            (0.22, mix(water, WHITE, 0.7)),
            (0.34, mix(water, (170, 224, 204), 0.55)),
            (0.8, water),
            (1, mix(water, (16, 50, 90), 0.3)),
        ),
    }
