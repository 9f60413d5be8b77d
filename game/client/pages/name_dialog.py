"""A dialog for typing a name."""

from collections.abc import Callable

from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, main_button
from game.files.errors import FileError
from game.words.text import Tone, sentence


class NameDialog(Dialog):
    """It stays open, and says why, if `take` raises a `FileError`."""

    def __init__(self, app: Context, title: str, name: str, take: Callable[[str], object]) -> None:
        super().__init__(app)
        self._title, self._name, self._take, self._problem = title, name, take, ""

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 560, 230, self._title)
        line = room.topleft, (room.width, 40)
        self.shell.fields.entry(canvas, "name", line, self._name, self._type, focus=True, hint="A name")
        paragraph(canvas, self._problem, room.x, room.y + 52, room.width - 124, 14, Tone.WARNING)
        main_button(canvas, "name:ok", room, "OK", self.on_enter if self._name.strip() else None)

    def on_enter(self) -> None:
        try:
            self._take(self._name)
        except FileError as error:
            self._problem = f"{sentence(error.cause)}."
        else:
            self.close()

    def _type(self, name: str) -> None:
        self._name, self._problem = name, ""
