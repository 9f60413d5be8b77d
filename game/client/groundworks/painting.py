"""The tools that paint terrain."""

from collections.abc import Hashable
from dataclasses import replace
from math import ceil

import numpy as np
from pygame import Vector2

from game import limits
from game.client.groundworks.regions import patches
from game.client.groundworks.tool import Tool, Worksite, spanned, square_at
from game.client.groundworks.wash import Wash, colour_of
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.rules.commands import GmPaint
from game.rules.space.board import runs_in
from game.rules.space.footing import Mask
from game.rules.space.grid import SQUARE_FEET, Box, stacked


class TerrainTool(Tool):
    """It shows its squares as a wash, and paints them when the button comes up."""

    has_width = False
    _shown: tuple[object, Wash] | None = None

    def squares(self, start: Vector2, at: Vector2) -> Mask:
        raise NotImplementedError

    def release(self, start: Vector2, at: Vector2) -> None:
        terrain, wash, self._shown = self.site.settings.terrain, self._wash(start, at), None
        if (self.site.board.letters[wash.squares] != ord(terrain)).any():
            ys, xs, stops = runs_in(wash.squares)
            areas, most = (
                stacked(zip(xs.tolist(), ys.tolist(), (stops - xs).tolist(), strict=True)),
                limits.RECTANGLES,
            )
            self.site.work([GmPaint(terrain, areas[n : n + most]) for n in range(0, len(areas), most)], wash)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        self._wash(at if self.start is None else self.start, at).draw(canvas, self.site.camera)

    def looks(self, start: Vector2, at: Vector2) -> Hashable:
        """All that its squares take from the pointer."""
        width = self.site.settings.width if self.has_width else 1
        return square_at(start, width), square_at(at, width)

    def _wash(self, start: Vector2, at: Vector2) -> Wash:
        site = self.site
        key = self.looks(start, at), replace(site.settings), site.version
        if self._shown is None or self._shown[0] != key:
            colour = colour_of(site.settings.terrain, site.board)
            self._shown = key, Wash(self.squares(start, at), colour)
        return self._shown[1]

    def _nothing(self) -> Mask:
        return np.zeros((self.site.board.height, self.site.board.width), bool)


class LineTool(TerrainTool):
    name, icon, key = "Line", "line", "L"
    hint = "Drag to paint a straight line. {[} and {]} change its width."
    has_width = True

    def squares(self, start: Vector2, at: Vector2) -> Mask:
        return _stroked(self._nothing(), start, at, self.site.settings.width)

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        super().draw(canvas, at)
        width = self.site.settings.width
        self.outline(canvas, Box(*square_at(at, width), width, width))
        if self.start is not None and not isinstance(self, BrushTool):
            self.tag(canvas, f"{max(spanned(self.start, at)[2:]) * SQUARE_FEET} ft")


class BrushTool(LineTool):
    name, icon, key = "Brush", "brush", "B"
    hint = "Drag to paint. The number keys pick a terrain, and {[} and {]} change the width."

    def press(self, at: Vector2) -> None:
        super().press(at)
        self._stroke, self._last, self._moves = self._nothing(), at, 0

    def drag(self, at: Vector2) -> None:
        _stroked(self._stroke, self._last, at, self.site.settings.width)
        self._last, self._moves = at, self._moves + 1

    def squares(self, start: Vector2, at: Vector2) -> Mask:
        nib = super().squares(at, at)
        return nib if self.start is None else nib | self._stroke

    def looks(self, start: Vector2, at: Vector2) -> Hashable:
        return super().looks(at, at), 0 if self.start is None else self._moves


class BoxTool(TerrainTool):
    name, icon, key = "Box", "rectangle", "R"
    hint = "Drag to paint a rectangle."

    def squares(self, start: Vector2, at: Vector2) -> Mask:
        squares, (x, y, width, height) = self._nothing(), spanned(start, at)
        squares[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)] = True
        return squares

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        super().draw(canvas, at)
        self.outline(canvas, box := spanned(at if self.start is None else self.start, at))
        if self.start is not None:
            self.tag(canvas, f"{box.width} × {box.height}")


class FillTool(TerrainTool):
    name, icon, key = "Fill", "fill", "F"
    hint = "Click to fill a stretch of one terrain. Walls and doors hold it back."

    def __init__(self, site: Worksite) -> None:
        super().__init__(site)
        self._patches = Latest(patches)

    def squares(self, start: Vector2, at: Vector2) -> Mask:
        patch = self.looks(start, at)
        return self._nothing() if patch is None else np.equal(self._patches(self.site.board), patch)

    def looks(self, start: Vector2, at: Vector2) -> int | None:
        x, y = square_at(at)
        board = self.site.board
        return int(self._patches(board)[y, x]) if board.box.holds((x, y)) else None

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        super().draw(canvas, at)
        self.outline(canvas, spanned(at, at))


def _stroked(squares: Mask, start: Vector2, end: Vector2, width: int) -> Mask:
    """Mark the squares under a round nib drawn from one point to another."""
    first, last = Vector2(square_at(start, width)), Vector2(square_at(end, width))
    offsets = np.arange(width) - (width - 1) / 2
    down, across = np.nonzero(np.hypot(offsets, offsets[:, None]) <= width / 2)
    steps = ceil(max(abs(last.x - first.x), abs(last.y - first.y)))
    path = np.floor(np.linspace(tuple(first), tuple(last), steps + 1) + 0.5).astype(int)
    xs, ys = path[:, :1] + across, path[:, 1:] + down
    inside = (xs >= 0) & (xs < squares.shape[1]) & (ys >= 0) & (ys < squares.shape[0])
    squares[ys[inside], xs[inside]] = True
    return squares
