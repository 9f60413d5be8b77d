"""Changes to a scenario's map. Each gives a new board or state, and leaves the old one as it was."""

from dataclasses import replace
from itertools import chain, count

import numpy as np

from game import limits
from game.client.editor.unit_edits import placed
from game.files.boards.endless import road_hazards
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id
from game.rules.road.endless import without_finishes
from game.rules.space.board import Board, Door
from game.rules.space.door_placement import walls_round
from game.rules.space.footing import Mask
from game.rules.space.grid import Box, Facing, Point, Square
from game.rules.space.outlines import as_lines, as_pieces, clipped, clipped_doors
from game.rules.space.sightlines import WallPiece
from game.rules.space.terrain import Terrain
from game.rules.state import Endless, State
from game.rules.turns.sides import Goal

LEAST_SIDE = 4


def painted(board: Board, squares: Mask, terrain: Terrain) -> Board:
    rows = list(board.rows)
    # Rows that stay are shared with the earlier boards that undo keeps.
    for y in np.flatnonzero(squares.any(axis=1)):
        rows[y] = np.where(squares[y], ord(terrain), board.letters[y]).astype(np.uint8).tobytes().decode()
    return replace(board, rows=tuple(rows))


def with_wall(board: Board, start: Point, end: Point) -> Board:
    """A wall that starts where the last one ended goes on from it."""
    if board.walls and board.walls[-1][-1] == start:
        return replace(board, walls=(*board.walls[:-1], (*board.walls[-1], end)))
    return replace(board, walls=(*board.walls, (start, end)))


def with_door(board: Board, start: Point, end: Point) -> Board:
    """A door takes the place of any wall that it lies along."""
    door = Door(start, end)
    return replace(board, walls=walls_round(door, board.walls), doors=(*board.doors, door))


def without(board: Board, thing: Door | WallPiece) -> Board:
    """Without a door, or one straight piece of wall."""
    if isinstance(thing, Door):
        return replace(board, doors=tuple(door for door in board.doors if door != thing))
    pieces = as_pieces(board.walls)
    is_kept = (pieces != as_pieces([(thing[:2], thing[2:])])).any(axis=1)
    return replace(board, walls=as_lines(pieces[is_kept]))


def new_zone_name(board: Board) -> str:
    return next(name for name in chain(["exit"], (f"zone-{n}" for n in count(2))) if name not in board.zones)


def with_zone(state: State, name: str, box: Box) -> State:
    """The first zone becomes the goal of the first side, if that has none."""
    sides = state.sides
    if not state.board.zones and sides and sides[0].goal == Goal():
        sides = (replace(sides[0], goal=Goal(reach=name)), *sides[1:])
    return replace(state, board=replace(state.board, zones=state.board.zones | {name: box}), sides=sides)


def renamed_zone(state: State, old: str, given: str | None) -> State:
    """Goals follow their zone. With no name it is removed, and so are they."""
    new = given and as_id(given)
    if new == "" or (new != old and new in state.board.zones):
        raise FileError(f"there is already a zone named {quoted(new)}" if new else "a zone needs a name")
    zones = {each: box for name, box in state.board.zones.items() if (each := new if name == old else name)}
    sides = tuple(
        replace(side, goal=replace(side.goal, reach=new)) if side.goal.reach == old else side
        for side in state.sides
    )
    return replace(state, board=replace(state.board, zones=zones), sides=sides)


def running_on(state: State, edge: Facing | None) -> State:
    """As in play, a lead takes the place of a finish and of the round limit."""
    if edge is None:
        return replace(state, endless=None)
    road = state.endless or Endless(edge, hazards=road_hazards())
    return replace(state, endless=replace(road, edge=edge), sides=without_finishes(state), round_limit=None)


def is_allowed_size(width: int, height: int) -> bool:
    return min(width, height) >= LEAST_SIDE and max(width, height) <= limits.MAP_SIDE


def resized(state: State, width: int, height: int, shift: Square = (0, 0)) -> State:
    """Everything moves by `shift`. New squares are open ground."""
    if not is_allowed_size(width, height):
        raise FileError(f"a map's sides must be from {LEAST_SIDE} to {limits.MAP_SIDE:,} squares")
    board, (dx, dy), ground = state.board, shift, Terrain.GROUND

    def moved(point: Point) -> Point:
        return point[0] + dx, point[1] + dy

    rows = [(ground * dx + row[max(0, -dx) :])[:width].ljust(width, ground) for row in board.rows]
    rows = ([ground * width] * dy + rows[max(0, -dy) :] + [ground * width] * height)[:height]
    doors = (Door(moved(door.start), moved(door.end), door.closed) for door in board.doors)
    picture = board.picture
    if picture:
        x, y, across, down = picture.area
        picture = replace(picture, area=(round(x + dx, 4), round(y + dy, 4), across, down))
    walls = tuple(part for wall in board.walls for part in clipped(map(moved, wall), width, height))
    kept = clipped_doors(doors, width, height)
    new = replace(board, rows=tuple(rows), walls=walls, doors=kept, zones={}, picture=picture)
    return on_map(state, new, shift)


def on_map(state: State, board: Board, shift: Square = (0, 0)) -> State:
    """The same game on another map. Units and zones that would be off it come to its edge."""
    dx, dy = shift
    zones = {
        name: kept_on(board, zone._replace(x=zone.x + dx, y=zone.y + dy))
        for name, zone in state.board.zones.items()
        if not board.zones or any(side.goal.reach == name for side in state.sides)
    }
    moved = replace(state, board=replace(board, zones=zones | board.zones))
    for unit in state.units:
        if unit.at:
            moved = placed(moved, unit, (unit.at[0] + dx, unit.at[1] + dy))
    return moved


def kept_on(board: Board, box: Box) -> Box:
    width, height = min(box.width, board.width), min(box.height, board.height)
    x, y = max(0, min(box.x, board.width - width)), max(0, min(box.y, board.height - height))
    return Box(x, y, width, height)
