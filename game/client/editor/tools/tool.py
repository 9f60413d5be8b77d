"""What every tool answers to. Places are on the board, in squares."""

from math import floor
from typing import ClassVar

from pygame import FRect, Vector2

from game.client.board import marks
from game.client.editor.workspace import Workspace
from game.client.ui.canvas import Canvas
from game.palette import INK, TEXT, Colour
from game.rules.space.grid import Box, Square


class Tool:
    name: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    hint: ClassVar[str]

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.start: Vector2 | None = None
        """Where the button went down, for as long as it is down."""

    def press(self, at: Vector2) -> None:
        self.start = at

    def drag(self, at: Vector2) -> None:
        """The pointer has moved with the button down."""

    def release(self, start: Vector2, at: Vector2) -> None:
        """The button has come up."""

    def cancel(self) -> bool:
        """Drop what is half done, and say whether anything was."""
        start, self.start = self.start, None
        return start is not None

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        """Show what it would do."""

    def outline(self, canvas: Canvas, box: Box, colour: Colour = TEXT) -> None:
        outline(canvas, self.workspace.camera.rect(box), colour)

    def tag(self, canvas: Canvas, text: str, colour: Colour = TEXT) -> None:
        """A few words beside the pointer."""
        rect = FRect(self.workspace.app.pointer + Vector2(18, 18), (canvas.width(text, 15, True) + 18, 27))
        marks.pill(canvas, rect, text, INK, colour)


def outline(canvas: Canvas, rect: FRect, colour: Colour) -> None:
    rect = rect.clip(canvas.rect.inflate(20, 20))
    corners = [rect.topleft, rect.topright, rect.bottomright, rect.bottomleft]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True) if rect else ():
        canvas.line(start, end, colour, 2)


def square_at(at: Vector2, span: int = 1) -> Square:
    """The north-west square of a footprint centred as nearly as can be on a point."""
    return floor(at.x - span / 2 + 0.5), floor(at.y - span / 2 + 0.5)


def spanned(start: Vector2, end: Vector2) -> Box:
    return Box(*square_at(start), 1, 1).joined(Box(*square_at(end), 1, 1))
