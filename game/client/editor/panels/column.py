"""A column of headings, fields and buttons, laid out from the top down."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game import limits
from game.client.editor.workspace import Workspace
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import Action, button, heading
from game.palette import MUTED, WOBBLE
from game.words.text import Tone


class Column:
    def __init__(self, workspace: Workspace, canvas: Canvas, x: float, y: float, width: float) -> None:
        self.workspace, self.canvas = workspace, canvas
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
        fields = self.workspace.app.fields
        fields.entry(self.canvas, id, rect, text, change, hint=hint, digits=digits, longest=longest)

    def amount(
        self, id: str, label: str, value: float, most: float, change: Callable[[float], object]
    ) -> None:
        """A whole number to type, which stops at its `most`."""
        rect = self.labelled(label)
        self.canvas.text(f"of {most:g}", (rect.x + 104, rect.centery - 1), 15, MUTED, most=rect.width - 104)
        rect.width = 96
        self.entry(
            id,
            rect,
            f"{round(value, 1):g}",
            lambda text: text and change(min(int(text), most)),
            digits=True,
            longest=6,
        )

    def button(
        self, id: str, label: str, action: Action | None, icon: str | None = None, on: bool = False
    ) -> None:
        """One that takes a whole line."""
        button(self.canvas, id, self.line(32, 4), label, action, icon=icon, on=on, size=14)

    def adder(self, id: str, label: str, action: Action, is_urgent: bool = False) -> None:
        """The button that ends a list, and adds to it."""
        rect = self.line(32, 4)
        button(
            self.canvas, id, rect, label, action, icon="plus", on=is_urgent, colour=WOBBLE, size=14, left=True
        )

    def item(self, id: str, icon: str, label: str, remove: Action) -> None:
        """One of a list, with a cross that takes it away."""
        line = self.line(30, 2)
        self.canvas.icon(icon, (line.x + 12, line.centery), 20)
        self.canvas.text(label, (line.x + 32, line.centery - 1), most=line.width - 70)
        self.cross(id, line, remove)

    def cross(self, id: str, row: FRect, remove: Action) -> None:
        box = row.right - 32, row.centery - 13, 26, 26
        button(self.canvas, id, box, action=remove, icon="cross", size=9, tip="Remove")

    def sides(self, id: str, value: str | None, choose: Callable[[str | None], object]) -> None:
        """A button for each side, and one for none."""
        names, liveries = [*self.workspace.state.side_names, None], self.workspace.liveries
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
