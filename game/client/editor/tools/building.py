"""The tools for thin walls, doors and zones, and the eraser."""

from math import dist, floor

import pygame
from pygame import Vector2

from game import limits
from game.client.board import placing
from game.client.editor import map_edits, unit_edits
from game.client.editor.tools.tool import Tool, spanned, square_at
from game.client.editor.workspace import Workspace
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.palette import ACCENT, HEADING, INK, SKID, TEXT, Colour
from game.rules.space.board import Board, Door
from game.rules.space.grid import SQUARE_FEET, Box, Point
from game.rules.space.sightlines import WallIndex, WallPiece, lies_on
from game.rules.units.unit import Unit
from game.words import terms

_NEAR = 0.3


class EdgeTool(Tool):
    """Its lines run between grid corners, or with Shift held between tenths of a square."""

    def corner(self, at: Vector2) -> Point:
        places, board = 1 if pygame.key.get_mods() & pygame.KMOD_SHIFT else 0, self.workspace.board
        return max(0, min(board.width, round(at.x, places))), max(0, min(board.height, round(at.y, places)))

    def draw_line(self, canvas: Canvas, start: Point, end: Point, colour: Colour = ACCENT) -> None:
        ends = [self.workspace.camera.to_screen(point) for point in (start, end)]
        if start != end:
            canvas.line(ends[0], ends[1], colour, 4)
        for point in ends:
            canvas.box(placing.spot_rect(point, 12), TEXT, INK, line=2, radius=6)


class WallTool(EdgeTool):
    name, icon, key = "Wall", "wall", "W"
    hint = "Drag a thin wall, or click from corner to corner and end with Esc. Shift leaves the grid."

    _anchor: Point | None = None

    def release(self, start: Vector2, at: Vector2) -> None:
        first, last = self._anchor or self.corner(start), self.corner(at)
        if first != last:
            self.workspace.edit_board(map_edits.with_wall(self.workspace.board, first, last))
        # A click begins a chain and a click on its end finishes it. A drag makes one wall.
        goes_on = first != last if self._anchor else first == last
        self._anchor = last if goes_on else None

    def cancel(self) -> bool:
        anchor, self._anchor = self._anchor, None
        return super().cancel() or anchor is not None

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        first, last = self._anchor or self.corner(at if self.start is None else self.start), self.corner(at)
        self.draw_line(canvas, first, last)
        if first != last:
            self.tag(canvas, f"{dist(first, last) * SQUARE_FEET:.0f} ft")


class DoorTool(EdgeTool):
    name, icon, key = "Door", "door", "D"
    hint = "Click a square's side for a door, or drag a wider one. Click a door to open or close it."

    def release(self, start: Vector2, at: Vector2) -> None:
        board = self.workspace.board
        if door := self._door(start, at):
            self.workspace.edit_board(swung(board, door))
        elif board.box.holds(square_at(at)) or not self._is_click(start, at):
            self.workspace.edit_board(map_edits.with_door(board, *self._ends(start, at)))

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        start = at if self.start is None else self.start
        if door := self._door(start, at):
            self.tag(canvas, "Open" if door.closed else "Close")
        elif self.workspace.board.box.holds(square_at(at)) or not self._is_click(start, at):
            self.draw_line(canvas, *self._ends(start, at), HEADING)

    def _is_click(self, start: Vector2, at: Vector2) -> bool:
        return start.distance_to(at) < _NEAR or self.corner(start) == self.corner(at)

    def _door(self, start: Vector2, at: Vector2) -> Door | None:
        return door_at(self.workspace.board, at) if self._is_click(start, at) else None

    def _ends(self, start: Vector2, at: Vector2) -> tuple[Point, Point]:
        if not self._is_click(start, at):
            return self.corner(start), self.corner(at)
        if abs(at.x - round(at.x)) < abs(at.y - round(at.y)):
            return (round(at.x), floor(at.y)), (round(at.x), floor(at.y) + 1)
        return (floor(at.x), round(at.y)), (floor(at.x) + 1, round(at.y))


class ZoneTool(Tool):
    name, icon, key = "Zone", "flag", "Z"
    hint = "Drag a zone. A side can have reaching it as its goal."

    def release(self, start: Vector2, at: Vector2) -> None:
        workspace = self.workspace
        if len(workspace.board.zones) >= limits.ZONES:
            workspace.warn(f"A map holds at most {limits.ZONES} zones.")
        elif box := self._box(start, at):
            name = map_edits.new_zone_name(workspace.board)
            workspace.edit(map_edits.with_zone, name, box)
            workspace.select(zone=name)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        if box := self._box(at if self.start is None else self.start, at):
            self.outline(canvas, box, HEADING)
            if self.start is not None:
                self.tag(canvas, f"{box.width} × {box.height}")

    def _box(self, start: Vector2, at: Vector2) -> Box | None:
        inside = pygame.Rect(spanned(start, at)).clip(self.workspace.board.box)
        return Box(*inside) if inside else None


class EraseTool(EdgeTool):
    name, icon, key = "Erase", "eraser", "X"
    hint = "Click a unit, door, wall or zone to remove it, or drag across walls. Paint ground over terrain."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._index = Latest(WallIndex)

    def press(self, at: Vector2) -> None:
        super().press(at)
        self._gesture, self._last = object(), at
        match self._target(at):
            case str(zone):
                self.workspace.edit(map_edits.renamed_zone, zone, None)
            case Door() | tuple() | None:
                self.drag(at)
            case unit:
                self.workspace.edit(unit_edits.removed, unit.name)

    def drag(self, at: Vector2) -> None:
        board, steps = self.workspace.board, int(self._last.distance_to(at) / _NEAR) + 1
        for step in range(steps + 1):
            if line := self._line_at(self._last.lerp(at, step / steps)):
                board = map_edits.without(board, line)
        self._last = at
        self.workspace.edit_board(board, self._gesture)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        match target := self._target(at):
            case None:
                return
            case str():
                self.outline(canvas, self.workspace.board.zones[target], SKID)
                name = terms.label(target)
            case Door():
                self.draw_line(canvas, target.start, target.end, SKID)
                name = "door"
            case (x0, y0, x1, y1):
                self.draw_line(canvas, (x0, y0), (x1, y1), SKID)
                name = "wall"
            case _:
                self.outline(canvas, self.workspace.state.box(target), SKID)
                name = target.name
        self.tag(canvas, f"Remove {name}", SKID)

    def _target(self, at: Vector2) -> Unit | Door | WallPiece | str | None:
        return self.workspace.unit_at(at) or self._line_at(at) or zone_at(self.workspace.board, at)

    def _line_at(self, at: Vector2) -> Door | WallPiece | None:
        board = self.workspace.board
        here = Box.around((round(at.x), round(at.y)))
        walls = self._index(board.thin_walls).between(here, here)
        near = (wall for wall in walls if lies_on((at.x, at.y), [wall], _NEAR))
        return door_at(board, at) or next(near, None)


def door_at(board: Board, at: Vector2) -> Door | None:
    near = (door for door in board.doors if lies_on((at.x, at.y), [(*door.start, *door.end)], _NEAR))
    return min(near, key=lambda door: dist(door.centre, at), default=None)


def swung(board: Board, door: Door) -> Board:
    return board.with_door(board.doors.index(door), not door.closed)


def zone_at(board: Board, at: Vector2) -> str | None:
    return next((name for name, zone in reversed(board.zones.items()) if zone.holds(square_at(at))), None)
