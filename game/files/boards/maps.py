"""Maps: a grid of terrain letters, with thin walls, doors and zones."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from game import limits
from game.files import folders, formats
from game.files.errors import FileError, quoted, within
from game.files.images import pictures
from game.files.schema.entry import Entry
from game.files.schema.fields import BY_ID, LISTED, BoxField, Flag, Name, PointField, Reference, one_of, real
from game.files.schema.spelling import as_id, pick
from game.files.storage.disk import beside, read_toml
from game.rules.space.board import Board, Door, Picture
from game.rules.space.grid import Box, Point
from game.rules.space.outlines import spread
from game.rules.space.terrain import Terrain

THEMES = ("canyon", "ruins", "salt-flats", "quarry")

VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

_NOT_TERRAIN = re.compile(f"[^{re.escape(''.join(Terrain))}]")
_PIECES = Field(max_length=limits.WALL_PIECES, fail_fast=True)
_SPACED = re.compile(r"\S(?:\s++\S)++")


def _joined(grid: object) -> object:
    return "\n".join(grid) if isinstance(grid, list) and all(isinstance(row, str) for row in grid) else grid


class DoorEntry(Entry):
    start: PointField = Field(alias="from")
    to: PointField
    closed: Flag = True


_Squares = Annotated[float, real(-limits.NUMBER, limits.NUMBER)]


class PictureEntry(Entry):
    file: Reference
    at: PointField = (0, 0)
    size: tuple[_Squares, _Squares] | None = None

    def picture(self, path: Path, board: Board) -> Picture:
        with within("picture"):
            (x, y), (width, height) = self.at, self.size or (board.width, board.height)
            return Picture(pictures.find_picture(self.file, path), (x, y, width, height))


def _picture_table(value: object) -> object:
    return {"file": value} if isinstance(value, str) else value


class MapEntry(Entry):
    name: Name | None = None
    theme: Annotated[str, one_of("theme", {theme: theme for theme in THEMES})] = THEMES[0]
    grid: Annotated[str, BeforeValidator(_joined)]
    walls: Annotated[list[Annotated[list[PointField], _PIECES]], _PIECES] = Field(default_factory=list)
    doors: Annotated[list[DoorEntry], _PIECES, LISTED] = Field(default_factory=list)
    zones: Annotated[dict[str, BoxField], Field(max_length=limits.ZONES), BY_ID] = Field(default_factory=dict)
    roofed: Flag = False
    picture: Annotated[PictureEntry | None, BeforeValidator(_picture_table)] = None

    def board(self, path: Path = Path()) -> Board:
        """`path` is the file that holds this table. Its picture is found from there."""
        rows = [row.strip() for row in self.grid.lower().splitlines() if row.strip()]
        # A space between every two letters only squares up the picture. Any other might mean a square.
        if all(_SPACED.fullmatch(row) for row in rows):
            rows = ["".join(row.split()) for row in rows]
        board = Board(
            tuple(rows),
            tuple(tuple(wall) for wall in self.walls),
            tuple(Door(door.start, door.to, door.closed) for door in self.doors),
            {name: Box(*zone) for name, zone in self.zones.items()},
            self.name or "",
            self.theme,
            roofed=self.roofed,
        )
        if self.picture and rows:
            board = replace(board, picture=self.picture.picture(path, board))
        check_board(board)
        return board


def is_vtt(path: Path) -> bool:
    return path.suffix.lower() in VTT_SUFFIXES


def is_map(path: Path) -> bool:
    """Whether a file is a map or a picture for one, as opposed to a whole scenario."""
    if is_vtt(path) or pictures.is_picture(path):
        return True
    with suppress(FileError):
        return path.suffix.lower() == ".toml" and "grid" in map(as_id, read_toml(path))
    return False


def read_map(path: Path) -> Board:
    """A map file, in this game's TOML or in Universal VTT."""
    with within(file=path):
        if not is_vtt(path):
            return MapEntry.read(read_toml(path, formats.MAP)).board(path)
        from game.files.boards.uvtt import read_vtt

        return read_vtt(path)


def find_map(reference: str, scenario: Path) -> Board:
    """The map that a scenario names: a bundled one, or a file by its path from the scenario."""
    bundled = folders.by_stem(folders.boards_folder())
    if as_id(reference) not in bundled:
        if pictures.is_picture(Path(reference)):
            raise FileError("a picture has no grid; open it in the editor, or give it as a map's picture")
        if path := beside(scenario, reference) or beside(scenario, f"{reference}.toml"):
            return read_map(path)
        if re.search(r"[./\\]", reference):
            raise FileError(f"there is no file {quoted(reference)} in {scenario.absolute().parent}")
    return read_map(pick("map", reference, bundled))


def check_board(board: Board) -> None:
    """Raise a `FileError` unless the rules can be played on a board."""
    _check_grid(board.rows)
    lines = {f"walls #{n}": wall for n, wall in enumerate(board.walls, 1)}
    lines |= {f"doors #{n}": (door.start, door.end) for n, door in enumerate(board.doors, 1)}
    for place, line in lines.items():
        _check_line(board, line, place)
    pieces = [piece for line in lines.values() for piece in pairwise(line)]
    if len(pieces) > limits.WALL_PIECES:
        raise FileError(f"there are more than the limit of {limits.WALL_PIECES:,} straight pieces", "walls")
    if spread(pieces) > limits.WALL_SPREAD:
        raise FileError(
            f"long slanting walls span more than the limit of {limits.WALL_SPREAD:,} squares", "walls"
        )
    for name, zone in board.zones.items():
        with within("zones", name):
            check_area(board, zone)
    if board.picture:
        area = board.picture.area
        if min(area[2:]) < 0.1 or max(map(abs, area)) > limits.NUMBER:
            raise FileError(f"its size must be from 0.1 to {limits.NUMBER:,} squares", "picture")


def check_area(board: Board, area: Box) -> None:
    if min(area.width, area.height) < 1:
        raise FileError("its width and height must be at least 1")
    if not board.box.encloses(area):
        raise FileError(f"{list(area)} {off_map(board)}")


def off_map(board: Board) -> str:
    return f"is not within the map, which is {board.width} by {board.height} squares counted from 0"


def _check_grid(rows: tuple[str, ...]) -> None:
    if not rows or not rows[0]:
        raise FileError("has no squares", "grid")
    width = len(rows[0])
    if max(width, len(rows)) > limits.MAP_SIDE:
        raise FileError(f"is {width} by {len(rows)} squares; the limit is {limits.MAP_SIDE:,} a side", "grid")
    for y, row in enumerate(rows):
        if stray := _NOT_TERRAIN.search(row):
            legend = ", ".join(f"{terrain} {terrain.label}" for terrain in Terrain)
            cause = f"{quoted(stray[0])} is not a terrain letter ({legend})"
            raise FileError(cause, f"grid row {y + 1}", f"column {stray.start() + 1}")
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    for y, length in enumerate(lengths):
        if length != usual:
            cause = f"has {length} squares, but row {lengths.index(usual) + 1} has {usual}"
            raise FileError(cause, f"grid row {y + 1}")


def _check_line(board: Board, line: tuple[Point, ...], place: str) -> None:
    if len(set(line)) < 2:
        raise FileError("needs at least two different points", place)
    for x, y in line:
        if not board.has_point((x, y)):
            raise FileError(f"[{x:g}, {y:g}] {off_map(board)}", place)
