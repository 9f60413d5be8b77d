"""Moving the board's frame along the road. Whatever has a square is renumbered, and stays where it was."""

import dataclasses
from collections.abc import Iterable

import numpy as np

from game.rules import commands
from game.rules.commands import GmCommand
from game.rules.space.bearing import Number
from game.rules.space.board import Board, Door, Picture, rows_of
from game.rules.space.grid import Box, Point, Square
from game.rules.space.outlines import clipped, clipped_doors
from game.rules.space.templates import Template
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.values import replace


def reframe(state: State, frame: Box, leg: Board, at: Square) -> None:
    """The board becomes what the `frame` holds of it and of a `leg`, whose corner is `at`."""
    state.board = _reframed(state.board, frame, leg, at)
    state.machines = {name: replace(each, at=_moved(each.at, frame)) for name, each in state.machines.items()}
    state.creatures = {
        name: replace(each, at=_moved(each.at, frame)) if each.at else each
        for name, each in state.creatures.items()
    }
    state.tethers = tuple(
        replace(each, anchor=_moved(each.anchor, frame)) if each.anchor else each for each in state.tethers
    )
    state.triggers = tuple(
        replace(each, rulings=tuple(_ruling(ruling, frame) for ruling in each.rulings))
        for each in state.triggers
    )


def _reframed(board: Board, frame: Box, leg: Board, at: Square) -> Board:
    """Where neither has land there is rock."""
    letters = np.full((frame.height, frame.width), ord(Terrain.WALL), np.uint8)
    walls: list[tuple[Point, ...]] = []
    zones: dict[str, Box] = {}
    for piece, (x, y) in ((board, (0, 0)), (leg, at)):
        # The frame, in the piece's own squares.
        there = frame._replace(x=frame.x - x, y=frame.y - y)
        for kept in areas_within([piece.box], there):
            left, top = kept.x + there.x, kept.y + there.y
            part = piece.letters[top : top + kept.height, left : left + kept.width]
            letters[kept.y : kept.y + kept.height, kept.x : kept.x + kept.width] = part
        for wall in piece.walls:
            walls += clipped([_moved(point, there) for point in wall], frame.width, frame.height)
        zones |= {name: kept for name, zone in piece.zones.items() for kept in areas_within([zone], there)}
    doors = (Door(_moved(each.start, frame), _moved(each.end, frame), each.closed) for each in board.doors)
    return dataclasses.replace(
        board,
        rows=rows_of(letters),
        walls=tuple(walls),
        doors=clipped_doors(doors, frame.width, frame.height),
        zones=zones,
        picture=board.picture and _picture(board.picture, frame),
        patches=tuple(
            replace(each, areas=areas) for each in board.patches if (areas := areas_within(each.areas, frame))
        ),
        origin=(board.origin[0] + frame.x, board.origin[1] + frame.y),
    )


def _picture(picture: Picture, frame: Box) -> Picture | None:
    (x, y), (width, height) = _moved(picture.area[:2], frame), picture.area[2:]
    is_kept = -width < x < frame.width and -height < y < frame.height
    return Picture(picture.key, (round(x, 4), round(y, 4), width, height)) if is_kept else None


def _moved(point: tuple[Number, Number], frame: Box) -> tuple[Number, Number]:
    return point[0] - frame.x, point[1] - frame.y


def areas_within(areas: Iterable[Box], frame: Box) -> tuple[Box, ...]:
    """What the frame holds of them, renumbered."""
    kept = []
    for area in filter(frame.overlaps, areas):
        x, y = _moved((area.x, area.y), frame)
        right, bottom = min(x + area.width, frame.width), min(y + area.height, frame.height)
        kept.append(Box(max(x, 0), max(y, 0), right - max(x, 0), bottom - max(y, 0)))
    return tuple(kept)


def _ruling(ruling: GmCommand, frame: Box) -> GmCommand:
    """One whose ground has gone is left off the map, and says so when its time comes."""
    match ruling:
        case commands.GmMove(to=(x, y)) | commands.GmAdd(to=(x, y)):
            return replace(ruling, to=_moved((x, y), frame))
        case commands.GmBuild(_, start, to):
            return replace(ruling, start=_moved(start, frame), to=_moved(to, frame))
        case commands.GmPaint() | commands.GmHazard() | commands.GmClear():
            gone = tuple(each._replace(x=each.x - frame.x, y=each.y - frame.y) for each in ruling.areas)
            return replace(ruling, areas=areas_within(ruling.areas, frame) or gone)
        case commands.GmDamage(Template() as area) | commands.GmHeal(Template() as area):
            aim = area.towards and _moved(area.towards, frame)
            return replace(ruling, target=replace(area, corner=_moved(area.corner, frame), towards=aim))
    return ruling
