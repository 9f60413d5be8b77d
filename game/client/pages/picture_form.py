"""A dialog for giving a creature a portrait, or a machine a picture, from the user's own file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect, Vector2

from game.client.pages import parts
from game.client.pages.page import columns
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, Host
from game.client.ui.widgets import button, scrolled
from game.files.errors import FileError
from game.files.images import likenesses, pictures
from game.paint import art
from game.palette import HEADING
from game.words.text import Tone, sentence

_MACHINE_ADVICE = "Use a view from above, best on a clear background. Turn it until its nose points up."
_PORTRAIT_ADVICE = "It is cut to a square, and framed in its side's colour."
_FORMATS = "A PNG, JPEG or WebP, which you can also drop on this window. The game keeps its own copy."


class PictureForm(Dialog):
    """Each change takes effect at once. `preview` gives the art for a key, with a machine's nose up."""

    _folder: Path | None = None
    """Where the last picture came from."""

    def __init__(
        self,
        shell: Host,
        key: str | None,
        preview: Callable[[str | None], parts.Picture],
        change: Callable[[str | None], object],
        is_machine: bool,
    ) -> None:
        super().__init__(shell)
        self.key = key if key and likenesses.is_file(key) else None
        self.problem = likenesses.absence(key)
        self._preview, self._change, self._is_machine = preview, change, is_machine

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 740, 446, "Your own picture" if self._is_machine else "Your own portrait")
        paper, side = columns(room, room.height, None, gap=22)
        parts.blueprint(canvas, paper)
        middle = paper.center + Vector2(0, 14 if self._is_machine else 0)
        canvas.image(self._preview(self.key)(canvas.px(260)), middle)
        if self._is_machine:
            canvas.icon("chevron-up", (paper.centerx, paper.y + 16), 20, HEADING)
            canvas.text("NOSE", (paper.centerx, paper.y + 35), 14, HEADING, bold=True, anchor="center")
        advice = _MACHINE_ADVICE if self._is_machine else _PORTRAIT_ADVICE
        y = paragraph(canvas, advice, side.x, side.y - 2, side.width)
        note, tone = (self.problem, Tone.WARNING) if self.problem else (_FORMATS, Tone.MUTED)
        view = parts.list_room(side, y + 8, side.bottom - 150)
        paint = partial(paragraph, canvas, note, side.x, width=side.width, size=14, tone=tone)
        scrolled(canvas, "picture:note", view, paint)
        line = FRect(side.x, side.bottom - 142, side.width, 40)
        button(canvas, "picture:choose", line, "Choose a file", self._pick, icon="open")
        cells = columns(line.move(0, 46), None, None, gap=6)
        for way, degrees, cell in zip(("left", "right"), (-90, 90), cells, strict=True):
            turn = partial(self._turn, degrees) if art.is_shown(self.key) else None
            button(canvas, f"picture:{way}", cell, f"Turn {way}", turn, icon=f"{way}-90")
        remove, done = columns(line.move(0, 102), None, None, gap=6)
        clear = partial(self._set, None) if self.key else None
        button(canvas, "picture:remove", remove, "Remove", clear, icon="trash")
        button(canvas, "picture:done", done, "Done", self.close, primary=True)

    def on_enter(self) -> None:
        self.close()

    def on_drop(self, path: Path) -> None:
        PictureForm._folder = path.parent
        try:
            self._set(likenesses.read_likeness(path))
        except FileError as error:
            self.problem = f"{sentence(error.cause)}: {path.name}"

    def _pick(self) -> None:
        title, start = "Choose a picture", self._folder or Path.home()
        self.shell.open(FilePicker(self.shell, title, start, self.on_drop, kinds=pictures.SUFFIXES))

    def _turn(self, degrees: int) -> None:
        self._set(likenesses.turned(self.key or "", degrees))

    def _set(self, key: str | None) -> None:
        self.key, self.problem = key, ""
        self._change(key)
