"""A seat's name and characters."""

from functools import partial

from pygame import FRect

from game import limits
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Dialog, main_button
from game.client.ui.widgets import heading, scrolled, switch
from game.files.seating import Guest
from game.match.seats import Forbidden
from game.palette import MUTED, WOBBLE
from game.web.hosting import Hosting
from game.web.lobby import guest_name

_ROW, _MOST_ROWS = 36, 9


class SeatForm(Dialog):
    def __init__(self, app: Context, hosting: Hosting, guest: Guest | None) -> None:
        """With no guest, it adds a seat."""
        super().__init__(app)
        self._hosting, self._guest, self._problem = hosting, guest, ""
        self._name, self._chosen = (guest.name, hosting.roster.characters_of(guest)) if guest else ("", [])
        self._creatures = list(hosting.roster.state.creatures.values()) if hosting.roster.state else []

    def on_enter(self) -> None:
        try:
            name = guest_name(self._name)
            if self._guest:
                self._hosting.assign(self._guest, name, self._chosen)
            else:
                self._hosting.add(name, self._chosen)
        except Forbidden as forbidden:
            self._problem = str(forbidden)
        else:
            self.close()

    def draw(self, canvas: Canvas) -> None:
        listed = _ROW * min(_MOST_ROWS, len(self._creatures))
        room = self.frame(canvas, 620, 256 + listed, "Change the seat" if self._guest else "Add a seat")
        self.shell.fields.entry(
            canvas,
            "guest",
            (room.x, room.y, room.width, 40),
            self._name,
            self._type,
            longest=limits.GUEST_NAME_LENGTH,
            focus=True,
            hint="The player's name",
        )
        heading(canvas, "Plays", room.x, room.y + 66, room.width)
        scrolled(
            canvas, "cast", (room.x, room.y + 82, room.width, listed), partial(self._paint, canvas, room)
        )
        note = self._problem or "A seat sees all that its characters' sides know."
        canvas.text(note, (room.x, room.bottom - 20), 14, WOBBLE if self._problem else MUTED, most=430)
        main_button(canvas, "keep", room, "Keep", self.on_enter)

    def _paint(self, canvas: Canvas, room: FRect, y: float) -> float:
        others = [guest for guest in self._hosting.guests if guest is not self._guest]
        holders = {name: f"now {guest.name}'s" for guest in others for name in guest.characters}
        for each in self._creatures:
            if room.top < y < room.bottom:
                label = "  ·  ".join(filter(None, [each.name, each.side, holders.get(each.name)]))
                rect, flip = (room.x + 6, y, room.width - 22, _ROW), partial(self._flip, each.name)
                switch(canvas, f"plays:{each.name}", rect, label, each.name in self._chosen, flip)
            y += _ROW
        return y

    def _flip(self, name: str) -> None:
        if name in self._chosen:
            self._chosen.remove(name)
        else:
            self._chosen.append(name)

    def _type(self, text: str) -> None:
        self._name, self._problem = text, ""
