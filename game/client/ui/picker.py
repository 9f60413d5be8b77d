"""Choosing a file to open, or a name to save under."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path
from pygame import FRect

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, Host, Message, main_button
from game.client.ui.widgets import button, heading, scrolled
from game.files import folders
from game.files.images.pictures import is_picture
from game.palette import ACCENT, HEADING, INK, MUTED, PANEL, RAISED, RULE, mix
from game.words.text import Tone, line, listed

_ROW = 32
_PLACES = 170


class FilePicker(Dialog):
    """A click enters a folder or chooses a file, and a second click opens it. A path may be typed.

    Only files whose suffix is among the `kinds` are listed, and a name to save under is given one of them.
    With `picked_all`, a button takes all of a folder's files at once.
    """

    def __init__(
        self,
        shell: Host,
        title: str,
        start: Path,
        picked: Callable[[Path], object],
        existing: bool = True,
        kinds: Sequence[str] = (),
        picked_all: Callable[[list[Path]], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self._title, self._picked, self._existing, self._kinds = title, picked, existing, kinds
        self._picked_all = picked_all
        start = start.absolute()
        self._name = start.name if start.suffix and not _is_folder(start) else ""
        self._suffix = Path(self._name).suffix
        self._places = _places()
        self._drives: list[Path] = []
        """Listed in place of the folder's files, while there are any."""
        self._enter(next(folder for folder in (start, *start.parents) if _is_folder(folder)))

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 940, 620, self._title)
        problem = Prose(canvas, line(self._problem, tone=Tone.WARNING), room.width, 14)
        foot = FRect(room.x, room.bottom - 40, room.width, 40)
        well = FRect(room.x + _PLACES + 14, room.y + 44, room.width - _PLACES - 14, 0)
        well.height = foot.y - problem.height - 14 - well.y
        self._draw_places(canvas, room.x, room.y)
        self._draw_where(canvas, FRect(well.x, room.y, well.width, 36))
        canvas.box(well, INK, RULE)
        inside = well.inflate(-8, -8)
        rows = self._drive_rows if self._drives else self._rows
        scrolled(canvas, "file:list", inside, partial(rows, canvas, inside))
        if not (self._entries or self._drives):
            wanted = f"No {listed([*self._kinds], 'or')} files" if self._kinds else "Nothing"
            canvas.text(f"{wanted} here", well.center, 15, MUTED, anchor="center", most=inside.width)
        problem.draw(canvas, room.x, well.bottom + 6)
        name, hint = (foot.topleft, (foot.width - 240, 40)), "A name or a path"
        entry = self.shell.fields.entry
        entry(canvas, "file:name", name, self._name, self._rename, longest=400, focus=True, hint=hint)
        button(canvas, "file:cancel", (foot.right - 230, foot.y, 110, 40), "Cancel", self.close)
        label, accept = "Open" if self._existing else "Save", self._accept if self._name.strip() else None
        main_button(canvas, "file:ok", room, label, accept)

    def on_enter(self) -> None:
        self._accept()

    def on_drop(self, path: Path) -> None:
        if self._existing:
            self._rename(str(path))
            self._accept()

    def _draw_places(self, canvas: Canvas, x: float, y: float) -> None:
        heading(canvas, "Places", x, y + 18, _PLACES)
        for number, (folder, (label, icon)) in enumerate(self._places.items()):
            rect, enter = (x, y + 44 + 42 * number, _PLACES, 38), partial(self._enter, folder)
            on = folder == self._folder and not self._drives
            button(canvas, f"file:place:{label}", rect, label, enter, icon=icon, on=on, left=True)
        rect, on = (x, y + 44 + 42 * len(self._places), _PLACES, 38), bool(self._drives)
        button(canvas, "file:drives", rect, "Drives", self._list_drives, icon="disk", on=on, left=True)

    def _draw_where(self, canvas: Canvas, rect: FRect) -> None:
        above = partial(self._enter, self._folder.parent) if self._folder.parents else self._list_drives
        up = None if self._drives else above
        button(canvas, "file:up", (rect.topleft, (76, rect.height)), "Up", up, icon="chevron-up")
        files = [name for name, is_folder in self._entries if not is_folder] if self._picked_all else []
        if self._picked_all and files[1:]:
            rect.width -= 160
            take = partial(self._finish_all, self._picked_all, files)
            place = rect.right + 10, rect.y, 150, rect.height
            button(canvas, "file:all", place, f"Open all {len(files):,}", take, icon="copy")
        # The end of a long path says the most.
        where = whole = "This computer" if self._drives else str(self._folder)
        while canvas.width(where) > rect.width - 90:
            where = "…" + where[2:]
        shown = canvas.text(where, (rect.x + 88, rect.centery - 1), 15, MUTED)
        canvas.spot(Spot("file:where", shown, tip=None if where == whole else whole))

    def _rows(self, canvas: Canvas, view: FRect, top: float) -> float:
        first = int((view.y - top) // _ROW)
        seen = self._entries[first : first + int(view.h // _ROW) + 2]
        for number, (name, is_folder) in enumerate(seen, first):
            row, path = FRect(view.x, top + number * _ROW, view.width - 8, _ROW), self._folder / name
            action = partial(self._enter, path) if is_folder else partial(self._choose, name)
            most = row.width - 190
            tip = name if canvas.width(name, bold=is_folder) > most else None
            if canvas.spot(Spot(f"file:row:{name}", row, action, tip)) or name == self._name:
                canvas.box(row, mix(ACCENT, PANEL, 0.7) if name == self._name else RAISED, radius=4)
            icon = "open" if is_folder else "brush" if is_picture(path) else "log"
            canvas.icon(icon, (row.x + 18, row.centery), 18, HEADING if is_folder else MUTED)
            canvas.text(name, (row.x + 38, row.centery - 1), bold=is_folder, most=most)
            if not is_folder:
                with suppress(OSError, ValueError):
                    changed = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}"
                    canvas.text(changed, (row.right - 10, row.centery - 1), 14, MUTED, anchor="midright")
        return top + len(self._entries) * _ROW

    def _drive_rows(self, canvas: Canvas, view: FRect, top: float) -> float:
        for number, drive in enumerate(self._drives):
            row = FRect(view.x, top + number * _ROW, view.width - 8, _ROW)
            name = drive.name or str(drive)
            if canvas.spot(Spot(f"file:drive:{name}", row, partial(self._enter, drive))):
                canvas.box(row, RAISED, radius=4)
            canvas.icon("disk", (row.x + 18, row.centery), 18, HEADING)
            canvas.text(name, (row.x + 38, row.centery - 1), bold=True, most=row.width - 50)
        return top + len(self._drives) * _ROW

    def _list_drives(self) -> None:
        self._drives, self._problem = folders.drives(), ""
        self._entries.clear()
        self.shell.canvas.memory.scrolls.pop("file:list", None)

    def _enter(self, folder: Path) -> None:
        self._folder, self._drives, self._problem = folder, [], ""
        self.shell.canvas.memory.scrolls.pop("file:list", None)
        try:
            found = [(path.name, _is_folder(path)) for path in folder.iterdir() if _is_shown(path.name)]
        except OSError as error:
            found, self._problem = [], f"This folder cannot be read: {error.strerror}."
        wanted = [(name, is_folder) for name, is_folder in found if is_folder or self._suits(name)]
        self._entries = sorted(wanted, key=lambda entry: (not entry[1], entry[0].casefold()))

    def _suits(self, name: str) -> bool:
        suffix = Path(name).suffix.lower()
        return suffix in self._kinds if self._kinds else bool(suffix) or self._existing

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
            # A file manager's "copy as path" puts quotes round it.
            self._go_to(self._folder / Path(self._name.strip().strip('"')).expanduser())
        except (OSError, RuntimeError):
            self._problem = "That is not a path that can be used."

    def _go_to(self, path: Path) -> None:
        if path.is_dir():
            self._name = ""
            self.shell.fields.start_again()
            self._enter(path.resolve())
            return
        if not (self._existing or self._suits(path.name)):
            path = path.with_name(path.name + self._suffix)
        if self._existing and not path.is_file():
            self._problem = f"There is no file named {path.name} in {path.parent}."
        elif not path.parent.is_dir():
            self._problem = f"There is no folder {path.parent}."
        elif path.exists() and not self._existing:
            # Enter gives the last answer, and a key that is pressed twice must not cost a file.
            answers = [("Replace", partial(self.close_and, self._picked, path)), ("Cancel", None)]
            self.shell.open(Message(self.shell, "Replace this file?", f"{path} is already there.", answers))
        else:
            self.close_and(self._picked, path)

    def _finish_all(self, picked: Callable[[list[Path]], object], names: list[str]) -> None:
        self.close_and(picked, [self._folder / name for name in names])


def _places() -> dict[Path, tuple[str, str]]:
    """The folders worth a button, each with its label and icon."""
    places = (
        (folders.own_scenarios_folder(), "Your scenarios", "map"),
        (folders.saves_folder(), "Your saves", "save"),
        (Path.home(), "Home", "garage"),
        (user_desktop_path(), "Desktop", "open"),
        (user_documents_path(), "Documents", "open"),
        (user_downloads_path(), "Downloads", "open"),
    )
    found: dict[Path, tuple[str, str]] = {}
    for folder, label, icon in places:
        if _is_folder(folder):
            found.setdefault(folder, (label, icon))
    return found


def _is_folder(path: Path) -> bool:
    """One that may not be looked at does not count."""
    with suppress(OSError):
        return path.is_dir()
    return False


def _is_shown(name: str) -> bool:
    """The game's own links are no use to pick, and a name that is not valid text cannot be drawn."""
    hidden = name.startswith(".") or name.endswith(".link")
    return not hidden and not any("\ud800" <= letter <= "\udfff" for letter in name)
