"""The areas that a spell can take, and who is caught in any area."""

from collections.abc import Iterator
from enum import StrEnum
from math import hypot

from game.rules.combat.hits import can_be_hurt
from game.rules.space.board import Board
from game.rules.space.cover import area_cover, area_squares, place_cover, sides_of
from game.rules.space.grid import SQUARE_FEET, Box, Point, Square, overlapping
from game.rules.space.sightlines import TOLERANCE
from game.rules.state import State
from game.rules.units.stats import Area, Cover, Shape
from game.rules.units.unit import Machine, Unit
from game.rules.values import frozen


class Form(StrEnum):
    SPHERE = "sphere"
    CUBE = "cube"
    CONE = "cone"
    LINE = "line"

    @property
    def is_aimed(self) -> bool:
        return self in (Form.CONE, Form.LINE)


@frozen
class Template:
    """A spell's area, from a grid corner."""

    form: Form
    feet: int
    """A sphere's radius, a cube's side, or the length of a cone or of a line 5 ft wide."""
    corner: Square
    towards: Square | None = None
    """The square at which a cone or a line is aimed."""

    def origin(self, board: Board) -> Point:
        """Of a wall on its corner it takes one side: the one aimed at, or else the south-east if open."""
        around, (x, y) = Box.around(self.corner), self.towards or self.corner
        sides = sides_of(board, self.corner, (x + 0.5, y + 0.5), board.walls_between(around, around))
        return sides[0] if sides else self.corner

    def squares(self, board: Board) -> list[Square]:
        """Those whose centres it holds. It stops at walls."""
        side, origin = self.feet // SQUARE_FEET, self.origin(board)
        if self.form is not Form.CUBE:
            near = area_squares(board, Area(Shape.BURST, self.feet, 0), origin)
            return list(filter(self._is_ahead, near)) if self.form.is_aimed else near
        # A cube of an odd number of squares cannot be centred, so its extra row lies to the south-east.
        left, top = (each - side // 2 for each in self.corner)
        even = area_squares(board, Area(Shape.SQUARE, (side + side % 2) * SQUARE_FEET, 0), origin)
        return [(x, y) for x, y in even if x >= left and y >= top]

    def _is_ahead(self, square: Square) -> bool:
        (aim_x, aim_y), (x, y) = self._offset(self.towards or self.corner), self._offset(square)
        length = hypot(aim_x, aim_y)
        along, across = (x * aim_x + y * aim_y) / length, abs(x * aim_y - y * aim_x) / length
        return along > 0 and across <= (max(0.5, along / 2) if self.form is Form.CONE else 0.5) + TOLERANCE

    def _offset(self, square: Square) -> Point:
        return square[0] + 0.5 - self.corner[0], square[1] + 0.5 - self.corner[1]


def within(state: State, squares: set[Square]) -> Iterator[Unit]:
    """Every unit on some squares, with riders before their machine so that its crash comes after."""
    for body in state.units:
        if body.at is not None and not squares.isdisjoint(overlapping(body.box, 1)):
            if isinstance(body, Machine):
                yield from state.riders(body)
            yield body


def exposed(state: State, origin: Point, squares: set[Square]) -> Iterator[tuple[Unit, Cover]]:
    """The units that an area can hurt, each with its cover."""
    for unit in within(state, squares):
        if can_be_hurt(unit):
            cover = max(area_cover(state.board, origin, state.box(unit)), place_cover(state, unit))
            if cover is not Cover.TOTAL:
                yield unit, cover
