"""What every tool answers to. Places are on the board, in squares."""

from collections.abc import Sequence
from math import floor
from typing import ClassVar, Protocol

from pygame import FRect, Rect, Vector2

from game.client.board import marks
from game.client.board.camera import Camera
from game.client.context import Context
from game.client.groundworks.settings import GroundSettings
from game.client.groundworks.wash import Wash
from game.client.ui.canvas import Canvas
from game.palette import INK, TEXT, Colour
from game.rules.game_master.groundworks import Groundwork
from game.rules.space.board import Board
from game.rules.space.grid import Box, Square


class Worksite(Protocol):
    """Where tools are used: the editor, or a battle."""

    @property
    def app(self) -> Context: ...

    @property
    def board(self) -> Board: ...

    @property
    def camera(self) -> Camera: ...

    @property
    def settings(self) -> GroundSettings: ...

    @property
    def version(self) -> int:
        """Another number whenever the board may have changed."""

    def work(self, moves: Sequence[Groundwork], wet: Wash | None = None) -> None:
        """Make one stroke's moves, or say why not. `wet` is how its paint looked under the pointer."""


class Tool:
    name: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    hint: ClassVar[str]
    """With its keys in braces."""

    def __init__(self, site: Worksite) -> None:
        self.site = site
        self.start: Vector2 | None = None
        """Where the button went down, for as long as it is down."""

    def press(self, at: Vector2) -> None:
        self.start = at

    def drag(self, at: Vector2) -> None:
        """The pointer has moved with the button down."""

    def release(self, start: Vector2, at: Vector2) -> None:
        """The button has come up."""

    def lift(self, at: Vector2) -> None:
        """End the stroke, if there is one."""
        if self.start is not None:
            self.release(self.start, at)
            self.start = None

    def cancel(self) -> bool:
        """Drop what is half done, and say whether anything was."""
        start, self.start = self.start, None
        return start is not None

    def draw(self, canvas: Canvas, at: Vector2) -> None:
        """Show what it would do."""

    def box(self, start: Vector2, at: Vector2) -> Box | None:
        """As much of a dragged rectangle as is on the map."""
        inside = Rect(spanned(start, at)).clip(self.site.board.box)
        return Box(*inside) if inside else None

    def outline(self, canvas: Canvas, box: Box, colour: Colour = TEXT) -> None:
        canvas.outline(self.site.camera.rect(box), colour)

    def tag(self, canvas: Canvas, text: str, colour: Colour = TEXT) -> None:
        """A few words beside the pointer."""
        rect = FRect(self.site.app.pointer + Vector2(18, 18), (canvas.width(text, 15, True) + 18, 27))
        marks.pill(canvas, rect, text, INK, colour)


def square_at(at: Vector2, span: int = 1) -> Square:
    """The north-west square of a footprint centred as nearly as can be on a point."""
    return floor(at.x - span / 2 + 0.5), floor(at.y - span / 2 + 0.5)


def spanned(start: Vector2, end: Vector2) -> Box:
    return Box(*square_at(start), 1, 1).joined(Box(*square_at(end), 1, 1))
