"""A long list of things to tick, with a search."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.client.pages import parts
from game.client.pages.page import columns
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Host
from game.client.ui.widgets import button, scrolled
from game.palette import MUTED
from game.words.text import plural

ROW = 54


class Checklist:
    """Things go by their numbers. A click on a row ticks it, unless there is something to `show` of it."""

    def __init__(
        self,
        shell: Host,
        id: str,
        noun: str,
        names: Sequence[str],
        looks: Callable[[int], tuple[parts.Picture, str]],
        show: Callable[[int], object] | None = None,
    ) -> None:
        self._shell, self._id, self._noun = shell, id, noun
        self._names, self._looks, self._show = names, looks, show
        self.ticked: set[int] = set()
        self._search("")

    @property
    def sought(self) -> list[int]:
        """What a search has found. With none typed, nothing."""
        return self._found if self._wanted else []

    def draw(self, canvas: Canvas, room: FRect, shown: int | None = None, focus: bool = False) -> None:
        id, has_search = self._id, len(self._names) > 1
        if has_search:
            self._draw_search(canvas, FRect(room.topleft, (room.width, 36)), focus)
        view = parts.list_room(room, room.y + 44 if has_search else room.y)

        def rows(y: float) -> float:
            for number, rect in parts.in_view(view, y, ROW, self._found):
                self._draw_row(canvas, rect, number, number == shown)
            if not self._found:
                canvas.text(f"No {self._noun} has such a name.", (view.x, y + 16), 15, MUTED)
            return y + len(self._found) * (ROW + 6)

        scrolled(canvas, f"{id}:list", view, rows)

    def _draw_search(self, canvas: Canvas, line: FRect, focus: bool) -> None:
        id, hint = self._id, f"Search {plural(len(self._names), self._noun)}"
        search, every, none = columns(line, None, 64, 64, gap=6)
        self._shell.fields.entry(
            canvas, f"{id}:search", search, self._wanted, self._search, hint=hint, focus=focus
        )
        tip = "Tick all that the search finds" if self._wanted else None
        button(canvas, f"{id}:all", every, "All", partial(self.ticked.update, self._found), tip=tip)
        button(canvas, f"{id}:none", none, "None", partial(self.ticked.difference_update, self._found))

    def _draw_row(self, canvas: Canvas, rect: FRect, number: int, is_shown: bool) -> None:
        (picture, note), name = self._looks(number), self._names[number]
        id, choose = self._id, partial(self._show or self._tick, number)
        parts.row(canvas, f"{id}:show:{number}", rect, picture, name, note, choose, on=is_shown, spare=40)
        parts.tick(canvas, f"{id}:tick:{number}", rect, number in self.ticked, partial(self._tick, number))

    def _search(self, wanted: str) -> None:
        self._wanted = wanted
        self._found = [number for number, name in enumerate(self._names) if parts.matches(wanted, name)]
        self._shell.canvas.memory.scrolls.pop(f"{self._id}:list", None)
        if self._found and self._show:
            self._show(self._found[0])

    def _tick(self, number: int) -> None:
        self.ticked ^= {number}
        if self._show:
            self._show(number)
