"""Cover from a rider's place and from terrain, and the squares that an area takes."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import hypot

from game.rules.board import Board
from game.rules.designs import CLINGING
from game.rules.events import Covering, Shelter
from game.rules.grid import SQUARE_FEET, Box, Point, Square
from game.rules.lines import TOLERANCE, Segment, is_walled, lies_on, passes_through
from game.rules.state import State
from game.rules.stats import Area, Cover, Shape
from game.rules.terrain import Terrain
from game.rules.units import Creature, Machine, Unit

Screen = tuple[Box, Covering]
"""Something that gives half cover to whatever is behind it."""

NO_COVER = Covering()
_BY_LINES = (Cover.NONE, Cover.HALF, Cover.HALF, Cover.THREE_QUARTERS, Cover.TOTAL)
_JUST_INSIDE = 1e-3


def cover_at(machine: Machine, place: str) -> Cover:
    """The cover that a place aboard gives."""
    if place == CLINGING:
        return Cover.NONE
    station = machine.design.station(place)
    cover = station.cover if station and station.cover is not None else machine.design.interior_cover
    return min(cover, Cover.HALF) if machine.hp == 0 and not machine.is_rig else cover


def place_cover(state: State, unit: Unit) -> Cover:
    """The cover of a rider's place. Anything else has none."""
    if isinstance(unit, Creature) and unit.aboard:
        return cover_at(state.machines[unit.aboard], unit.place)
    return Cover.NONE


def covering(state: State, attacker: Unit, target: Unit) -> Covering:
    """The best cover that a target has against an attacker. Covers do not add."""
    near, far = state.body(attacker), state.body(target)
    if near.name == far.name:
        return NO_COVER
    a, b = state.box(near), state.box(far)
    bounds = a.joined(b)
    others = (
        (box, Covering(Cover.HALF, Shelter.UNIT, unit.name))
        for unit, box in state.blockers()
        if bounds.overlaps(box) and unit.name not in (near.name, far.name)
    )
    terrain = terrain_covering(state.board, a, b, others)
    place = place_cover(state, target)
    return Covering(place, Shelter.PLACE, far.name) if place and place >= terrain.cover else terrain


def terrain_covering(board: Board, a: Box, b: Box, others: Iterable[Screen] = ()) -> Covering:
    """Cover from the best corner of one footprint to the most exposed square of another."""
    walls = board.walls_between(a, b)
    return _least(_corners(a, walls), b, walls, chain(_low_obstacles(board, a, b), others))


def is_in_sight(board: Board, a: Box, b: Box) -> bool:
    """Whether no wall wholly parts two footprints."""
    walls = board.walls_between(a, b)
    ends = (end for x, y in b.squares() for end in _corners(Box(x, y, 1, 1), walls))
    eyes = _corners(a, walls)
    return any(not is_walled(eye, end, walls) for end in ends for eye in eyes)


def sighted_corner(board: Board, firer: Box, corner: Square) -> Point | None:
    """A grid corner as a firer sees it, on the near side of any wall; None with no clear line."""
    around = Box.around(corner)
    walls = board.walls_between(firer, around)
    points: list[Point] = [corner]
    if lies_on(corner, walls):
        facing_firer = sorted(around.squares(), key=lambda s: _apart((s[0] + 0.5, s[1] + 0.5), firer.centre))
        points = [_inside(corner, Box(*square, 1, 1)) for square in facing_firer]
    eyes = _corners(firer, walls)
    for point in points:
        square = min(int(point[0]), board.width - 1), min(int(point[1]), board.height - 1)
        if board.terrain(square) is not Terrain.WALL and any(
            not is_walled(eye, point, walls) for eye in eyes
        ):
            return point
    return None


def area_squares(board: Board, area: Area, origin: Point) -> list[Square]:
    """The squares that an area takes round a sighted corner. It stops at walls."""
    x, y = round(origin[0]), round(origin[1])
    radius = area.feet / SQUARE_FEET / (1 if area.shape is Shape.BURST else 2)
    reach = round(radius + 0.49)
    box = Box(x - reach, y - reach, 2 * reach, 2 * reach)
    walls = board.walls_between(box, box)
    return [
        (sx, sy)
        for sx, sy in box.squares()
        if board.box.holds((sx, sy))
        and (area.shape is Shape.SQUARE or hypot(sx + 0.5 - x, sy + 0.5 - y) <= radius + TOLERANCE)
        and not is_walled(origin, (sx + 0.5, sy + 0.5), walls)
    ]


def area_cover(board: Board, origin: Point, target: Box) -> Cover:
    """What terrain gives something that an area has reached, seen from the area's centre."""
    around = Box.around((round(origin[0]), round(origin[1])))
    walls = board.walls_between(around, target)
    return min(
        _least([origin], target, walls, _low_obstacles(board, around, target)).cover, Cover.THREE_QUARTERS
    )


def _least(eyes: list[Point], target: Box, walls: list[Segment], screens: Iterable[Screen]) -> Covering:
    """The least cover from any eye to any square. Screens are looked at only if the walls leave a gap."""
    squares = [_corners(Box(x, y, 1, 1), walls) for x, y in target.squares()]
    ends = {corner for corners in squares for corner in corners}
    fewest = len(_BY_LINES) - 1
    near: list[Screen] | None = None
    screened = None
    for eye in eyes:
        walled = {end for end in ends if is_walled(eye, end, walls)} if walls else set()
        for corners in squares:
            lines = len(walled.intersection(corners))
            fewest = min(fewest, lines)
            if lines:
                continue
            near = list(screens) if near is None else near
            crossed = (how for box, how in near if any(passes_through(eye, end, box) for end in corners))
            if (screened := next(crossed, None)) is None:
                return NO_COVER
    return screened or Covering(_BY_LINES[fewest], Shelter.WALL)


def _low_obstacles(board: Board, a: Box, b: Box) -> Iterator[Screen]:
    for box in board.low_obstacles_between(a, b):
        yield box, Covering(Cover.HALF, Shelter.LOW_OBSTACLE)


def _corners(box: Box, walls: list[Segment]) -> list[Point]:
    """A box's corners. One that lies on a wall counts as just inside the box."""
    return [_inside(corner, box) if walls and lies_on(corner, walls) else corner for corner in box.corners()]


def _inside(corner: Square, box: Box) -> Point:
    x, y = corner
    return (
        x + (_JUST_INSIDE if x == box.x else -_JUST_INSIDE),
        y + (_JUST_INSIDE if y == box.y else -_JUST_INSIDE),
    )


def _apart(a: Point, b: Point) -> float:
    return hypot(a[0] - b[0], a[1] - b[1])
