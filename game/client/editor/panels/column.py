"""A column with the editor's fields, and its choice of side."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.client.editor.workspace import Workspace
from game.client.pages.column import Column
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button
from game.palette import MUTED


class EditorColumn(Column):
    def __init__(self, workspace: Workspace, canvas: Canvas, x: float, y: float, width: float) -> None:
        super().__init__(canvas, x, y, width)
        self.workspace = workspace

    def entry(self, id: str, rect: FRect, text: str, change: Callable[[str], object], **options: Any) -> None:
        self.workspace.app.fields.entry(self.canvas, id, rect, text, change, **options)

    def number(
        self, id: str, label: str, value: int | None, change: Callable[[int | None], object], **options: Any
    ) -> None:
        """A whole number to type, or to leave empty."""

        def typed(text: str) -> None:
            change(int(text) if text.isdecimal() else None)

        text = "" if value is None else str(value)
        self.entry(id, self.labelled(label), text, typed, digits=True, **options)

    def amount(
        self, id: str, label: str, value: float, most: float, change: Callable[[float], object]
    ) -> None:
        """A whole number to type, which stops at its `most`."""

        def typed(text: str) -> None:
            # It may have begun with a fraction.
            if (whole := text.partition(".")[0]).isdecimal():
                change(min(int(whole), most))

        rect = self.labelled(label)
        self.canvas.text(f"of {most:g}", (rect.x + 104, rect.centery - 1), 15, MUTED, most=rect.width - 104)
        rect.width = 96
        self.entry(id, rect, f"{round(value, 1):g}", typed, digits=True, longest=6)

    def sides(
        self, id: str, value: str | None, choose: Callable[[str | None], object], none: str = "No side"
    ) -> None:
        """A button for each side, and one for none."""
        names, liveries = [*self.workspace.state.side_names, None], self.workspace.liveries
        for name, rect in zip(names, self.cells(len(names), 3 if self.width > 280 else 2), strict=True):
            icon = liveries.shape(name) if name and rect.width > 110 else None
            label, pick, colour = name or none, partial(choose, name), liveries.colour(name)
            on = name == value
            button(self.canvas, f"{id}:{name}", rect, label, pick, icon=icon, on=on, colour=colour, size=14)
