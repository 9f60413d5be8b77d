"""Guests in a battle: who is connected, and what they ask of the game master."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from game.client.battle.console import Console
from game.client.battle.plugin import Plugin
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action, button, heading
from game.match.attempt import Wanted
from game.match.match import Match
from game.match.seats import GAME_MASTER, Forbidden
from game.palette import CLEAN, DANGER_TEXT, MUTED, RULE, TEXT, Colour
from game.words.refusals import Notice
from game.words.text import plural

if TYPE_CHECKING:
    from game.web.hosting import Hosting
    from game.web.lobby import Claim
    from game.web.visit import Visit

_HEAD, _NAME, _WORDS, _BUTTONS, _PAD = 40, 21, 48, 36, 12
_MOST_NAMES, _MOST_CLAIMS = 12, 2


class Matter(NamedTuple):
    """Something that the game master should know of, with what can be done about it."""

    id: str
    title: str
    detail: str
    colour: Colour = TEXT
    answers: tuple[tuple[str, Action], ...] = ()

    @property
    def height(self) -> float:
        return _WORDS + (_BUTTONS if self.answers else 0)


class Guests(Plugin):
    """It does nothing until players are invited."""

    def __init__(self, app: Context, console: Console) -> None:
        self._app, self.console, self._match = app, console, console.match
        self._taken_over: Wanted | None = None
        """The question that the game master has chosen to answer for a guest."""
        self._shown: object = None

    def open_to(self, hosting: "Hosting") -> None:
        """Whoever invites players runs the table, even in a battle that began as solo play."""
        if hosting.match is not self._match and self.console.seat.sees is not None:
            self.console.sit(GAME_MASTER)
            self.console.inform(Notice("You are now the game master, and see all that is hidden."))
        hosting.show(self._match)

    def catch_up(self) -> None:
        """Guests move between frames, and the next click must not meet the controls from before."""
        if self.console.catch_up():
            self._app.redraw()
        if self.asks_elsewhere():
            self.console.withdraw_question()

    def fills_the_column(self) -> bool:
        return self._app.hosting is not None

    def asks_elsewhere(self) -> bool:
        hosting, wanted = self._app.hosting, self._match.wanted
        if hosting is None or wanted is None or wanted is self._taken_over:
            return False
        return any(map(hosting.is_connected, hosting.roster.awaited()))

    def update(self, seconds: float) -> bool:
        hosting = self._app.hosting
        last, self._shown = self._shown, hosting and hosting.revision
        return last != self._shown

    def draw_aside(self, canvas: Canvas, room: FRect) -> float:
        hosting = self._app.hosting
        if hosting is None:
            return 0
        names = [(guest.name, hosting.is_connected(guest)) for guest in hosting.guests]
        matters = self._matters(hosting)
        rows = (min(len(names), _MOST_NAMES) + 1) // 2
        height = _HEAD + _NAME * rows + 4 + sum(matter.height for matter in matters)
        key = names, [matter[:3] for matter in matters]
        rect = room.topleft, (room.width, height)
        canvas.layer("guests", rect, key, partial(self._paint, names, matters), patient=True)
        return height + 6

    def _matters(self, hosting: "Hosting") -> list[Matter]:
        matters = [turn] if (turn := self._waiting_for(hosting)) else []
        if asking := hosting.undo_requests:
            decline = partial(hosting.settle_undo, asking, "The game master lets the move stand.")
            grant = partial(self.console.tell_match, lambda *_: hosting.grant_undo())
            answers = ("Undo", grant), ("Let it stand", decline)
            names = ", ".join(guest.name for guest in asking)
            since = hosting.moves_since_asked
            asks = f"asked for an undo {plural(since, 'move')} ago" if since > 0 else "asks for an undo"
            matters.append(Matter("undo", names, asks, answers=answers))
        for visit, claim in hosting.claims[:_MOST_CLAIMS]:
            admit, refuse = partial(self._admit, hosting, visit, claim), partial(hosting.refuse, visit)
            answers = ("Admit", admit), ("Refuse", refuse)
            matters.append(
                Matter(f"claim{claim.id}", claim.guest, hosting.roster.wish(claim), answers=answers)
            )
        return matters

    def _waiting_for(self, hosting: "Hosting") -> Matter | None:
        awaited, view = hosting.roster.awaited(), self.console.view
        if not awaited:
            return None
        here = [guest for guest in awaited if hosting.is_connected(guest)]
        if not here:
            lend = () if self._match.wanted else (("Computer plays it", self._lend),)
            return Matter(
                "absent", awaited[0].name, "is not connected. Wait, or stand in.", DANGER_TEXT, lend
            )
        title = f"Waiting for {' or '.join(guest.name for guest in here)}"
        if not self._match.wanted:
            return Matter("turn", title, f"It is {self._match.state.turn.creature}'s turn.")
        if roll := view.roll:
            asked = f"{roll.roller.name}: {roll.name}"
        else:
            asked = f"{view.reaction.creature.name}: a reaction" if view.reaction else ""
        return Matter("asked", title, asked, answers=(("Answer for them", self._take_over),))

    def _paint(self, names: list[tuple[str, bool]], matters: list[Matter], canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        width, here = canvas.rect.width - 2 * _PAD, sum(is_here for _, is_here in names)
        heading(canvas, "Players", _PAD, 21, width - 82, f"{here} of {len(names)}" if names else "")
        button(canvas, "guests", (_PAD + width - 72, 7, 72, 28), "Seats", self._app.go.invite, size=14)
        # Those who have dropped out are never the ones left off.
        listed = sorted(names, key=lambda each: each[1])[:_MOST_NAMES] if names[_MOST_NAMES:] else names
        for number, (name, is_here) in enumerate(listed):
            x, y = _PAD + number % 2 * width / 2, _HEAD + number // 2 * _NAME + 9
            canvas.icon("circle" if is_here else "ring", (x + 6, y), 11, CLEAN if is_here else DANGER_TEXT)
            canvas.text(name, (x + 18, y - 1), 14, TEXT if is_here else DANGER_TEXT, most=width / 2 - 22)
        top = canvas.rect.height - sum(matter.height for matter in matters) - 2
        for matter in matters:
            canvas.fill((_PAD, top, width, 1), RULE)
            canvas.text(matter.title, (_PAD, top + 14), 15, matter.colour, bold=True, most=width)
            canvas.text(matter.detail, (_PAD, top + 33), 14, MUTED, most=width)
            for number, (label, action) in enumerate(matter.answers):
                pitch = (width + 6) / len(matter.answers)
                rect = _PAD + number * pitch, top + _WORDS - 1, pitch - 6, _BUTTONS - 7
                button(canvas, f"guests:{matter.id}:{label}", rect, label, action, size=14)
            top += matter.height

    def _take_over(self) -> None:
        self._taken_over = self._match.wanted

    def _lend(self) -> None:
        self.console.tell_match(Match.lend_turn)

    def _admit(self, hosting: "Hosting", visit: "Visit", claim: "Claim") -> None:
        try:
            hosting.admit(visit, claim)
        except Forbidden as forbidden:
            self.console.warn(Notice(str(forbidden)))
