"""One open page, and what it has been sent."""

import json
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from game.match.gestures import Gestures
from game.match.match import Match
from game.match.seats import Seat
from game.web import wire
from game.web.lobby import Claim, Message
from game.web.seat_page import SeatPage, Table


@dataclass(eq=False, slots=True)
class Visit:
    socket: int
    token: str
    send: Callable[[wire.Say], None]
    inbox: deque[str] = field(default_factory=deque)
    page: SeatPage | None = None
    claim: Claim | None = None
    was_refused: bool = False
    is_studying: bool = False
    """Whether it takes the lessons until there is a game."""
    seen: object = None
    """How the table stood when it was last brought up to date."""
    _seat: Seat | None = None
    _lobby: Message | None = None
    _pings_seen: int = 0
    _revision: int = 0
    """It goes on counting, so that a late message for one seat or game is stale in the next."""

    def say(self, messages: list[Message]) -> None:
        if messages:
            self.send(wire.Say(self.socket, [json.dumps(each, separators=(",", ":")) for each in messages]))

    def notify(self, text: str) -> None:
        self.say([{"type": "notice", "text": text}])

    def take_message(self) -> Message | None:
        """The oldest that it has sent, or None if that makes no sense."""
        try:
            message = json.loads(self.inbox.popleft())
        except (ValueError, RecursionError):
            return None
        return message if isinstance(message, dict) else None

    def show_lobby(self, lobby: Message) -> None:
        self.unseat()
        if lobby != self._lobby:
            self._lobby = lobby
            self.say([lobby])

    def show_match(self, match: Match, seat: Seat, table: Table) -> None:
        if self.page and seat == self._seat:
            self.say([*self.page.news(), *self._new_pings(match.gestures)])
            return
        self.unseat()
        self.page, self._seat = SeatPage(match, seat, table, self._revision), seat
        self._lobby = self.claim = None
        self.is_studying = False
        self._pings_seen = match.gestures.pings_made
        self.say(self.page.hello())

    def show_lessons(self, table: Table) -> None:
        if self.page is None:
            self.page, self._seat, self._lobby = SeatPage(None, Seat(), table, self._revision), None, None
            self.say(self.page.hello())

    def unseat(self) -> None:
        if self.page:
            self.page.close()
            self._revision = self.page.revision
        self.page = None

    def _new_pings(self, gestures: Gestures) -> list[Message]:
        pings, self._pings_seen = gestures.pings_after(self._pings_seen), gestures.pings_made
        return [{"type": "ping", "square": each.at, "by": each.by or "Game master"} for each in pings]
