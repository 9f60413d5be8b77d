"""Which sprites go on which squares."""

from functools import lru_cache

import numpy as np
import pygame

from game.paint.scenery import sprites
from game.paint.scenery.land import Land, holds
from game.paint.scenery.sampling import Array, Cutout, Steps, chance
from game.paint.scenery.themes import Theme
from game.rules.space.terrain import Terrain

_SMALLEST_DETAILED_CELL = 10

_render = lru_cache(maxsize=240)(sprites.Motif.render)


class Scatter:
    """One cutout's sprites."""

    def __init__(self, land: Land, theme: Theme, cutout: Cutout) -> None:
        self._theme, self._cutout = theme, cutout
        columns, rows = cutout.squares(2)
        letters = land.patch(*cutout.squares(3))
        solid = holds(letters, Terrain.WALL)
        self._letters = letters[1:-1, 1:-1]
        self._by_rock = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
        self._x, self._y = np.array(columns), np.array(rows)
        self._luck = chance(self._x, self._y[:, None], 10)
        self._depth = land.depth_across(self._x + 0.5, self._y + 0.5)
        self._detailed = cutout.cell >= _SMALLEST_DETAILED_CELL

    def paint_low(self, surface: pygame.Surface) -> Steps:
        """What lies on the ground, where rock can hide and shade it."""
        letters, luck = self._letters, self._luck
        if self._detailed:
            bare = holds(letters, Terrain.GROUND)
            yield from self._stamp(surface, sprites.CRAZING, bare & (luck < self._theme.crazing))
            yield from self._stamp(surface, sprites.CRACK, holds(letters, Terrain.ROAD) & (luck < 0.07))
            yield from self._stamp(surface, sprites.TUFT, bare & (luck > 0.986))
            fallen = np.abs(luck - 0.5) < np.where(self._by_rock, 0.25, 0.008)
            yield from self._stamp(surface, sprites.PEBBLES, bare & fallen)
            yield from self._stamp(surface, sprites.GRAVEL, holds(letters, Terrain.LOOSE_GROUND))
        yield from self._stamp(surface, sprites.RUBBLE, holds(letters, Terrain.RUBBLE))

    def paint_obstacles(self, surface: pygame.Surface) -> Steps:
        blocked, kinds = holds(self._letters, Terrain.LOW_OBSTACLE), self._theme.obstacles
        for number, kind in enumerate(kinds):
            chosen = (self._luck * len(kinds)).astype(int) == number
            yield from self._stamp(surface, sprites.OBSTACLES[kind], blocked & chosen)

    def paint_high(self, surface: pygame.Surface) -> Steps:
        """What lies on top of the rock."""
        if not self._detailed:
            return
        built = self._theme.masonry == "buildings"
        top, luck = self._depth > (1 if built else 3), self._luck
        yield from self._stamp(surface, sprites.CRACK, top & (luck < 0.05))
        yield from self._stamp(surface, sprites.TUFT, top & (luck > 0.988))
        yield from self._stamp(surface, sprites.PEBBLES, top & (np.abs(luck - 0.3) < 0.012))
        if built:
            yield from self._stamp(surface, sprites.RUBBLE, top & (np.abs(luck - 0.7) < 0.015))
        else:
            yield from self._stamp(surface, sprites.CRAZING, top & (np.abs(luck - 0.7) < 0.02))
            yield from self._stamp(surface, sprites.BONES, (self._depth > 5) & (np.abs(luck - 0.5) < 0.0012))

    def _stamp(self, surface: pygame.Surface, motif: sprites.Motif, chosen: Array) -> Steps:
        if not chosen.any():
            return
        cutout = self._cutout
        rows, columns = chosen.nonzero()
        x, y = self._x[columns], self._y[rows]
        variants = (chance(x, y, 11) * motif.variants).astype(int).tolist()
        made = {}
        for variant in set(variants):
            made[variant] = _render(motif, self._theme, cutout.cell, variant)
            yield
        corner = (cutout.cell - made[variants[0]].width) // 2
        lefts, tops = x * cutout.cell + corner - cutout.left, y * cutout.cell + corner - cutout.top
        places = zip(variants, lefts.tolist(), tops.tolist(), strict=True)
        surface.fblits([(made[variant], (left, top)) for variant, left, top in places])
