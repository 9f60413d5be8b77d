"""A column of headings, fields and buttons, laid out from the top down."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.client.editor import casting
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import button, heading
from game.files import limits
from game.palette import MUTED
from game.words.text import Tone

if TYPE_CHECKING:
    from game.client.editor.screen import Editor


class Form:
    def __init__(self, editor: "Editor", canvas: Canvas, x: float, y: float, width: float) -> None:
        self.editor, self.canvas = editor, canvas
        self.x, self.y, self.width = x, y, width

    def line(self, height: float = 34, gap: float = 6) -> FRect:
        """Take the next line."""
        self.y += height + gap
        return FRect(self.x, self.y - height - gap, self.width, height)

    def cells(self, count: int, across: int, height: float = 34) -> list[FRect]:
        """Take lines for so many equal cells."""
        width = (self.width + 4) / across
        lines = [self.line(height, 4) for _ in range(0, count, across)]
        self.y += 2
        return [
            FRect(self.x + n % across * width, lines[n // across].y, width - 4, height) for n in range(count)
        ]

    def labelled(self, label: str, width: float = 170) -> FRect:
        """Take a line with a label, and return the room at its right."""
        line = self.line()
        self.canvas.text(label, (line.x, line.centery - 1), 15, MUTED, most=line.width - width - 6)
        return FRect(line.right - width, line.y, width, line.height)

    def heading(self, text: str, note: str = "") -> None:
        heading(self.canvas, text, self.x, self.line(24, 4).centery + 2, self.width, note)

    def note(self, text: str) -> None:
        self.y = paragraph(self.canvas, text, self.x, self.y, self.width, 14, Tone.MUTED) + 8

    def entry(
        self,
        id: str,
        rect: FRect,
        text: str,
        change: Callable[[str], object],
        *,
        hint: str = "",
        digits: bool = False,
        longest: int = limits.NAME_LENGTH,
    ) -> None:
        fields = self.editor.app.fields
        fields.entry(self.canvas, id, rect, text, change, hint=hint, digits=digits, longest=longest)

    def sides(self, id: str, value: str | None, choose: Callable[[str | None], object]) -> None:
        """A button for each side, and one for none."""
        names, liveries = [*casting.side_names(self.editor.state), None], self.editor.sheet.view.liveries
        for name, rect in zip(names, self.cells(len(names), 3 if self.width > 280 else 2), strict=True):
            button(
                self.canvas,
                f"{id}:{name}",
                rect,
                name or "No side",
                partial(choose, name),
                icon=liveries.shape(name) if name and rect.width > 110 else None,
                on=name == value,
                colour=liveries.colour(name),
                size=14,
            )
