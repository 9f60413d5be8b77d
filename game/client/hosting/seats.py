"""The invitation, and everyone who has a seat or is asking for one."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.hosting.links import LinkCard, LinkDialog
from game.client.hosting.seat_form import SeatForm
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.screen import Dialog, main_button
from game.client.ui.widgets import button, heading, scrolled, switch
from game.files.seating import Guest
from game.match.seats import Forbidden
from game.palette import ACCENT, CLEAN, DANGER_TEXT, MUTED, RAISED, WOBBLE
from game.web.hosting import Hosting
from game.web.lobby import Claim
from game.web.visit import Visit
from game.words.text import plural

_LEFT, _ROW = 320, 58
_NOBODY = "Nobody is here yet. Players who scan the code pick a character, and you admit them here."
_PRIVATE = "Whoever opens this link has the seat, so send it to that player alone."
_WATCHING = "It suits a TV. It shows what everyone may see, and can play nothing."
_RENEWAL = "The invitation and the watchers' link stop working, and are replaced. Every seat keeps its own."


class SeatsDialog(Dialog):
    def __init__(self, app: Context, hosting: Hosting) -> None:
        super().__init__(app)
        self._app, self._hosting, self._card = app, hosting, LinkCard()
        self._revision, self._problem = hosting.revision, ""

    def update(self, seconds: float) -> bool:
        is_new, self._revision = self._revision != self._hosting.revision, self._hosting.revision
        return is_new

    def on_enter(self) -> None:
        self.close()

    def draw(self, canvas: Canvas) -> None:
        hosting = self._hosting
        room = self.frame(canvas, 1120, 660, "Invite players")
        self._draw_invitation(canvas, FRect(room.topleft, (_LEFT, room.height)))
        right = FRect(room.x + _LEFT + 32, room.y, room.width - _LEFT - 32, room.height)
        note = f"{plural(hosting.watchers, 'screen')} watching" if hosting.watchers else ""
        heading(canvas, "Seats", right.x, right.y + 6, right.width, note)
        listing = right.x, right.y + 24, right.width + 10, right.height - 104
        scrolled(canvas, "seats", listing, partial(self._paint_rows, canvas, right))
        problem = self._problem or hosting.problem
        note = problem or "You can play anyone's turn from this window, and only you can undo."
        canvas.text(note, (right.x, right.bottom - 62), 14, WOBBLE if problem else MUTED, most=right.width)
        add = partial(self._change, None)
        button(canvas, "add-seat", (right.x, right.bottom - 40, 160, 40), "Add a seat", add, icon="plus")
        main_button(canvas, "done", room, "Done", self.close)

    def _draw_invitation(self, canvas: Canvas, room: FRect) -> None:
        app, hosting, seating = self._app, self._hosting, self._hosting.seating
        y = self._card.draw(canvas, room, hosting.link(seating.invitation))
        rect, label = (room.x + 4, y + 8, room.width - 8, 38), "Show it on the player window"
        switch(canvas, "show-code", rect, label, self._shows_code, self._flip_code, size=15)
        watchers = LinkDialog(app, "The watchers' link", _WATCHING, hosting.link(seating.watching))
        renew = partial(app.ask, "Make new links?", _RENEWAL, "New links", hosting.renew_shared_links)
        button(
            canvas,
            "watch",
            (room.x, y + 54, 176, 38),
            "Watchers' link",
            partial(app.open, watchers),
            icon="eye",
        )
        button(canvas, "renew", (room.x + 184, y + 54, room.width - 184, 38), "New links", renew, icon="redo")
        where = f"Serving on {seating.network}, port {seating.port}."
        canvas.text(where, (room.x, room.bottom - 62), 14, MUTED, most=room.width)
        rect = room.x, room.bottom - 40, room.width, 40
        button(canvas, "stop", rect, "Stop serving", partial(self.close_and, app.stop_hosting), icon="cross")

    def _paint_rows(self, canvas: Canvas, room: FRect, y: float) -> float:
        hosting = self._hosting
        if not (hosting.claims or hosting.guests):
            return Prose(canvas, _NOBODY, room.width, 16).draw(canvas, room.x, y + 8)
        for visit, claim in hosting.claims:
            self._draw_claim(canvas, FRect(room.x, y, room.width, _ROW - 6), visit, claim)
            y += _ROW
        for number, guest in enumerate(hosting.guests):
            self._draw_seat(canvas, FRect(room.x, y, room.width, _ROW - 6), number, guest)
            y += _ROW
        return y

    def _draw_claim(self, canvas: Canvas, rect: FRect, visit: Visit, claim: Claim) -> None:
        canvas.box(rect, RAISED, ACCENT, line=1.5)
        canvas.icon("person", (rect.x + 20, rect.centery), 18, ACCENT)
        canvas.text(claim.guest, (rect.x + 40, rect.y + 15), 16, bold=True, most=rect.width - 270)
        canvas.text(
            self._hosting.roster.wish(claim), (rect.x + 40, rect.y + 36), 14, MUTED, most=rect.width - 270
        )
        admit, refuse = (
            partial(self._try, self._hosting.admit, visit, claim),
            partial(self._hosting.refuse, visit),
        )
        button(
            canvas, f"admit:{claim.id}", (rect.right - 220, rect.y + 8, 104, 36), "Admit", admit, primary=True
        )
        button(canvas, f"refuse:{claim.id}", (rect.right - 110, rect.y + 8, 102, 36), "Refuse", refuse)

    def _draw_seat(self, canvas: Canvas, rect: FRect, number: int, guest: Guest) -> None:
        app, hosting = self._app, self._hosting
        is_here, names = hosting.is_connected(guest), hosting.roster.characters_of(guest)
        colour = CLEAN if is_here else DANGER_TEXT
        canvas.box(rect, RAISED)
        canvas.icon("circle" if is_here else "ring", (rect.x + 20, rect.centery), 14, colour)
        edge = canvas.text(guest.name, (rect.x + 40, rect.y + 15), 16, bold=True, most=rect.width - 520).right
        canvas.text("connected" if is_here else "not connected", (edge + 10, rect.y + 16), 14, colour)
        plays = ", ".join(names) or ("Has no character in this game" if guest.characters else "Watches")
        detail = f"{plays}  ·  real dice" if guest.real_dice and names else plays
        canvas.text(detail, (rect.x + 40, rect.y + 36), 14, MUTED, most=rect.width - 420)
        link = LinkDialog(app, f"{guest.name}'s link", _PRIVATE, hosting.link(guest.token))
        is_lent = hosting.roster.is_with_the_computer(guest)
        hand = partial(self._try, hosting.hand_over, guest, not is_lent) if hosting.match and names else None
        text = f"{guest.name}'s link stops working, and their characters are free again."
        revoke = partial(app.ask, "Revoke this seat?", text, "Revoke", partial(hosting.revoke, guest))
        x = rect.right - 366
        for label, width, action in (
            ("Link", 64, partial(app.open, link)),
            ("Change", 86, partial(self._change, guest)),
            ("Computer", 106, hand),
            ("Revoke", 84, revoke),
        ):
            is_on = is_lent and action is hand
            button(canvas, f"seat:{number}:{label}", (x, rect.y + 8, width, 36), label, action, on=is_on)
            x += width + 6

    def _change(self, guest: Guest | None) -> None:
        self._app.open(SeatForm(self._app, self._hosting, guest))

    @property
    def _shows_code(self) -> bool:
        return self._app.shows_invitation and self._app.player_window_open

    def _flip_code(self) -> None:
        app = self._app
        app.shows_invitation = not self._shows_code
        if not app.player_window_open:
            app.toggle_player_window()

    def _try(self, action: Callable[..., object], *arguments: object) -> None:
        self._problem = ""
        try:
            action(*arguments)
        except Forbidden as forbidden:
            self._problem = str(forbidden)
