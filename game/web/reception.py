"""What each page is shown, a seat or the lobby, and what comes of its messages."""

from game import limits
from game.files.seating import Guest
from game.match.seats import Forbidden, Seat
from game.rules.space.grid import Square
from game.web.allowance import Allowance
from game.web.lobby import Message, Stage, lobby, read_claim
from game.web.roster import Roster
from game.web.visit import Visit


class Reception:
    """The switchboard's attendant."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.undo_requests: list[Guest] = []
        self.disputed = 0
        """How many moves had been begun when the first of them was made."""
        self.requests = 0
        """Counts the changes to what guests have asked for."""
        self.has_dice_to_keep = False
        self._waiting: list[Visit] = []
        self._seatings = 0
        self._tables: dict[Guest | None, _Table] = {}

    @property
    def standing(self) -> object:
        match = self.roster.match
        return self._seatings, match and (match.revision, match.weighing, match.gestures.pings_made)

    @property
    def is_listening(self) -> bool:
        """Not while a move is being saved, so that however the host ends it loses at most one."""
        match = self.roster.match
        return not (match and match.autosaver and match.autosaver.is_writing)

    @property
    def waiting(self) -> list[Visit]:
        """To be admitted, in the order that they asked."""
        return [visit for visit in self._waiting if visit.claim]

    def reseat(self) -> None:
        """Have every page looked at again."""
        self._seatings += 1
        self.share_dice()

    def share_dice(self) -> None:
        self.requests += 1
        if self.roster.match:
            self.roster.match.own_dice = self.roster.own_dice()

    def ask_undo(self, guest: Guest) -> None:
        if not self.undo_requests:
            self.disputed = self.roster.moves_begun
        if guest not in self.undo_requests:
            self.undo_requests.append(guest)
            self.requests += 1

    def greet(self, visit: Visit) -> None:
        guest = self.roster.guest_with(visit.token)
        if guest and guest not in self.roster.arrived:
            self.roster.arrived.append(guest)
            self.reseat()

    def catch_up(self, visit: Visit) -> None:
        roster, guest = self.roster, self.roster.guest_with(visit.token)
        table = self._tables.setdefault(guest, _Table(self, guest))
        if roster.match and not self._needs_a_character(visit):
            visit.show_match(roster.match, roster.seat_of(guest) if guest else Seat(), table)
        elif visit.is_studying and not roster.match:
            visit.show_lessons(table)
        elif self._may_claim(visit):
            stage: Stage = "waiting" if visit.claim else "refused" if visit.was_refused else "choosing"
            visit.show_lobby(lobby(roster.state, stage, roster.taken, guest.name if guest else ""))
        else:
            stage = "seated" if guest and roster.setting_up else "no-game"
            visit.show_lobby(lobby(None, stage, (), guest.name if guest else ""))

    def hear(self, visit: Visit) -> None:
        message = visit.take_message()
        if message is None:
            return
        if (
            message.get("type") == "lesson"
            and message.get("act") in ("open", "close")
            and not self.roster.match
        ):
            # With no game to go back to, the lessons take the lobby's place.
            has_a_seat = self.roster.guest_with(visit.token) is not None
            visit.is_studying, visit.seen = has_a_seat and message["act"] == "open", None
            self.catch_up(visit)
        elif visit.page:
            visit.say([*visit.page.receive(message), *visit.page.news()])
        elif message.get("type") == "claim" and self._may_claim(visit):
            try:
                self._claim(visit, message)
            except Forbidden as forbidden:
                visit.notify(str(forbidden))

    def _needs_a_character(self, visit: Visit) -> bool:
        guest = self.roster.guest_with(visit.token)
        if guest is None:
            return visit.token == self.roster.seating.invitation
        return bool(guest.characters) and not self.roster.characters_of(guest)

    def _may_claim(self, visit: Visit) -> bool:
        roster = self.roster
        return roster.has_game_master and roster.state is not None and self._needs_a_character(visit)

    def _claim(self, visit: Visit, message: Message) -> None:
        others = [each for each in self.waiting if each is not visit]
        if len(others) >= limits.CLAIMS:
            raise Forbidden("Too many guests are waiting. Try again in a moment.")
        visit.claim, visit.seen = read_claim(message, self.roster.state, self.roster.taken), None
        self._waiting = [*others, visit]
        self.requests += 1


class _Table:
    """What one guest can ask of the host. A watcher can ask nothing."""

    def __init__(self, reception: Reception, guest: Guest | None) -> None:
        self._reception, self._roster, self._guest = reception, reception.roster, guest
        self._pings = Allowance(limits.PING_RATE, limits.PING_BURST)

    @property
    def _player(self) -> Guest | None:
        return self._guest if self._guest and self._guest.characters else None

    @property
    def has_real_dice(self) -> bool:
        return self._player is not None and self._roster.has_real_dice(self._player)

    def ask_undo(self) -> None:
        if self._player:
            self._reception.ask_undo(self._player)

    def ping(self, square: Square) -> None:
        if self._player and self._roster.match and self._pings.spend():
            self._roster.match.gestures.ping_at(square, self._roster.public_name(self._player))

    def use_real_dice(self, real: bool) -> None:
        if self._player:
            self._player.real_dice, self._reception.has_dice_to_keep = real, True
            self._reception.share_dice()
