"""Changes to a scenario's map. Each gives a new board or state, and leaves the old one as it was."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

from game import limits
from game.client.editor.unit_edits import placed
from game.files.boards.endless import road_hazards
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id
from game.rules.game_master.groundworks import Groundwork, worked
from game.rules.powers.vocabulary import Patch
from game.rules.road import retargeting
from game.rules.road.endless import without_finishes
from game.rules.road.reframing import areas_within
from game.rules.space.board import Board, Door
from game.rules.space.grid import Box, Facing, Point, Square
from game.rules.space.outlines import clipped, clipped_doors
from game.rules.space.terrain import Terrain
from game.rules.state import Endless, State
from game.rules.turns.sides import Goal

LEAST_SIDE = 4


def with_patches(board: Board, patches: Iterable[Patch]) -> Board:
    """They are numbered afresh, as a file's are."""
    return board.with_patches(replace(each, number=number) for number, each in enumerate(patches, 1))


def with_groundwork(state: State, moves: Sequence[Groundwork]) -> State:
    """Units stay where they are, for the review to speak of."""
    board = worked(state.board, moves)
    return replace(state, board=with_patches(board, board.patches))


def new_zone_name(board: Board, first: str, stem: str) -> str:
    return next(name for name in chain([first], (f"{stem}-{n}" for n in count(2))) if name not in board.zones)


def with_zone(state: State, name: str, box: Box) -> State:
    zones = state.board.zones | {name: box}
    if len(zones) > limits.ZONES:
        raise FileError(f"a map holds at most {limits.ZONES} zones")
    return replace(state, board=replace(state.board, zones=zones))


def with_goal_zone(state: State, name: str, box: Box) -> State:
    """The first zone that is no trigger's becomes the goal of the first side, if that has none."""
    sides, watched = state.sides, {trigger.zone for trigger in state.triggers}
    if watched.issuperset(state.board.zones) and sides and sides[0].goal == Goal():
        sides = (replace(sides[0], goal=Goal(reach=name)), *sides[1:])
    return with_zone(replace(state, sides=sides), name, box)


def renamed_zone(state: State, old: str, given: str | None) -> State:
    """Goals and triggers follow their zone. With no name it is removed, and so are they."""
    new = given and as_id(given)
    if new == "" or (new != old and new in state.board.zones):
        raise FileError(f"there is already a zone named {quoted(new)}" if new else "a zone needs a name")
    zones = {each: box for name, box in state.board.zones.items() if (each := new if name == old else name)}
    sides = tuple(
        replace(side, goal=replace(side.goal, reach=new)) if side.goal.reach == old else side
        for side in state.sides
    )
    triggers = retargeting.zone_renamed(state.triggers, old, new)
    return replace(state, board=replace(state.board, zones=zones), sides=sides, triggers=triggers)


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
    """The same game on another map. Units and zones come to its edge, and hazards are cut to it."""
    dx, dy = shift
    zones = {
        name: kept_on(board, zone._replace(x=zone.x + dx, y=zone.y + dy))
        for name, zone in state.board.zones.items()
        if not board.zones or name in retargeting.zones_wanted(state)
    }
    patches = (
        replace(patch, areas=areas)
        for patch in state.board.patches
        if (areas := areas_within(patch.areas, board.box._replace(x=-dx, y=-dy)))
    )
    board = with_patches(replace(board, zones=zones | board.zones), patches)
    moved = replace(state, board=board, triggers=retargeting.shifted(state.triggers, shift, board.box))
    for unit in state.units:
        if unit.at:
            moved = placed(moved, unit, (unit.at[0] + dx, unit.at[1] + dy))
    return moved


def kept_on(board: Board, box: Box) -> Box:
    width, height = min(box.width, board.width), min(box.height, board.height)
    x, y = max(0, min(box.x, board.width - width)), max(0, min(box.y, board.height - height))
    return Box(x, y, width, height)
