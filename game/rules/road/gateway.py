"""Where a map lets an endless road out: at a way to its edge that it has, or by a cutting."""

import dataclasses
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from game.rules.events import Painted, Rebuilt, RoadOpened
from game.rules.lands.legs import MIDDLE
from game.rules.resolution import Resolution
from game.rules.space.bearing import Bearing
from game.rules.space.board import Board
from game.rules.space.footing import Gait, Going, Mask
from game.rules.space.grid import FACINGS, Box, Point, Size, Square, boxes_of
from game.rules.space.outlines import clipped
from game.rules.space.terrain import SOLID, Terrain
from game.rules.state import Endless
from game.rules.units.unit import Unit
from game.rules.values import replace

_GATE = 6
"""Squares across, which is room for the largest machine."""


def open_road(play: Resolution, road: Endless) -> None:
    """It leaves where the foremost machine can get nearest to the edge, and by a road if there is one."""
    state, board = play.state, play.state.board
    bearing = Bearing.of(board, road.edge)
    standing = [each for each in state.units if each.at]
    movers: list[Unit] = [each for each in state.machines.values() if state.is_running(each)]
    first = max(movers or standing, key=lambda each: bearing.seen(each.box).x, default=None)
    way = _furthest(board, bearing, first) if first else Box(bearing.length - 1, 0, 1, bearing.breadth)
    paved = [
        y for y in range(way.y, way.y + way.height) if _is_road(board, bearing, way.x + way.width - 1, y)
    ]
    line = paved[len(paved) // 2] if paved else way.y + way.height // 2
    across = min(_GATE, bearing.breadth)
    top = min(max(0, line - across // 2), bearing.breadth - across)
    _cut(play, bearing.box(Box(way.x, top, bearing.length - way.x, across)))
    line = top + across // 2
    is_open = way.x + way.width == bearing.length
    mouth = min(MIDDLE, max(line - way.y, way.y + way.height - line)) if is_open else 0
    play.emit(RoadOpened(replace(road, line=line, mouth=mouth)))


def _is_road(board: Board, bearing: Bearing, x: int, y: int) -> bool:
    return board.terrain(bearing.box(Box(x, y, 1, 1))[:2]) is Terrain.ROAD


def _furthest(board: Board, bearing: Bearing, unit: Unit) -> Box:
    """The best stretch of the ground nearest to the edge that a unit can reach, as the bearing sees it."""
    assert unit.at is not None
    span = unit.size.span
    rows, columns = _reach(dataclasses.replace(board, doors=()), unit.size, unit.at).nonzero()
    along, across = (columns, rows) if bearing.edge.step[0] else (rows, columns)
    ahead = along * sum(bearing.edge.step)
    nearest = np.flatnonzero(ahead == ahead.max())
    x = bearing.seen(Box(int(columns[nearest[0]]), int(rows[nearest[0]]), span, span)).x
    runs = groupby(enumerate(sorted(across[nearest].tolist())), key=lambda each: each[1] - each[0])
    ways = [Box(x, ys[0], span, len(ys) + span - 1) for ys in ([y for _, y in run] for _, run in runs)]

    def merit(way: Box) -> tuple[bool, int]:
        return any(_is_road(board, bearing, *square) for square in way.squares()), way.height

    return max(ways, key=merit)


def _reach(board: Board, size: Size, at: Square) -> Mask:
    """Every north-west square to which wheels can get from one."""
    footing = board.footing(size, Gait.WHEELS)
    passable = footing.steps.reshape(len(FACINGS), -1) <= Going.DIFFICULT
    offsets = np.array([[way.step[1] * board.width + way.step[0]] for way in FACINGS])
    reached = np.zeros(footing.standable.size, bool)
    front = np.array([at[1] * board.width + at[0]])
    while front.size:
        reached[front] = True
        onward = np.unique((front + offsets)[passable[:, front]])
        front = onward[~reached[onward]]
    return reached.reshape(footing.standable.shape)


def _cut(play: Resolution, gate: Box) -> None:
    """Clear a box of all that is solid."""
    board = play.state.board
    if solid := boxes_of(square for square in gate.squares() if board.terrain(square) in SOLID):
        play.emit(Painted(Terrain.ROAD, solid))
    remains = {wall: list(_outside(wall, gate)) for wall in board.walls if any(_inside(wall, gate))}
    doors = tuple(each for each in board.doors if not any(_inside((each.start, each.end), gate)))
    if remains or doors != board.doors:
        play.emit(Rebuilt(tuple(remains), tuple(part for left in remains.values() for part in left), doors))


def _inside(line: tuple[Point, ...], box: Box) -> Iterator[tuple[Point, ...]]:
    for part in clipped([(x - box.x, y - box.y) for x, y in line], box.width, box.height):
        yield tuple((round(x + box.x, 4), round(y + box.y, 4)) for x, y in part)


def _outside(line: tuple[Point, ...], box: Box) -> Iterator[tuple[Point, Point]]:
    for start, end in pairwise(line):
        enters, leaves = next(_inside((start, end), box), (end, end))
        yield from (piece for piece in ((start, enters), (leaves, end)) if piece[0] != piece[1])
