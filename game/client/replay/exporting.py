"""The dialogs of an export: what to make, and how far it has got."""

from concurrent.futures import BrokenExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.client.battle.audience import audience_seat
from game.client.context import Context
from game.client.pages.parts import glyph, row
from game.client.replay.export_job import begin_export
from game.client.replay.exports import ExportKind, ExportOrder, kind_of
from game.client.replay.reel import rounds_of
from game.client.ui.canvas import Canvas
from game.client.ui.picker import FilePicker
from game.client.ui.screen import Dialog, Message
from game.client.ui.widgets import button, choice, meter, stepper
from game.files.errors import FileError
from game.files.schema.spelling import slug
from game.files.storage.destination import Destination
from game.match.seats import REVIEWER, Seat
from game.palette import ACCENT, MUTED
from game.processes import Background
from game.rules.game import Game

_KINDS = {
    ExportKind.GIF: ("film", "Animated GIF", "The chase on its map, with captions"),
    ExportKind.MARKDOWN: ("log", "The log as Markdown", "The cast, every turn and roll, and the result"),
}
_SIZES = (((640, 360), "Small"), ((800, 450), "Medium"), ((1280, 720), "Large"))


class ExportDialog(Dialog):
    def __init__(self, app: Context, game: Game, reader: Seat = REVIEWER) -> None:
        super().__init__(app)
        players = audience_seat(app.preferences, game.start)
        self._readers = [(reader, "All that you see"), (players, "The players' version")]
        self._app, self._game, self._played = app, game, rounds_of(game)
        self.order = ExportOrder(ExportKind.GIF, self._played, _SIZES[1][0], reader)

    def draw(self, canvas: Canvas) -> None:
        room, order = self.frame(canvas, 520, 458, "Export"), self.order
        for number, (kind, (icon, title, note)) in enumerate(_KINDS.items()):
            rect = room.x, room.y + 64 * number, room.width, 58
            id, on = f"export:{kind.name.lower()}", kind is order.kind
            row(canvas, id, rect, glyph(icon), title, note, partial(self._set, kind), on=on)
        first, last, x, y = order.rounds[0], order.rounds[-1], room.x + 90, room.y + 144
        canvas.text("Rounds", (room.x, y + 18), 16, bold=True)
        stepper(canvas, "export:first", (x, y, 165, 38), first, self._played, self._begin_with)
        canvas.text("to", (x + 187, y + 18), 16, MUTED, anchor="center")
        stepper(canvas, "export:last", (room.right - 165, y, 165, 38), last, self._played, self._end_with)
        y += 48
        canvas.text("Shows", (room.x, y + 18), 16, bold=True)
        choice(
            canvas, "export:reader", (x, y, room.right - x, 38), self._readers, order.reader, self._address
        )
        if order.kind is ExportKind.GIF:
            canvas.text("Size", (room.x, y + 66), 16, bold=True)
            choice(canvas, "export:size", (x, y + 48, room.right - x, 38), _SIZES, order.size, self._resize)
            canvas.text("{} × {} pixels".format(*order.size), (room.x, room.bottom - 21), 14, MUTED)
        button(canvas, "export:cancel", (room.right - 260, room.bottom - 42, 110, 42), "Cancel", self.close)
        rect = room.right - 140, room.bottom - 42, 140, 42
        button(canvas, "export:go", rect, "Export…", self._ask_where, primary=True)

    def on_enter(self) -> None:
        self._ask_where()

    def _set(self, kind: ExportKind) -> None:
        self.order = replace(self.order, kind=kind)

    def _address(self, reader: Seat) -> None:
        self.order = replace(self.order, reader=reader)

    def _resize(self, size: tuple[int, int]) -> None:
        self.order = replace(self.order, size=size)

    def _begin_with(self, first: int) -> None:
        self.order = replace(self.order, rounds=range(first, max(first + 1, self.order.rounds.stop)))

    def _end_with(self, last: int) -> None:
        self.order = replace(self.order, rounds=range(min(last, self.order.rounds[0]), last + 1))

    def _ask_where(self) -> None:
        app, kind = self._app, self.order.kind
        start = Path.home() / f"{slug(self._game.state.name) or 'game'}{kind}"
        app.open(FilePicker(app, f"{_KINDS[kind][1]}: save as", start, self._begin, existing=False))

    def _begin(self, path: Path) -> None:
        with self._app.reporting("Nothing was exported"):
            order, destination = replace(self.order, kind=kind_of(path)), Destination(path)
            self.close()
            self._app.open(Exporting(self._app, self._game, order, destination))


class Exporting(Dialog):
    """Closing it stops the work."""

    def __init__(self, app: Context, game: Game, order: ExportOrder, destination: Destination) -> None:
        super().__init__(app)
        self._background, self._destination, self._percent = Background(), destination, 0
        self.made = begin_export(game, order, self._background)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 520, 226, "Exporting")
        canvas.text(self._destination.path.name, (room.x, room.y + 10), 16, most=room.width - 60)
        canvas.text(f"{self._percent}%", (room.right, room.y + 10), 16, MUTED, anchor="midright")
        meter(canvas, FRect(room.x, room.y + 32, room.width, 14), self._percent, 100, ACCENT)
        button(canvas, "export:cancel", (room.right - 110, room.bottom - 42, 110, 42), "Cancel", self.close)

    def update(self, seconds: float) -> bool:
        if self.made.done():
            self.close()
            self.shell.open(Message(self.shell, *self._finish()))
            return True
        before, self._percent = self._percent, int(100 * self._background.gauge.done)
        return before != self._percent

    def closed(self) -> None:
        self._background.gauge.stop = True

    def _finish(self) -> tuple[str, str]:
        fault = self.made.exception()
        if isinstance(fault, BrokenExecutor):
            return "Nothing was exported", "The export's process was stopped from outside. Try again."
        if isinstance(fault, FileError | OSError):
            return "Nothing was exported", str(fault)
        if fault:
            return "Nothing was exported", f"This is a fault in Full Tilt: {fault!r}"
        try:
            kept = self._destination.write(self.made.result())
        except FileError as error:
            return "Nothing was exported", str(error)
        return "Exported", f"{self._destination.path}\n{kept}".strip()
