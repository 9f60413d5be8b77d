"""Choosing a file to open, or a name to save under."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Vector2

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.screen import Dialog, Message
from game.client.ui.widgets import button, scrolled
from game.palette import ACCENT, HEADING, INK, MUTED, PANEL, RAISED, RULE, WOBBLE, mix

if TYPE_CHECKING:
    from game.client.ui.shell import Shell

_ROW = 32


class FilePicker(Dialog):
    """A click enters a folder or chooses a file, and a second click opens it. A path may be typed."""

    def __init__(
        self, shell: "Shell", title: str, start: Path, picked: Callable[[Path], object], existing: bool = True
    ) -> None:
        super().__init__(shell)
        self._title, self._picked, self._existing = title, picked, existing
        start = start.absolute()
        self._name = start.name if start.suffix and not start.is_dir() else ""
        self._suffix = Path(self._name).suffix
        self._enter(next(folder for folder in (start, *start.parents) if folder.is_dir()))

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 760, 600, self._title)
        up = partial(self._enter, self._folder.parent) if self._folder.parents else None
        button(canvas, "file:up", (room.x, room.y, 76, 36), "Up", up, icon="chevron-up")
        button(canvas, "file:home", (room.x + 82, room.y, 76, 36), "Home", partial(self._enter, Path.home()))
        # The end of a long path says the most.
        where = str(self._folder)
        while canvas.width(where) > room.width - 176:
            where = "…" + where[2:]
        canvas.text(where, (room.x + 172, room.y + 17), 15, MUTED)

        well = FRect(room.x, room.y + 46, room.width, room.height - 128)
        canvas.box(well, INK, RULE)
        inside = well.inflate(-8, -8)
        scrolled(canvas, "file:list", inside, partial(self._rows, canvas, inside))
        if not self._entries:
            canvas.text("Nothing here", well.center, 15, MUTED, anchor="center")
        canvas.text(self._problem, (room.x, well.bottom + 20), 14, WOBBLE, most=room.width)

        line = room.x, room.bottom - 40, room.width - 240, 40
        self.shell.fields.entry(
            canvas,
            "file:name",
            line,
            self._name,
            self._rename,
            longest=400,
            focus=True,
            hint="A name or a path",
        )
        button(canvas, "file:cancel", (room.right - 230, room.bottom - 40, 110, 40), "Cancel", self.close)
        label, accept = "Open" if self._existing else "Save", self._accept if self._name.strip() else None
        button(canvas, "file:ok", (room.right - 110, room.bottom - 40, 110, 40), label, accept, primary=True)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
        elif event.type == pygame.DROPFILE and self._existing:
            self._rename(event.file)
            self._accept()
        else:
            super().handle(event, pointer)

    def _rows(self, canvas: Canvas, view: FRect, top: float) -> float:
        first = int((view.y - top) // _ROW)
        for number, (name, is_folder) in enumerate(
            self._entries[first : first + int(view.h // _ROW) + 2], first
        ):
            row = FRect(view.x, top + number * _ROW, view.width - 8, _ROW)
            action = partial(self._enter, self._folder / name) if is_folder else partial(self._choose, name)
            if canvas.spot(Spot(f"file:row:{name}", row, action)) or name == self._name:
                canvas.box(row, mix(ACCENT, PANEL, 0.7) if name == self._name else RAISED, radius=4)
            canvas.icon(
                "open" if is_folder else "log", (row.x + 18, row.centery), 18, HEADING if is_folder else MUTED
            )
            canvas.text(name, (row.x + 38, row.centery - 1), bold=is_folder, most=row.width - 46)
        return top + len(self._entries) * _ROW

    def _enter(self, folder: Path) -> None:
        self._folder, self._problem = folder, ""
        self.shell.canvas.memory.scrolls.pop("file:list", None)
        try:
            found = [(path.name, path.is_dir()) for path in folder.iterdir() if _is_shown(path.name)]
        except OSError as error:
            found, self._problem = [], f"This folder cannot be read: {error.strerror}."
        self._entries = sorted(found, key=lambda entry: (not entry[1], entry[0].casefold()))

    def _rename(self, name: str) -> None:
        self._name, self._problem = name, ""

    def _choose(self, name: str) -> None:
        self.shell.fields.blur()
        if name == self._name:
            self._accept()
        else:
            self._rename(name)

    def _accept(self) -> None:
        try:
            self._go_to(self._folder / Path(self._name.strip()).expanduser())
        except (OSError, RuntimeError):
            self._problem = "That is not a path that can be used."

    def _go_to(self, path: Path) -> None:
        if path.is_dir():
            self._name = ""
            self.shell.fields.blur()
            self._enter(path.resolve())
            return
        path = path if path.suffix or self._existing else path.with_suffix(self._suffix)
        if self._existing and not path.is_file():
            self._problem = f"There is no file named {path.name} there."
        elif not path.parent.is_dir():
            self._problem = f"There is no folder named {path.parent.name}."
        elif path.exists() and not self._existing:
            answers = [("Cancel", None), ("Replace", partial(self._finish, path))]
            self.shell.open(
                Message(self.shell, "Replace this file?", f"{path.name} is already there.", answers)
            )
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.close()
        self._picked(path)


def _is_shown(name: str) -> bool:
    """The game's own links are no use to pick, and a name that is not valid text cannot be drawn."""
    hidden = name.startswith(".") or name.endswith(".link")
    return not hidden and not any("\ud800" <= letter <= "\udfff" for letter in name)
