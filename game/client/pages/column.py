"""A column of headings, fields and buttons, laid out from the top down."""

from collections.abc import Callable
from math import ceil

from pygame import FRect

from game.client.pages.page import columns, grid
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import Action, button, heading, stepper
from game.palette import MUTED, WOBBLE
from game.words.text import Tone


class Column:
    def __init__(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        self.canvas = canvas
        self.x, self.y, self.width = x, y, width

    def line(self, height: float = 34, gap: float = 6) -> FRect:
        """Take the next line."""
        self.y += height + gap
        return FRect(self.x, self.y - height - gap, self.width, height)

    def cells(self, count: int, across: int, height: float = 34) -> list[FRect]:
        """Take lines for so many equal cells."""
        cells = grid((self.x, self.y, self.width, height), count, across)
        self.y += ceil(count / across) * (height + 4) + 2
        return cells

    def labelled(self, label: str) -> FRect:
        """Take a line with a label, and return the room at its right."""
        left, right = columns(self.line(), None, 170, gap=6)
        self.canvas.text(label, (left.x, left.centery - 1), 15, MUTED, most=left.width)
        return right

    def heading(self, text: str, note: str = "") -> None:
        heading(self.canvas, text, self.x, self.line(24, 4).centery + 2, self.width, note)

    def note(self, text: str) -> None:
        self.y = paragraph(self.canvas, text, self.x, self.y, self.width, 14, Tone.MUTED) + 8

    def stepper(
        self, id: str, label: str, value: int, values: range, change: Callable[[int], object], text: str = ""
    ) -> None:
        stepper(self.canvas, id, self.labelled(label), value, values, change, text)

    def button(
        self, id: str, label: str, action: Action | None, icon: str | None = None, on: bool = False
    ) -> None:
        """One that takes a whole line."""
        button(self.canvas, id, self.line(32, 4), label, action, icon=icon, on=on, size=14)

    def adder(self, id: str, label: str, action: Action, is_urgent: bool = False) -> None:
        """The button that ends a list, and adds to it."""
        canvas, rect = self.canvas, self.line(32, 4)
        button(canvas, id, rect, label, action, icon="plus", on=is_urgent, colour=WOBBLE, size=14, left=True)

    def item(self, id: str, icon: str, label: str, remove: Action) -> None:
        """One of a list, with a cross that takes it away."""
        line = self.line(30, 2)
        self.canvas.icon(icon, (line.x + 12, line.centery), 20)
        self.canvas.text(label, (line.x + 32, line.centery - 1), most=line.width - 70)
        self.cross(id, line, remove)

    def cross(self, id: str, row: FRect, remove: Action) -> None:
        box = row.right - 32, row.centery - 13, 26, 26
        button(self.canvas, id, box, action=remove, icon="cross", size=9, tip="Remove")
