"""Universal VTT maps, as Dungeondraft, Dungeon Alchemist and others export them."""

import binascii
import re
from dataclasses import replace
from math import ceil, isclose
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game import limits
from game.files.boards.doorways import with_usable_doorways
from game.files.boards.maps import check_board
from game.files.errors import FileError, within
from game.files.images import pictures
from game.files.schema.entry import Entry, as_key
from game.files.schema.fields import Flag, real
from game.files.schema.spelling import name_of
from game.files.storage.disk import parse_json, read_text
from game.rules.space.board import Board, Door, Picture
from game.rules.space.door_placement import with_doors_hung
from game.rules.space.grid import Point
from game.rules.space.outlines import clipped, clipped_doors
from game.rules.space.terrain import Terrain

_Number = Annotated[float, real(-limits.NUMBER, limits.NUMBER)]
_IMAGE = re.compile(r'"image"\s*:\s*"')
_PATH = re.compile(r"[^\x00-\x1f]{1,400}\.\w{2,5}")


class _UvttTable(Entry):
    """Exporters add keys of their own, and write null for what they lack."""

    @classmethod
    def spelled(cls, data: dict[str, Any]) -> dict[str, Any]:
        known = cls.file_keys()
        keys = ((key if key in known else as_key(key), value) for key, value in data.items())
        return {key: value for key, value in keys if key in known and value is not None}


class _UvttPoint(_UvttTable):
    x: _Number
    y: _Number


_Line = Annotated[list[_UvttPoint], Field(fail_fast=True)]


class _UvttResolution(_UvttTable):
    map_size: _UvttPoint
    map_origin: _UvttPoint | None = None
    pixels_per_grid: _Number = 0


class _Portal(_UvttTable):
    bounds: _Line = Field(min_length=2)
    closed: Flag = True


class _Vtt(_UvttTable):
    resolution: _UvttResolution
    line_of_sight: list[_Line] = Field(default_factory=list, fail_fast=True)
    objects_line_of_sight: list[_Line] = Field(default_factory=list, fail_fast=True)
    portals: list[_Portal] = Field(default_factory=list, max_length=limits.VTT_DOORS)
    image: str = ""


def read_vtt(path: Path) -> Board:
    """All its squares are open ground: the format has walls, but no terrain."""
    with within(file=path):
        vtt = _Vtt.read(_parsed(read_text(path, limits.VTT_BYTES)))
        width, height = _squares(vtt.resolution.map_size)
        origin = vtt.resolution.map_origin or _UvttPoint(x=0, y=0)

        def placed(point: _UvttPoint) -> Point:
            return point.x - origin.x, point.y - origin.y

        lines = (*vtt.line_of_sight, *vtt.objects_line_of_sight)
        doors = (Door(placed(each.bounds[0]), placed(each.bounds[-1]), each.closed) for each in vtt.portals)
        board = Board(
            (Terrain.GROUND * width,) * height,
            tuple(part for line in lines for part in clipped(map(placed, line), width, height)),
            clipped_doors(doors, width, height),
            name=name_of(path),
        )
        check_board(board)
        board = with_usable_doorways(with_doors_hung(board))
        with within("image"):
            board = replace(board, picture=_picture(vtt, path))
        check_board(board)
        return board


def _parsed(text: str) -> object:
    # Parsed JSON takes many times its size, so only the picture may be large.
    image = _IMAGE.search(text)
    picture = max(0, text.find('"', image.end()) - image.end()) if image else 0
    if len(text) - picture > limits.VTT_OUTLINE_BYTES or text.count("{") > limits.VTT_POINTS:
        raise FileError(
            f"holds more than the limits of {limits.VTT_POINTS:,} points and "
            f"{limits.VTT_OUTLINE_BYTES // limits.MEGABYTE} MB besides its picture"
        )
    data = parse_json(text, "the map is damaged or cut short")
    if not isinstance(data, dict) or "resolution" not in map(as_key, data):
        raise FileError('this is JSON, but not a Universal VTT map: it has no "resolution"')
    return data


def _squares(size: _UvttPoint) -> tuple[int, int]:
    width, height = ceil(round(size.x, 2)), ceil(round(size.y, 2))
    if min(width, height) < 1 or max(width, height) > limits.MAP_SIDE:
        cause = f"is {size.x:g} by {size.y:g} squares; a side must be from 1 to {limits.MAP_SIDE:,}"
        raise FileError(cause, "resolution", "map_size")
    return width, height


def _picture(vtt: _Vtt, path: Path) -> Picture | None:
    image, size, pitch = vtt.image.strip(), vtt.resolution.map_size, vtt.resolution.pixels_per_grid
    if not image:
        return None
    key = pictures.find_picture(image, path) if _PATH.fullmatch(image) else pictures.hold(_decoded(image))
    if pictures.held(key) and pitch >= 1:
        width, height = pictures.size_of(key)
        # A picture that was only resized still has the map's shape. Any other keeps its own scale.
        if not isclose(width / height, size.x / size.y, rel_tol=0.02):
            return Picture(key, (0, 0, width / pitch, height / pitch))
    return Picture(key, (0, 0, size.x, size.y))


def _decoded(image: str) -> bytes:
    try:
        return binascii.a2b_base64(image.partition(",")[2] if image.startswith("data:") else image + "==")
    except ValueError as error:
        raise pictures.damaged() from error
