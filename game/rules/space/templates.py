"""The squares that an area takes."""

from functools import lru_cache
from math import dist, hypot

import numpy as np
from numpy.typing import NDArray

from game.rules.space.board import Board, Obstacles
from game.rules.space.footing import WALL_ALLOWANCE
from game.rules.space.grid import SQUARE_FEET, Box, Point, Square
from game.rules.space.sightlines import (
    TOLERANCE,
    WallPiece,
    are_walled,
    between,
    first_met,
    is_walled,
    lies_on,
    nearest_within,
    passes_through,
)
from game.rules.space.terrain import Terrain
from game.rules.units.stats import Area, Shape
from game.rules.values import frozen

_JUST_SHORT = 0.998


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
    if not bounds.encloses(box):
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


def sides_of(board: Board, corner: Square, near: Point, walls: list[WallPiece]) -> list[Point]:
    """Where an area could start: a corner, or just off each open side of a wall by it, nearest first."""
    points: list[Point] = [corner]
    if lies_on(corner, walls, within=WALL_ALLOWANCE):
        squares = sorted(Box.around(corner).squares(), key=lambda s: dist((s[0] + 0.5, s[1] + 0.5), near))
        points = [own_corner(corner, Box(*square, 1, 1), walls) for square in squares]
        # A slanting wall runs through two of the four.
        points = [point for point in points if not lies_on(point, walls)] or points
    east, south = board.width - 1, board.height - 1
    return [
        (x, y)
        for x, y in points
        if board.has_point((x, y))
        and board.terrain((min(int(x), east), min(int(y), south))) is not Terrain.WALL
    ]


def own_corner(corner: Square, box: Box, walls: list[WallPiece]) -> Point:
    """A corner on a wall counts as just inside its square. One beyond a wall is drawn back to this side."""
    x, y = corner
    square = Box(x if x == box.x else x - 1, y if y == box.y else y - 1, 1, 1)
    centre = square.centre
    point = between(centre, corner, _JUST_SHORT) if lies_on(corner, walls) else corner
    # A wall through the very centre leaves it no side of its own.
    cutting = [
        wall for wall in walls if passes_through(wall[:2], wall[2:], square) and not lies_on(centre, [wall])
    ]
    if not (cutting and is_walled(centre, point, cutting)):
        return point
    _, wall = first_met(centre, point, cutting)
    foot = nearest_within(corner, wall, square)
    share, _ = first_met(centre, foot, cutting)
    return between(centre, foot, share * _JUST_SHORT)
