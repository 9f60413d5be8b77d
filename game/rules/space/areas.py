"""The squares that an area takes, and who is caught in it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import hypot

import numpy as np
from numpy.typing import NDArray

from game.rules.combat.hits import can_be_hurt
from game.rules.space.board import Board, Obstacles
from game.rules.space.cover import area_cover, place_cover, sides_of
from game.rules.space.grid import SQUARE_FEET, Box, Point, Square, overlapping
from game.rules.space.sightlines import TOLERANCE, are_walled
from game.rules.state import State
from game.rules.units.stats import Area, Cover, Shape
from game.rules.units.unit import Machine, Unit
from game.rules.values import frozen


@frozen
class Template:
    """An area as it is laid on the board, from a grid corner."""

    area: Area
    corner: Square
    towards: Square | None = None
    """The square at which a cone or a line is aimed."""

    def origin(self, board: Board) -> Point:
        """Of a wall on its corner it takes one side: the one aimed at, or else the south-east if open."""
        around, (x, y) = Box.around(self.corner), self.towards or self.corner
        sides = sides_of(board, self.corner, (x + 0.5, y + 0.5), board.walls_between(around, around))
        return sides[0] if sides else self.corner

    def squares(self, board: Board, origin: Point | None = None) -> list[Square]:
        """Those whose centres it holds. It stops at walls. `origin` is its corner as somebody sees it."""
        near = area_squares(board, self.area, origin or self.origin(board))
        return list(filter(self._is_ahead, near)) if self.area.shape.is_aimed else near

    def _is_ahead(self, square: Square) -> bool:
        (aim_x, aim_y), (x, y) = self._offset(self.towards or self.corner), self._offset(square)
        length = hypot(aim_x, aim_y)
        along, across = (x * aim_x + y * aim_y) / length, abs(x * aim_y - y * aim_x) / length
        half_width = (
            max(0.5, along / 2) if self.area.shape is Shape.CONE else self.area.width / SQUARE_FEET / 2
        )
        return along > 0 and across <= half_width + TOLERANCE

    def _offset(self, square: Square) -> Point:
        return square[0] + 0.5 - self.corner[0], square[1] + 0.5 - self.corner[1]


def area_squares(board: Board, area: Area, origin: Point) -> list[Square]:
    """The squares that an area takes round a sighted corner, or could if it is aimed. It stops at walls."""
    return list(_area_squares(board.obstacles, board.box, area, origin))


@lru_cache(maxsize=1 << 7)
def _area_squares(obstacles: Obstacles, bounds: Box, area: Area, origin: Point) -> list[Square]:
    x, y = round(origin[0]), round(origin[1])
    reach, offsets = _in_the_open(area)
    box = Box(x - reach, y - reach, 2 * reach, 2 * reach)
    squares = offsets + np.array([x, y])
    if bounds.joined(box) != bounds:
        squares = squares[((squares >= 0) & (squares < (bounds.width, bounds.height))).all(axis=1)]
    if walls := obstacles.walls_between(box, box):
        squares = squares[~are_walled(origin, squares + 0.5, walls)]
    return list(zip(*squares.T.tolist(), strict=True))


def _in_the_open(area: Area) -> tuple[int, NDArray[np.int64]]:
    """How many squares an area reaches each way from the corner (0, 0), and which it takes."""
    size = area.feet // SQUARE_FEET
    reach = (size + 1) // 2 if area.shape is Shape.CUBE else size
    y, x = np.mgrid[-reach:reach, -reach:reach]
    if area.shape is Shape.CUBE:
        # One of an odd number of squares cannot be centred, so its extra row lies to the south-east.
        taken = np.minimum(x, y) >= reach - size
    else:
        taken = np.hypot(x + 0.5, y + 0.5) <= size + TOLERANCE
    return reach, np.column_stack([x[taken], y[taken]])


def within(state: State, squares: set[Square]) -> Iterator[Unit]:
    """Every unit on some squares, with riders before their machine so that its crash comes after."""
    for body in state.units:
        if body.at is not None and not squares.isdisjoint(overlapping(body.box, 1)):
            if isinstance(body, Machine):
                yield from state.riders(body)
            yield body


def exposed(
    state: State, origin: Point, squares_on: Callable[[Board], list[Square]], board: Board
) -> Iterator[tuple[Unit, Cover]]:
    """The units that an area can hurt, each with its cover. `board` is as whoever lays the area sees it."""
    reached = [(unit, board) for unit in within(state, set(squares_on(board))) if not unit.is_aloft]
    if any(creature.is_aloft for creature in state.creatures.values()):
        air = state.board.from_the_air
        reached += [(unit, air) for unit in within(state, set(squares_on(air))) if unit.is_aloft]
    for unit, between in reached:
        if can_be_hurt(unit):
            cover = max(area_cover(between, origin, state.box(unit)), place_cover(state, unit))
            if cover is not Cover.TOTAL:
                yield unit, cover
