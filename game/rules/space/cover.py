"""Cover from a rider's place and from terrain.

A line that brushes an edge does not cross it, but none slips through where two walls meet. Where a wall cuts
a square, only the part on its centre's side counts, so a wall a little off the grid acts as one on it.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain

from game.rules.events import Covering, Shelter
from game.rules.space.board import Board, Obstacles
from game.rules.space.grid import Box, Point, Square
from game.rules.space.sightlines import (
    WallPiece,
    is_walled,
    passes_through,
    touching,
)
from game.rules.space.templates import own_corner, sides_of
from game.rules.state import State
from game.rules.units.designs import CLINGING
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Machine, Unit

Screen = tuple[Box, Covering]
"""Something that gives half cover to whatever is behind it."""

NO_COVER = Covering()
_BEHIND_LOW_OBSTACLE = Covering(Cover.HALF, Shelter.LOW_OBSTACLE)
_BY_LINES = (Cover.NONE, Cover.HALF, Cover.HALF, Cover.THREE_QUARTERS, Cover.TOTAL)
_joined = lru_cache(maxsize=1 << 11)(Box.joined)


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
        return (
            Covering(Cover.TOTAL, Shelter.HULL, near.name)
            if _hull_parts(state, attacker, target)
            else NO_COVER
        )
    return at_best(state, target, covering_between(state, near.box, far.box, (near.name, far.name)))


def _hull_parts(state: State, a: Unit, b: Unit) -> bool:
    """Whether one of two riders of a vehicle is under its total cover, and the other is not."""
    if a.aboard is None or b.aboard is None or state.machines[a.aboard].is_rig:
        return False
    return (place_cover(state, a) is Cover.TOTAL) != (place_cover(state, b) is Cover.TOTAL)


def at_best(state: State, target: Unit, terrain: Covering) -> Covering:
    """The better of some cover and that of a rider's place."""
    place = place_cover(state, target)
    if place and place >= terrain.cover:
        return Covering(place, Shelter.PLACE, state.body(target).name)
    return terrain


def covering_between(state: State, a: Box, b: Box, ends: Collection[str] = ()) -> Covering:
    """Cover from terrain, smoke and the units in the way, which those named as the `ends` are not."""
    bounds, board = _joined(a, b), state.board
    if board.patches and a.steps_to(b) > 1:
        for veil in board.veils:
            if any(passes_through(a.centre, b.centre, area) for area in veil.areas):
                return Covering(Cover.TOTAL, Shelter.HAZARD, veil.hazard.name)
    for name in ends:
        if name in state.creatures and state.creatures[name].is_aloft:
            board = state.board.from_the_air
    # Two that are side by side and fill their bounds leave no room for a third.
    if bounds.width * bounds.height == a.width * a.height + b.width * b.height and not a.overlaps(b):
        return terrain_covering(board, a, b)
    others = [
        (box, _behind(unit.name))
        for unit, box in state.blockers()
        if bounds.overlaps(box) and unit.name not in ends
    ]
    return terrain_covering(board, a, b, others)


def terrain_covering(board: Board, a: Box, b: Box, others: Iterable[Screen] = ()) -> Covering:
    """Cover from the best corner of one footprint to the most exposed square of another."""
    return _terrain_covering(board.obstacles, a, b, tuple(others))


@lru_cache(maxsize=1 << 11)
def _terrain_covering(obstacles: Obstacles, a: Box, b: Box, others: tuple[Screen, ...]) -> Covering:
    walls = obstacles.walls_between(a, b)
    return _least(_corners(a, walls), b, walls, chain(_low_obstacles(obstacles, a, b), others))


def is_in_sight(board: Board, a: Box, b: Box) -> bool:
    """Whether no wall wholly parts two footprints."""
    return _is_in_sight(board.obstacles, a, b)


@lru_cache(maxsize=1 << 10)
def _is_in_sight(obstacles: Obstacles, a: Box, b: Box) -> bool:
    walls = obstacles.walls_between(a, b)
    if not walls:
        return True
    ends = chain.from_iterable(_square_corners(b, walls))
    eyes = _corners(a, walls)
    return any(not is_walled(eye, end, walls) for end in ends for eye in eyes)


def sighted_corner(board: Board, firer: Box, corner: Square) -> Point | None:
    """A grid corner as a firer sees it, on the near side of any wall; None with no clear line."""
    walls = board.walls_between(firer, Box.around(corner))
    eyes = _corners(firer, walls)
    for point in sides_of(board, corner, firer.centre, walls):
        if any(not is_walled(eye, point, walls) for eye in eyes):
            return point
    return None


def area_cover(board: Board, origin: Point, target: Box) -> Cover:
    """What terrain gives something that an area has reached, seen from the area's centre."""
    return _area_cover(board.obstacles, origin, target)


@lru_cache(maxsize=1 << 10)
def _area_cover(obstacles: Obstacles, origin: Point, target: Box) -> Cover:
    around = Box.around((round(origin[0]), round(origin[1])))
    walls = obstacles.walls_between(around, target)
    least = _least([origin], target, walls, _low_obstacles(obstacles, around, target))
    return min(least.cover, Cover.THREE_QUARTERS)


def _least(eyes: list[Point], target: Box, walls: list[WallPiece], screens: Iterable[Screen]) -> Covering:
    """The least cover from any eye to any square. Screens are looked at only if the walls leave a gap."""
    if not walls and not (screens := list(screens)):
        return NO_COVER
    squares = _square_corners(target, walls)
    fewest = len(_BY_LINES) - 1
    near: list[Screen] | None = None
    screened = None
    for eye in eyes:
        # Neighbouring squares share corners, so each line is traced once, when it is first needed.
        walled: dict[Point, bool] = {}
        for corners in squares:
            lines = 0
            if walls:
                for end in corners:
                    if end not in walled:
                        walled[end] = is_walled(eye, end, walls)
                    if walled[end]:
                        lines += 1
                        if lines >= fewest:
                            break
            fewest = min(fewest, lines)
            if lines:
                continue
            near = list(screens) if near is None else near
            if (screened := _first_crossed(eye, corners, near)) is None:
                return NO_COVER
    return screened or Covering(_BY_LINES[fewest], Shelter.WALL)


def _first_crossed(eye: Point, ends: list[Point], screens: list[Screen]) -> Covering | None:
    for box, how in screens:
        for end in ends:
            if passes_through(eye, end, box):
                return how
    return None


def _low_obstacles(obstacles: Obstacles, a: Box, b: Box) -> Iterator[Screen]:
    for box in obstacles.low_between(a, b):
        yield box, _BEHIND_LOW_OBSTACLE


@lru_cache(maxsize=1 << 8)
def _behind(unit: str) -> Covering:
    return Covering(Cover.HALF, Shelter.UNIT, unit)


def _corners(box: Box, walls: list[WallPiece]) -> list[Point]:
    """Each corner of a box, as far as the box's own side of any wall reaches."""
    walls = walls and touching(box, walls)
    if not walls:
        return list(box.corners())
    return [own_corner(corner, box, walls) for corner in box.corners()]


def _square_corners(box: Box, walls: list[WallPiece]) -> list[list[Point]]:
    """The `_corners` of each square of a box."""
    if not (walls := touching(box, walls)):
        return [[(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] for x, y in box.squares()]
    return [_corners(Box(x, y, 1, 1), walls) for x, y in box.squares()]
