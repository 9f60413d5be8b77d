"""The first step of inviting players: where to serve the game."""

from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, main_button
from game.client.ui.widgets import button, heading, scrolled
from game.files.errors import FileError
from game.files.seating import LAST_PORT, USUAL_PORT, Seating
from game.palette import MUTED, WOBBLE
from game.web.addresses import networks
from game.web.hosting import Hosting

_ROW, _MOST_ROWS = 46, 4
_ABOUT = (
    "Players scan a code and play from a phone or any browser. Pick the network that their devices are on. "
    "Anyone else on it could read the game's traffic, so pick one that you trust."
)


class NetworkDialog(Dialog):
    """Nothing listens until its button is pressed."""

    def __init__(self, app: Context, seating: Seating) -> None:
        super().__init__(app)
        self._app, self._seating, self._networks = app, seating, networks()
        self._chosen = next((each.address for each in self._networks if each.address == seating.network), "")
        self._port, self._public, self._problem = str(seating.port), seating.public, ""

    def on_enter(self) -> None:
        try:
            port = int(self._port or USUAL_PORT)
            if not 0 <= port <= LAST_PORT:
                raise FileError(f"the port must be from 0 to {LAST_PORT}")
            self._app.hosting = Hosting(self._seating, self._chosen, port, self._public)
        except FileError as error:
            self._problem = f"{str(error)[0].upper()}{str(error)[1:]}."
        else:
            self._app.hosting.warm_up()
            self.close()
            self._app.go.invite()

    def draw(self, canvas: Canvas) -> None:
        listed = _ROW * min(_MOST_ROWS, len(self._networks))
        room = self.frame(canvas, 720, 356 + listed, "Invite players")
        y = Prose(canvas, _ABOUT, room.width).draw(canvas, room.x, room.y) + 22
        heading(canvas, "Network", room.x, y, room.width)
        listing = room.x, y + 16, room.width + 10, listed
        scrolled(canvas, "networks", listing, partial(self._paint, canvas, room))
        y += listed + 38
        heading(canvas, "Port", room.x, y, 110)
        heading(
            canvas, "Public address", room.x + 130, y, room.width - 130, "only behind a proxy or a tunnel"
        )
        entry, port = self.shell.fields.entry, (room.x, y + 16, 110, 40)
        entry(canvas, "port", port, self._port, self._type_port, digits=True, longest=5, hint=str(USUAL_PORT))
        public, hint = (room.x + 130, y + 16, room.width - 130, 40), "https://example.org/chase"
        entry(canvas, "public", public, self._public, self._type_public, longest=200, hint=hint)
        canvas.text(self._problem, (room.x, y + 78), 15, WOBBLE, most=room.width)
        note = "Nothing is served until you start." if self._chosen else "Pick a network first."
        canvas.text(note, (room.x, room.bottom - 20), 14, MUTED)
        main_button(canvas, "serve", room, "Start serving", self.on_enter if self._chosen else None, 170)

    def _paint(self, canvas: Canvas, room: FRect, y: float) -> float:
        for each in self._networks:
            rect, pick = FRect(room.x, y, room.width, _ROW - 6), partial(self._pick, each.address)
            label, is_on = f"{each.address}  ·  {each.label}", each.address == self._chosen
            button(canvas, f"network:{each.address}", rect, label, pick, on=is_on, left=True, size=16)
            y += _ROW
        return y

    def _pick(self, address: str) -> None:
        self._chosen, self._problem = address, ""

    def _type_port(self, text: str) -> None:
        self._port, self._problem = text, ""

    def _type_public(self, text: str) -> None:
        self._public, self._problem = text, ""
