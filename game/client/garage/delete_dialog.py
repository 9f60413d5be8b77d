"""A dialog for deleting many rigs or creatures at once."""

from collections.abc import Callable, Mapping
from functools import partial

from game.client.garage.checklist import ROW, Checklist
from game.client.pages import parts
from game.client.pages.page import columns, foot_of, top_of
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog, Host
from game.client.ui.widgets import button
from game.palette import SKID
from game.words.text import plural


class DeleteDialog(Dialog):
    """`names` are by id. `delete` is given the ticked ids, and asks before it acts."""

    def __init__(
        self,
        shell: Host,
        noun: str,
        names: Mapping[str, str],
        looks: Callable[[str], tuple[parts.Picture, str]],
        delete: Callable[[list[str]], object],
    ) -> None:
        super().__init__(shell)
        self._noun, self._ids, self._delete = noun, list(names), delete
        self._list = Checklist(shell, "clear", noun, list(names.values()), lambda n: looks(self._ids[n]))

    def draw(self, canvas: Canvas) -> None:
        height = min(canvas.rect.height - 60, 206 + (ROW + 6) * len(self._ids))
        room = self.frame(canvas, 720, height, f"Delete which {self._noun}s?")
        self._list.draw(canvas, top_of(room, room.height - 56))
        _, cancel, go = columns(foot_of(room, 42), None, 110, 240, gap=10)
        ids = [self._ids[number] for number in sorted(self._list.ticked)]
        label = f"Delete {plural(len(ids), self._noun)}" if ids else "Tick some to delete"
        delete = partial(self._delete, ids) if ids else None
        button(canvas, "clear:cancel", cancel, "Cancel", self.close)
        button(canvas, "clear:delete", go, label, delete, icon="trash", primary=True, colour=SKID)
