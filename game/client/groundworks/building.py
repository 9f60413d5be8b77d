"""The tools for thin walls and doors."""

from math import dist, floor

import pygame
from pygame import Vector2

from game.client.board import placing
from game.client.groundworks.tool import Tool, square_at
from game.client.ui.canvas import Canvas
from game.palette import ACCENT, HEADING, INK, TEXT, Colour
from game.rules.commands import GmBuild, Masonry
from game.rules.space.board import Board, Door
from game.rules.space.grid import SQUARE_FEET, Point
from game.rules.space.sightlines import lies_on

NEAR = 0.3
"""Within so many squares, the pointer is on a line."""


class EdgeTool(Tool):
    """Its lines run between grid corners, or with Shift held between tenths of a square."""

    def corner(self, at: Vector2) -> Point:
        places, board = 1 if pygame.key.get_mods() & pygame.KMOD_SHIFT else 0, self.site.board
        return max(0, min(board.width, round(at.x, places))), max(0, min(board.height, round(at.y, places)))

    def draw_line(self, canvas: Canvas, start: Point, end: Point, colour: Colour = ACCENT) -> None:
        ends = [self.site.camera.to_screen(point) for point in (start, end)]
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
            self.site.work([GmBuild(Masonry.WALL, first, last)])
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
        board = self.site.board
        if door := self._door(start, at):
            self.site.work([swinging(door)])
        elif board.box.holds(square_at(at)) or not self._is_click(start, at):
            self.site.work([GmBuild(Masonry.DOOR, *self._ends(start, at))])

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        start = at if self.start is None else self.start
        if door := self._door(start, at):
            self.tag(canvas, "Open" if door.closed else "Close")
        elif self.site.board.box.holds(square_at(at)) or not self._is_click(start, at):
            self.draw_line(canvas, *self._ends(start, at), HEADING)

    def _is_click(self, start: Vector2, at: Vector2) -> bool:
        return start.distance_to(at) < NEAR or self.corner(start) == self.corner(at)

    def _door(self, start: Vector2, at: Vector2) -> Door | None:
        return door_at(self.site.board, at) if self._is_click(start, at) else None

    def _ends(self, start: Vector2, at: Vector2) -> tuple[Point, Point]:
        if not self._is_click(start, at):
            return self.corner(start), self.corner(at)
        if abs(at.x - round(at.x)) < abs(at.y - round(at.y)):
            return (round(at.x), floor(at.y)), (round(at.x), floor(at.y) + 1)
        return (floor(at.x), round(at.y)), (floor(at.x) + 1, round(at.y))


def door_at(board: Board, at: Vector2) -> Door | None:
    near = (door for door in board.doors if lies_on((at.x, at.y), [(*door.start, *door.end)], NEAR))
    return min(near, key=lambda door: dist(door.centre, at), default=None)


def swinging(door: Door) -> GmBuild:
    return GmBuild(Masonry.OPEN if door.closed else Masonry.DOOR, door.start, door.end)
