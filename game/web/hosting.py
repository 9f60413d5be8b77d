"""A table that is open to guests: who has which seat, and the traffic between their pages and the match."""

import json
import traceback
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from time import monotonic, perf_counter
from typing import NamedTuple

from game import limits
from game.files.errors import FileError
from game.files.seating import Guest, Seating, new_token, write_seating
from game.match.match import Match
from game.match.seats import GAME_MASTER, Forbidden, Seat
from game.processes import Background
from game.rules.commands import GmPlayer
from game.rules.powers.vocabulary import ReactionCall
from game.rules.space.grid import Square
from game.rules.state import State
from game.rules.units import players
from game.web import wire
from game.web.addresses import Site, listen, network_named
from game.web.allowance import Allowance
from game.web.lobby import Claim, Message, Stage, lobby, on_offer, read_claim
from game.web.player import Player
from game.web.server_process import ServerGone, ServerProcess

_PING_SECONDS = 3.0
_KEEPING_SECONDS = 2.0


class Ping(NamedTuple):
    square: Square
    by: str
    when: float

    @property
    def age(self) -> float:
        return monotonic() - self.when


@dataclass(eq=False, slots=True)
class Visit:
    """One open page."""

    socket: int
    token: str
    inbox: deque[str] = field(default_factory=deque)
    player: Player | None = None
    seat: Seat | None = None
    """The one that its player was made for."""
    lobby: Message | None = None
    """The last that it was sent."""
    claim: Claim | None = None
    was_refused: bool = False
    seen: object = None
    """How the table stood when it was last brought up to date."""
    pings: Allowance = field(default_factory=lambda: Allowance(1, 3))


