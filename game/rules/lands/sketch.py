"""A map in the making, and the shapes to paint it with. Only exactly rounded arithmetic is used."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.rules.lands.luck import Luck
from game.rules.lands.route import Corner, RoadLeg, RoadPlan
from game.rules.space.board import Board, rows_of
from game.rules.space.footing import Mask
from game.rules.space.grid import Box, Point
from game.rules.space.terrain import SOLID, Terrain

Field = NDArray[np.float64]

EXIT = "exit"
LANE = 3.6
"""Squares to each side of a centre line that a Gargantuan rig needs, on a diagonal too."""


class Sketch:
    """Its arrays are by [y, x]. `off_road` and `off_forks` are the squares to the nearest centre line."""

    def __init__(self, route: RoadPlan, luck: Luck, land: Terrain) -> None:
        self.route, self.luck = route, luck
        self.letters = np.full((route.height, route.width), ord(land), np.uint8)
        self.walls: list[tuple[Point, ...]] = []
        self.x, self.y = np.meshgrid(np.arange(route.width) + 0.5, np.arange(route.height) + 0.5)
        self.off_road = self.away_from(route.legs)
        self.off_forks = self.away_from(route.fork_legs)
        self._ragged = self.noise(3)

    def away_from(self, legs: Iterable[RoadLeg]) -> Field:
        """Each square's distance from the nearest of these."""
        nearest = np.full(self.x.shape, np.inf)
        for leg in legs:
            np.minimum(nearest, self.away_from_line(leg.start, leg.end), out=nearest)
        return nearest

    def away_from_line(self, start: Point, end: Point) -> Field:
        x, y, dx, dy = self.x - start[0], self.y - start[1], end[0] - start[0], end[1] - start[1]
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
        field: Field = np.sqrt(np.square(x - along * dx) + np.square(y - along * dy))
        return field

    def noise(self, grain: int) -> Field:
        """Smooth hills from -1 to 1, about `grain` squares apart."""
        rows, columns = self.route.height // grain + 2, self.route.width // grain + 2
        knots = np.array([self.luck.between(-1, 1) for _ in range(rows * columns)]).reshape(rows, columns)
        (column, u), (row, v) = (np.divmod(axis / grain, 1) for axis in (self.x, self.y))
        i, j, u, v = row.astype(int), column.astype(int), u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        north, south = (knots[k, j] * (1 - u) + knots[k, j + 1] * u for k in (i, i + 1))
        field: Field = north * (1 - v) + south * v
        return field

    def patch(self, start: Point, end: Point, radius: float) -> Mask:
        """A ragged smear from one point to another."""
        return self.away_from_line(start, end) < radius + min(1.2, radius / 3) * self._ragged

    def apex(self, corner: Corner) -> Mask:
        """The inside of a bend. With something solid there, it takes a turn to get round."""
        return self.patch(corner.inside(4), corner.inside(9), 4) & self.verges

    @property
    def verges(self) -> Mask:
        """All that is well clear of the road's lane and of every fork's."""
        return np.minimum(self.off_road, self.off_forks) > LANE + 0.6

    def box(self, box: Box) -> Mask:
        x, y, width, height = box
        mask = np.zeros(self.letters.shape, bool)
        mask[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)] = True
        return mask

    def has(self, *terrains: Terrain) -> Mask:
        return np.isin(self.letters, [ord(terrain) for terrain in terrains])

    @property
    def open(self) -> Mask:
        return ~self.has(*SOLID)

    def paint(self, where: Mask, terrain: Terrain) -> None:
        """Nothing solid ever lands in the road's own lane."""
        self.letters[where & (self.off_road > LANE) if terrain in SOLID else where] = ord(terrain)

    def cover(self, where: Mask, terrain: Terrain) -> None:
        """Paint only over open ground."""
        self.paint(where & self.open, terrain)

    def strew(self, where: Mask, count: int) -> None:
        """Low obstacles in ones and twos, clear of the forks' lanes and the starting line."""
        room = where & self.open & (self.off_road > LANE) & (self.off_forks > LANE - 1) & (self.x > 12)
        squares = np.argwhere(room).tolist()
        for _ in range(count if squares else 0):
            y, x = self.luck.pick(squares)
            self.paint(
                room & self.box(Box(x, y, *self.luck.pick(((1, 1), (2, 1), (1, 2))))), Terrain.LOW_OBSTACLE
            )

    def weather(self, terrain: Terrain, into: Terrain) -> None:
        """Wear away lone squares and one-square spurs."""
        for _ in range(2):
            mask = np.pad(self.has(terrain), 1, "edge").astype(int)
            beside = mask[:-2, 1:-1] + mask[2:, 1:-1] + mask[1:-1, :-2] + mask[1:-1, 2:]
            self.paint(self.has(terrain) & (beside < 2), into)

    def board(self, name: str, theme: str) -> Board:
        zone = Box(self.route.width - 2, self.route.legs[-1].end[1] - 4, 2, 8)
        return Board(rows_of(self.letters), tuple(self.walls), zones={EXIT: zone}, name=name, theme=theme)
