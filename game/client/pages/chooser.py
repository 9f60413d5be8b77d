"""A dialog that offers a list of things, and says why some cannot be had. Enter takes a search's first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.pages.parts import LONG_LIST, Picture, in_view, list_room, matches, row
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog, Host
from game.client.ui.widgets import Action, heading, scrolled
from game.palette import MUTED

_ROW, _HEADING = 54, 34


@dataclass(frozen=True, slots=True)
class ChooserRow:
    id: str
    picture: Picture
    title: str
    note: str
    action: Action | None
    """With none, the note is the reason."""
    on: bool = False


Groups = Mapping[str, Sequence[ChooserRow]]


class Chooser(Dialog):
    def __init__(self, shell: Host, title: str, groups: Groups, hint: str = "") -> None:
        super().__init__(shell)
        self.title, self.hint = title, hint
        self.groups = {
            name: sorted(each, key=lambda option: not option.action) for name, each in groups.items() if each
        }
        """In each, what cannot be had comes last."""
        self._search("")

    def draw(self, canvas: Canvas) -> None:
        foot = 30 if self.hint else 0
        wanted = sum(_HEADING + (_ROW + 6) * len(options) for options in self.groups.values())
        room = self.frame(canvas, 720, min(canvas.rect.height - 60, wanted + foot + 100), self.title)
        top = room.y - 8
        if sum(map(len, self.groups.values())) > LONG_LIST:
            line, entry = (room.x, top + 4, room.width, 36), self.shell.fields.entry
            entry(canvas, "options:search", line, self._wanted, self._search, focus=True, hint="Search")
            top += 44
        view = list_room(room, top, room.bottom - foot)
        scrolled(canvas, "options", view, partial(self._options, canvas, view))
        canvas.text(self.hint, (room.x, room.bottom - 8), 14, MUTED, most=room.width)

    def on_enter(self) -> None:
        found = (each.action for options in self._found.values() for each in options if each.action)
        if self._wanted and (first := next(found, None)):
            self.close_and(first)

    def _options(self, canvas: Canvas, view: FRect, y: float) -> float:
        if self._wanted and not self._found:
            canvas.text("Nothing has such a name.", (view.x, y + 16), 15, MUTED)
        for name, options in self._found.items():
            heading(canvas, name, view.x, y + 16, view.width - 10)
            for each, rect in in_view(view, y + _HEADING, _ROW, options):
                action = each.action and partial(self.close_and, each.action)
                id, looks = f"option:{each.id}", (each.picture, each.title, each.note)
                row(canvas, id, rect, *looks, action, on=each.on, dim=not action, warns=not action)
            y += _HEADING + (_ROW + 6) * len(options)
        return y

    def _search(self, wanted: str) -> None:
        self._wanted = wanted
        self._found = {
            name: found
            for name, options in self.groups.items()
            if (found := [each for each in options if matches(wanted, each.title)])
        }
        self.shell.canvas.memory.scrolls.pop("options", None)
