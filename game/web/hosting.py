"""A table that is open to guests, as whoever runs it sees it."""

import traceback
from collections.abc import Iterable
from time import perf_counter

from game.files.errors import FileError
from game.files.seating import Guest, Seating, new_token, write_seating
from game.match.match import Match
from game.match.seats import GAME_MASTER
from game.rules.commands import GmPlayer
from game.rules.state import State
from game.rules.units.players import Player
from game.web.addresses import Site, listen, network_named
from game.web.allowance import Allowance
from game.web.lobby import Claim, on_offer
from game.web.reception import Reception
from game.web.roster import Roster
from game.web.server_process import ServerGone
from game.web.switchboard import Switchboard
from game.web.visit import Visit

_TAKEN_BACK = "The move is taken back."


class Hosting:
    """It belongs to the thread that owns the match, which must call `tend` often. Nothing here waits."""

    def __init__(
        self, seating: Seating, network: str, port: int, public: str = "", *, has_game_master: bool = True
    ) -> None:
        """Start serving, or raise a `FileError` that says why not. Port 0 is any that is free."""
        chosen, far = network_named(network), [Site.public(public)] if public.strip() else []
        listener = listen(chosen, port)
        seating.network, seating.public = chosen.address, public.strip()
        seating.port = listener.getsockname()[1]
        names = [chosen.address, "localhost"] if chosen.is_loopback else [chosen.address]
        self._sites = [*far, *(Site("http", name, seating.port) for name in names)]
        self.seating, self.roster = seating, Roster(seating, has_game_master)
        self.problem = ""
        """Why the seats are not being kept, or why serving has stopped."""
        self.is_serving = True
        self._reception = Reception(self.roster)
        self._switchboard = Switchboard(self._reception, listener, self._sites, self.roster.links)
        # A guest can change dice at will, so the disk hears of that only now and then.
        self._keepings = Allowance(rate=0.5, burst=1)
        self._keep()

    @property
    def match(self) -> Match | None:
        return self.roster.match

    @property
    def guests(self) -> list[Guest]:
        return self.seating.guests

    @property
    def claims(self) -> list[tuple[Visit, Claim]]:
        """Those that are waiting to be admitted."""
        return [(visit, visit.claim) for visit in self._reception.waiting if visit.claim]

    @property
    def undo_requests(self) -> list[Guest]:
        return self._reception.undo_requests

    @property
    def moves_since_asked(self) -> int:
        """For an undo. It is below 0 once the move in question has been taken back."""
        return self.roster.moves_begun - self._reception.disputed

    @property
    def watchers(self) -> int:
        return len(self._switchboard.visits_with(self.seating.watching))

    @property
    def revision(self) -> int:
        """Counts the changes to who is here and what they want."""
        return self._switchboard.comings_and_goings + self._reception.requests

    def link(self, token: str) -> str:
        return self._sites[0].link(token)

    def is_connected(self, guest: Guest) -> bool:
        return bool(self._switchboard.visits_with(guest.token))

    def warm_up(self) -> None:
        """Start the process that paints terrain, so that the first guest does not wait for it."""
        self._switchboard.warm_up()

    def show(self, match: Match | None, setting_up: State | None = None) -> None:
        """Serve a match. Without one, guests can choose characters from a game that is being set up."""
        roster = self.roster
        if match is roster.match and setting_up is roster.setting_up:
            return
        if match is not roster.match:
            for visit in self._switchboard.visits:
                visit.unseat()
            self.undo_requests.clear()
        roster.match, roster.setting_up = match, setting_up
        on_show = {creature.name for creature in on_offer(roster.state)}
        for visit, claim in self.claims:
            # Between set-up and its battle there may be a moment with no game.
            if roster.state and not on_show.issuperset(claim.characters):
                visit.claim = None
        self._reception.reseat()

    def tend(self, seconds: float, patience: float = 0) -> None:
        """Serve the pages in turn until nothing is left or the time is up. The rest waits for the next call.

        With nothing to do, it waits `patience` seconds for something.
        """
        if not self.is_serving:
            return
        try:
            self._switchboard.receive(patience)
        except ServerGone:
            self.close()
            self.problem = "The server has stopped. Invite players again, and their links will work."
            return
        if self.undo_requests and self.moves_since_asked < 0:
            self.settle_undo(self.undo_requests, _TAKEN_BACK)
        deadline = perf_counter() + seconds
        while job := self._switchboard.next_job():
            try:
                job.do()
            except Exception as error:
                # Whatever one page has run into, the game goes on for everyone else.
                traceback.print_exception(error)
                self.problem = f"A player's page met an unexpected error ({type(error).__name__})."
            if perf_counter() > deadline:
                break
        if self._reception.has_dice_to_keep and self._keepings.spend():
            self._keep()

    def close(self) -> None:
        if self._reception.has_dice_to_keep:
            self._keep()
        if self.match:
            self.match.own_dice = {}
        self.is_serving = False
        self._switchboard.close()

    def add(self, name: str, characters: Iterable[str]) -> Guest:
        self.assign(guest := self.roster.add(name), name, characters)
        return guest

    def assign(self, guest: Guest, name: str, characters: Iterable[str]) -> None:
        given = tuple(characters)
        self.roster.assign(guest, name, given)
        for visit, claim in self.claims:
            if set(claim.characters) & set(given):
                visit.claim = None
                visit.notify("That character has just been taken. Choose again.")
        self._seats_changed()

    def admit(self, visit: Visit, claim: Claim) -> None:
        """A claim that has been withdrawn or changed since it was on show is not admitted."""
        if (visit, claim) not in self.claims:
            return
        known = self.roster.guest_with(visit.token)
        guest, visit.claim = known or self.roster.add(claim.guest), None
        self.assign(guest, claim.guest, claim.characters)
        if not known:
            visit.say([{"type": "admitted", "link": f"../{guest.token}/"}])
            # Its page is on its way to the seat, and is told no more of the lobby.
            self._switchboard.forget(visit)

    def refuse(self, visit: Visit) -> None:
        visit.claim, visit.was_refused = None, True
        self._reception.reseat()

    def revoke(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self.settle_undo([guest])
        self._seats_changed()

    def hand_over(self, guest: Guest, to_the_computer: bool) -> None:
        """The guest keeps the seat, and watches until it is handed back."""
        player, names = Player.COMPUTER if to_the_computer else Player.HUMAN, self.roster.characters_of(guest)
        if self.match:
            self.match.choose(GAME_MASTER, tuple(GmPlayer(name, player) for name in names))

    def renew_shared_links(self) -> None:
        self.seating.invitation, self.seating.watching = new_token(), new_token()
        self._seats_changed()

    def grant_undo(self) -> None:
        """Go back to before the move in question, whatever has been played since."""
        if match := self.match:
            if match.wanted:
                match.abandon(GAME_MASTER)
            while self.moves_since_asked >= 0 and match.game.can_undo:
                match.undo(GAME_MASTER)
        answer = _TAKEN_BACK if self.moves_since_asked < 0 else "There is no move to take back."
        self.settle_undo(self.undo_requests, answer)

    def settle_undo(self, guests: list[Guest], answer: str = "") -> None:
        """Drop those guests' requests for an undo, and tell them the answer."""
        if answer:
            self.announce(answer, guests)
        self._reception.undo_requests = [each for each in self.undo_requests if each not in guests]
        self._reception.requests += 1

    def announce(self, text: str, guests: Iterable[Guest]) -> None:
        for guest in guests:
            for visit in self._switchboard.visits_with(guest.token):
                visit.notify(text)

    def _seats_changed(self) -> None:
        self._keep()
        self._switchboard.allow(self.roster.links)
        self._reception.reseat()

    def _keep(self) -> None:
        self._reception.has_dice_to_keep, self.problem = False, ""
        try:
            write_seating(self.seating)
        except FileError as error:
            self.problem = f"These seats will last only until you quit. {error}"
