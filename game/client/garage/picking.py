"""A dialog of buttons, for picking one word or several."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil
from typing import Any

from game.client.pages.page import grid
from game.client.pages.parts import list_room
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog, Host, main_button
from game.client.ui.widgets import button, scrolled

Options = Sequence[tuple[Any, str]]
"""Each value, with its label."""

_PITCH, _MOST_ROWS = 46, 11


class Picking(Dialog):
    """Each button has the id `id:value`. With `many` it stays open, and `chosen` hears the whole list."""

    def __init__(
        self,
        shell: Host,
        id: str,
        title: str,
        options: Options,
        picked: Collection[Any],
        chosen: Callable[[Any], object],
        many: bool = False,
    ) -> None:
        super().__init__(shell)
        self._id, self._title, self._options = id, title, options
        self._picked, self._chosen, self._many = list(picked), chosen, many

    def draw(self, canvas: Canvas) -> None:
        count = len(self._options)
        across = 4 if count > 6 else 2
        rows = ceil(count / across)
        height = _PITCH * min(rows, _MOST_ROWS)
        room = self.frame(canvas, 740, 100 + height + (54 if self._many else 0), self._title)

        def buttons(y: float) -> float:
            cells = grid((room.x, y, room.width, 40), count, across, gap=6)
            for (value, label), cell in zip(self._options, cells, strict=True):
                on, choose = value in self._picked, partial(self._choose, value)
                icon = "check" if on and self._many else None
                button(canvas, f"{self._id}:{value}", cell, label, choose, icon=icon, on=on)
            return y + rows * _PITCH - 6

        scrolled(canvas, f"picking:{self._id}", list_room(room, room.y, room.y + height), buttons)
        if self._many:
            main_button(canvas, "done", room, "Done", self.close)

    def on_enter(self) -> None:
        self.close()

    def _choose(self, value: Any) -> None:
        if not self._many:
            self.close_and(self._chosen, value)
            return
        others = [each for each in self._picked if each != value]
        self._picked = others if value in self._picked else [*others, value]
        self._chosen(self._picked)
