"""Paints any cutout of a map, layer by layer."""

from functools import cached_property

import pygame

from game.paint.scenery import marks
from game.paint.scenery.ground import FlatTerrain
from game.paint.scenery.heights import Heights
from game.paint.scenery.land import Land, holds
from game.paint.scenery.relief import paint_relief
from game.paint.scenery.sampling import Array, Cutout, Steps
from game.paint.scenery.scatter import Scatter
from game.paint.scenery.themes import Theme
from game.rules.space.terrain import Terrain


class Painter:
    def __init__(self, land: Land, theme: Theme) -> None:
        self._land, self._theme = land, theme
        self._heights = Heights(land, theme)

    @cached_property
    def _centre_line(self) -> Array:
        # Left to the first chunk, a large map's survey is done between frames.
        return marks.find_centre_line(self._land)

    def paint(self, surface: pygame.Surface, cutout: Cutout) -> Steps:
        """Cover a surface of the cutout's size. A pixel's colour does not depend on the cutout."""
        land, theme = self._land, self._theme
        ground, scatter = FlatTerrain(land, theme, cutout), Scatter(land, theme, cutout)
        yield
        if not holds(land.patch(*cutout.squares(1)), Terrain.WALL).all():
            yield from ground.paint(surface)
            yield
            marks.paint_centre_line(surface, self._centre_line, cutout)
            marks.paint_grid(surface, land, theme, cutout)
            yield from scatter.paint_low(surface)
            yield
        yield from paint_relief(surface, self._heights, theme, cutout)
        yield
        yield from scatter.paint_obstacles(surface)
        yield from scatter.paint_high(surface)
        ground.weather(surface)
        marks.paint_edge(surface, land, theme, cutout)