class Hosting:
    """It belongs to the thread that owns the match, which must call `tend` often. Nothing here waits."""

    def __init__(self, seating: Seating, network: str, port: int, public: str = "") -> None:
        """Start serving, or raise a `FileError` that says why not. Port 0 is any that is free."""
        chosen, far = network_named(network), [Site.public(public)] if public.strip() else []
        listener = listen(chosen, port)
        self.seating = seating
        seating.network, seating.port, seating.public = (
            chosen.address,
            listener.getsockname()[1],
            public.strip(),
        )
        names = [chosen.address, "localhost"] if chosen.is_loopback else [chosen.address]
        self._sites = [*far, *(Site("http", name, seating.port) for name in names)]
        self.match: Match | None = None
        self.has_game_master = True
        self.undo_requests: list[Guest] = []
        self.problem = ""
        """Why the seats are not being kept, or why serving has stopped."""
        self.is_serving = True
        self.revision = 0
        """Counts the changes to who is here and what they want."""
        self._setting_up: State | None = None
        self._pings: list[Ping] = []
        self._visits: dict[int, Visit] = {}
        self._wanted_pictures: deque[wire.PictureWanted] = deque()
        self._painter = Background(niceness=5)
        self._painting: dict[int, tuple[Future[bytes], str]] = {}
        self._seatings = 0
        self._keep_at: float | None = None
        self._server = ServerProcess(listener, self._sites, self._links())
        self._keep()

    def close(self) -> None:
        if self._keep_at:
            self._keep()
        for visit in self._visits.values():
            self._unseat(visit)
        if self.match:
            self.match.own_dice = {}
        self._visits, self.is_serving = {}, False
        self._server.stop()
        self._painter.shutdown(wait=False, cancel_futures=True)

    def show(self, match: Match | None, setting_up: State | None = None) -> None:
        """Serve a match. Without one, guests can choose characters from a game that is being set up."""
        if match is self.match and setting_up is self._setting_up:
            return
        on_show = {creature.name for creature in on_offer(match.state if match else setting_up)}
        for visit, claim in self.claims:
            if any(name not in on_show for name in claim.characters):
                visit.claim = None
        if match is not self.match:
            for visit in self._visits.values():
                self._unseat(visit)
            self.undo_requests, self._pings = [], []
        self.match, self._setting_up = match, setting_up
        self._reseat()

    @property
    def state(self) -> State | None:
        return self.match.state if self.match else self._setting_up

    @property
    def guests(self) -> list[Guest]:
        return self.seating.guests

    @property
    def claims(self) -> list[tuple[Visit, Claim]]:
        """Those that are waiting to be admitted."""
        return [(visit, visit.claim) for visit in self._visits.values() if visit.claim]

    @property
    def pings(self) -> list[Ping]:
        return [ping for ping in self._pings if ping.age < _PING_SECONDS]

    @property
    def watchers(self) -> int:
        return sum(visit.token == self.seating.watching for visit in self._visits.values())

    def link(self, token: str) -> str:
        return self._sites[0].link(token)

    def is_connected(self, guest: Guest) -> bool:
        return any(visit.token == guest.token for visit in self._visits.values())

    def characters_of(self, guest: Guest) -> list[str]:
        """Those that are in this game."""
        return [name for name in guest.characters if self.state and name in self.state.creatures]

    def seat_of(self, guest: Guest) -> Seat:
        """With no game master, a side's first guest also plays those of its creatures that nobody has."""
        creatures, names = self.state.creatures if self.state else {}, self.characters_of(guest)
        sides = frozenset(creatures[name].side for name in names)
        if not self.has_game_master:
            earlier = self.guests[: self.guests.index(guest)]
            led = sides - {creatures[name].side for other in earlier for name in self.characters_of(other)}
            taken = self._taken
            names += [name for name, each in creatures.items() if each.side in led and name not in taken]
        return Seat(frozenset(names), sides)

    def awaited(self) -> list[Guest]:
        """Those who could give the roll or the reaction that is wanted, or else play the turn."""
        if self.match is None:
            return []
        wanted, state = self.match.wanted, self.match.state
        seats = {guest: self.seat_of(guest) for guest in self.guests}
        if wanted is None:
            actor = None if state.result or self.match.is_the_computers_turn else state.turn.creature
        elif isinstance(wanted.question, ReactionCall):
            actor = wanted.question.creature
        else:
            roller = wanted.state.unit(wanted.question.key.by)
            return [guest for guest, seat in seats.items() if seat.rolls_for(wanted.state, roller)]
        return [guest for guest, seat in seats.items() if seat.plays(actor)]

    def add(self, name: str, characters: Iterable[str]) -> Guest:
        if len(self.guests) >= limits.SEATS:
            raise Forbidden(f"There are already {limits.SEATS} seats, which is the limit.")
        self.guests.append(guest := Guest(name))
        self.assign(guest, name, characters)
        return guest

    def assign(self, guest: Guest, name: str, characters: Iterable[str]) -> None:
        """Whoever had those characters loses them. The guest keeps any that belong to other games."""
        given, here = tuple(characters), self.characters_of(guest)
        elsewhere = [each for each in guest.characters if each not in here] if given else []
        for other in self.guests:
            other.characters = tuple(each for each in other.characters if each not in given)
        guest.name, guest.characters = name, (*given, *elsewhere[: limits.LIST_LENGTH])
        for visit, claim in self.claims:
            if set(claim.characters) & set(given):
                visit.claim = None
                self._say(visit, [_notice("That character has just been taken. Choose again.")])
        self._seats_changed()

    def wish(self, claim: Claim) -> str:
        """With the sides, since admitting it shows the guest what they know."""
        creatures = self.state.creatures if self.state else {}
        sides = dict.fromkeys(
            creatures[name].side or "no side" for name in claim.characters if name in creatures
        )
        return f"asks for {', '.join(claim.characters)} ({', '.join(sides)})" if sides else "asks to watch"

    def admit(self, visit: Visit, claim: Claim) -> None:
        if (visit, claim) not in self.claims:
            return
        guest, visit.claim = self._guest_with(visit.token), None
        if guest:
            self.assign(guest, claim.guest, claim.characters)
            return
        try:
            guest = self.add(claim.guest, claim.characters)
        except Forbidden:
            self.refuse(visit)
            raise
        self._say(visit, [{"type": "admitted", "link": f"../{guest.token}/"}])
        # Its page is on its way to the seat, and is told no more of the lobby.
        del self._visits[visit.socket]

    def refuse(self, visit: Visit) -> None:
        visit.claim, visit.was_refused = None, True
        self._reseat()

    def revoke(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self.undo_requests = [each for each in self.undo_requests if each is not guest]
        self._seats_changed()

    def is_with_the_computer(self, guest: Guest) -> bool:
        state, names = self.state, self.characters_of(guest)
        return bool(state and names and all(state.style_of(state.creatures[name]) for name in names))

    def hand_over(self, guest: Guest, to_the_computer: bool) -> None:
        """The guest keeps the seat, and watches until it is handed back."""
        if self.match:
            player = players.Player.COMPUTER if to_the_computer else players.Player.HUMAN
            self.match.choose(
                GAME_MASTER, tuple(GmPlayer(name, player) for name in self.characters_of(guest))
            )

    def renew_shared_links(self) -> None:
        self.seating.invitation, self.seating.watching = new_token(), new_token()
        self._seats_changed()

    def settle_undo(self, answer: str = "") -> None:
        """Drop the requests for an undo, and tell those who made them."""
        if answer:
            self.announce(answer, self.undo_requests)
        self.undo_requests = []
        self.revision += 1

    def announce(self, text: str, guests: Iterable[Guest]) -> None:
        tokens = {guest.token for guest in guests}
        for visit in self._visits.values():
            if visit.token in tokens:
                self._say(visit, [_notice(text)])

    def ping(self, square: Square, by: str) -> None:
        """Everyone at the game sees it."""
        self._pings = [*self.pings, Ping(square, by, monotonic())]
        for visit in self._visits.values():
            if visit.player:
                self._say(visit, [{"type": "ping", "square": list(square), "by": by}])

    def set_real_dice(self, guest: Guest, real: bool) -> None:
        """A guest can do this at will, so the disk hears of it only now and then."""
        guest.real_dice, self._keep_at = real, self._keep_at or monotonic() + _KEEPING_SECONDS
        self._share_dice()
        self.revision += 1

    def tend(self, seconds: float, patience: float = 0) -> None:
        """Serve the pages in turn until nothing is left or the time is up. The rest waits for the next call.

        With nothing to do, it waits `patience` seconds for something.
        """
        if not self.is_serving:
            return
        try:
            for news in self._server.receive(patience if self._next_job() is None else 0):
                self._take(news)
        except ServerGone:
            self.close()
            self.problem = "The server has stopped. Invite players again, and their links will work."
            return
        deadline = perf_counter() + seconds
        while job := self._next_job():
            try:
                job()
            except Exception as error:
                # Whatever one page has run into, the game goes on for everyone else.
                traceback.print_exception(error)
                self.problem = f"A player's page met an unexpected error ({type(error).__name__})."
            if perf_counter() > deadline:
                break
        if self._keep_at and monotonic() > self._keep_at:
            self._keep()

    def _take(self, news: wire.FromServer) -> None:
        match news:
            case wire.Opened(socket, token) if token in self._tokens:
                self._visits[socket] = Visit(socket, token)
                self.revision += 1
            case wire.Heard(socket, text) if socket in self._visits:
                if len(inbox := self._visits[socket].inbox) < limits.MESSAGE_BURST:
                    inbox.append(text)
            case wire.Closed(socket) if socket in self._visits:
                self._unseat(self._visits.pop(socket))
                self.revision += 1
            case wire.PictureWanted():
                self._wanted_pictures.append(news)

    def _next_job(self) -> Callable[[], None] | None:
        """News comes before messages, so no page can hold up what the others are shown."""
        standing = self._standing
        if behind := next((visit for visit in self._visits.values() if visit.seen != standing), None):
            return lambda: self._catch_up(behind)
        if painted := next((number for number, (job, _) in self._painting.items() if job.done()), None):
            return lambda: self._send_painted(painted)
        # So that however the host ends, it loses at most one move.
        is_saving = self.match and self.match.autosaver and self.match.autosaver.is_writing
        speaker = None if is_saving else next((each for each in self._visits.values() if each.inbox), None)
        if speaker:
            return lambda: self._hear(speaker)
        return self._find_picture if self._wanted_pictures else None

    @property
    def _standing(self) -> object:
        return self._seatings, self.match and (self.match.revision, self.match.weighing)

    @property
    def _taken(self) -> set[str]:
        return {name for guest in self.guests for name in guest.characters}

    @property
    def _tokens(self) -> frozenset[str]:
        links = self._links()
        return links.private | links.shared

    def _links(self) -> wire.Links:
        shared = self.seating.invitation, self.seating.watching
        return wire.Links(frozenset(guest.token for guest in self.guests), frozenset(shared))

    def _guest_with(self, token: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.token == token), None)

    def _is_choosing(self, visit: Visit) -> bool:
        guest = self._guest_with(visit.token)
        if guest is None:
            return visit.token == self.seating.invitation
        return bool(guest.characters) and not self.characters_of(guest)

    def _catch_up(self, visit: Visit) -> None:
        visit.seen, guest, is_choosing = (
            self._standing,
            self._guest_with(visit.token),
            self._is_choosing(visit),
        )
        if is_choosing or self.match is None:
            self._unseat(visit)
            stage: Stage = "waiting" if visit.claim else "refused" if visit.was_refused else "choosing"
            shown = lobby(self.state, stage if is_choosing and self.state else "no-game", self._taken)
            if shown != visit.lobby:
                visit.lobby = shown
                self._say(visit, [shown])
            return
        seat = self.seat_of(guest) if guest else Seat()
        if visit.player and seat == visit.seat:
            self._say(visit, visit.player.news())
            return
        self._unseat(visit)
        visit.player, visit.seat = Player(self.match, seat, _Table(self, visit, guest)), seat
        visit.lobby = visit.claim = None
        self._say(visit, visit.player.hello())

    def _hear(self, visit: Visit) -> None:
        # It goes to the back of the queue.
        self._visits[visit.socket] = self._visits.pop(visit.socket)
        try:
            message = json.loads(visit.inbox.popleft())
        except (ValueError, RecursionError):
            return
        if not isinstance(message, dict) or message.get("type") == "beat":
            return
        if visit.player:
            self._say(visit, [*visit.player.receive(message), *visit.player.news()])
        elif message.get("type") == "claim" and self._is_choosing(visit):
            try:
                self._claim(visit, read_claim(message, self.state, self._taken))
            except Forbidden as forbidden:
                self._say(visit, [_notice(str(forbidden))])
                visit.lobby = None
            visit.seen = None

    def _claim(self, visit: Visit, claim: Claim) -> None:
        if not visit.claim and len(self.claims) >= limits.CLAIMS:
            raise Forbidden("Too many guests are waiting. Try again in a moment.")
        creatures = self.state.creatures if self.state else {}
        if not self.has_game_master and len({creatures[name].side for name in claim.characters}) > 1:
            raise Forbidden("Choose characters from one side.")
        visit.claim = claim
        self.revision += 1
        if not self.has_game_master:
            self.admit(visit, claim)

    def _find_picture(self) -> None:
        request, token, name = self._wanted_pictures.popleft()
        players = (visit.player for visit in self._visits.values() if visit.token == token and visit.player)
        found = next(filter(None, (player.picture(name) for player in players)), None)
        if found is None:
            self._server.send(wire.Picture(request, None))
            return
        picture, media_type = found
        if callable(picture):
            self._painting[request] = self._painter.submit(picture), media_type
        else:
            self._server.send(wire.Picture(request, (picture, media_type)))

    def _send_painted(self, request: int) -> None:
        job, media_type = self._painting.pop(request)
        self._server.send(wire.Picture(request, None if job.exception() else (job.result(), media_type)))

    def _say(self, visit: Visit, messages: list[Message]) -> None:
        if messages:
            texts = [json.dumps(message, separators=(",", ":")) for message in messages]
            self._server.send(wire.Say(visit.socket, texts))

    def _unseat(self, visit: Visit) -> None:
        if visit.player:
            visit.player.close()
        visit.player = None

    def _seats_changed(self) -> None:
        tokens = self._tokens
        for visit in [each for each in self._visits.values() if each.token not in tokens]:
            self._unseat(self._visits.pop(visit.socket))
        self._keep()
        self._server.send(self._links())
        self._reseat()

    def _reseat(self) -> None:
        self._seatings += 1
        self.revision += 1
        self._share_dice()

    def _share_dice(self) -> None:
        if self.match:
            self.match.own_dice = {
                name: guest.real_dice
                for guest in self.guests
                if guest.real_dice is not None
                for name in self.seat_of(guest).creatures or ()
            }

    def _keep(self) -> None:
        self._keep_at, self.problem = None, ""
        try:
            write_seating(self.seating)
        except FileError as error:
            self.problem = f"These seats will last only until you quit. {error}"


class _Table:
    """What one page can ask of the host. A watcher can ask nothing."""

    def __init__(self, hosting: Hosting, visit: Visit, guest: Guest | None) -> None:
        self._hosting, self._visit = hosting, visit
        self._guest = guest if guest and guest.characters else None
        self.guest_name = guest.name if guest else ""

    @property
    def has_real_dice(self) -> bool:
        match, guest = self._hosting.match, self._guest
        if match is None or guest is None:
            return False
        names = self._hosting.characters_of(guest)
        return any(match.has_real_dice(match.state, match.state.creatures[name]) for name in names)

    def ask_undo(self) -> None:
        if self._guest and self._guest not in self._hosting.undo_requests:
            self._hosting.undo_requests.append(self._guest)
            self._hosting.revision += 1

    def ping(self, square: Square) -> None:
        if self._guest and self._visit.pings.spend():
            self._hosting.ping(square, self._guest.name)

    def use_real_dice(self, real: bool) -> None:
        if self._guest:
            self._hosting.set_real_dice(self._guest, real)


def _notice(text: str) -> Message:
    return {"type": "notice", "text": text}
