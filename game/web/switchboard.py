"""The open pages, and the order in which they are served."""

import socket
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from time import thread_time
from typing import NamedTuple, Protocol

from game import limits
from game.web import wire
from game.web.addresses import Site
from game.web.allowance import Allowance
from game.web.pictures import Pictures
from game.web.server_process import ServerProcess
from game.web.visit import Visit


class Attendant(Protocol):
    """What deals with the pages."""

    @property
    def standing(self) -> object:
        """It changes whenever a page might have something new to be shown."""

    @property
    def is_listening(self) -> bool: ...

    def greet(self, visit: Visit) -> None: ...

    def catch_up(self, visit: Visit) -> None: ...

    def hear(self, visit: Visit) -> None: ...


class Job(NamedTuple):
    work: Callable[[], None]
    payer: Allowance | None = None

    def do(self) -> None:
        began = thread_time()
        try:
            self.work()
        finally:
            if self.payer:
                self.payer.borrow(thread_time() - began)


class Switchboard:
    """Each link has a share of the host's time. One that has used it up waits, and the others do not."""

    def __init__(
        self, attendant: Attendant, listener: socket.socket, sites: Sequence[Site], links: wire.Links
    ) -> None:
        self._attendant, self._links = attendant, links
        self._server = ServerProcess(listener, sites, links)
        self._pictures = Pictures(self._server.send)
        self._visits: dict[int, Visit] = {}
        self._shares: dict[str, Allowance] = defaultdict(
            lambda: Allowance(limits.LINK_SHARE, limits.LINK_SECONDS)
        )
        self.comings_and_goings = 0

    @property
    def visits(self) -> list[Visit]:
        return list(self._visits.values())

    def visits_with(self, token: str) -> list[Visit]:
        return [visit for visit in self._visits.values() if visit.token == token]

    def warm_up(self) -> None:
        self._pictures.warm_up()

    def allow(self, links: wire.Links) -> None:
        """A page with any other link is told that it has been revoked."""
        self._links = links
        for visit in self.visits:
            if visit.token not in links.tokens:
                self.forget(visit)
        self._server.send(links)

    def forget(self, visit: Visit) -> None:
        self._visits.pop(visit.socket).unseat()
        visit.claim = None
        self.comings_and_goings += 1

    def receive(self, patience: float) -> None:
        """With nothing to do, it waits so many seconds for something. It may raise `ServerGone`."""
        for news in self._server.receive(0 if self.next_job() else patience):
            self._take(news)
        self._pictures.send_painted()

    def next_job(self) -> Job | None:
        """News comes before messages, so no page can hold up what the others are shown."""
        standing, visits = self._attendant.standing, self.visits
        behind = [visit for visit in visits if visit.seen != standing]
        # However many are watching, the seats hear first.
        behind.sort(key=lambda visit: visit.token in self._links.shared)
        if seated := next((visit for visit in behind if visit.page), None):
            return Job(partial(self._catch_up, seated))
        if other := next((visit for visit in behind if self._may_ask(visit.token)), None):
            return Job(partial(self._catch_up, other), self._shares[other.token])
        speakers = (visit for visit in visits if visit.inbox and self._may_ask(visit.token))
        if self._attendant.is_listening and (speaker := next(speakers, None)):
            return Job(partial(self._hear, speaker), self._shares[speaker.token])
        if wanted := self._pictures.next_wanted(self._may_ask):
            pages = [visit.page for visit in self.visits_with(wanted.token) if visit.page]
            return Job(partial(self._pictures.find, wanted, pages), self._shares[wanted.token])
        return None

    def close(self) -> None:
        for visit in self.visits:
            self.forget(visit)
        self._server.stop()
        self._pictures.close()

    def _may_ask(self, token: str) -> bool:
        return not self._shares[token].is_overdrawn

    def _take(self, news: wire.FromServer) -> None:
        match news:
            case wire.Opened(number, token) if token in self._links.tokens:
                self._visits[number] = Visit(number, token, self._server.send)
                self.comings_and_goings += 1
                self._attendant.greet(self._visits[number])
            case wire.Heard(number, text) if number in self._visits:
                if len(inbox := self._visits[number].inbox) < limits.MESSAGE_BURST:
                    inbox.append(text)
            case wire.Closed(number) if number in self._visits:
                self.forget(self._visits[number])
            case wire.PictureWanted():
                self._pictures.want(news)

    def _catch_up(self, visit: Visit) -> None:
        visit.seen = self._attendant.standing
        self._attendant.catch_up(visit)

    def _hear(self, visit: Visit) -> None:
        # It goes to the back of the queue.
        self._visits[visit.socket] = self._visits.pop(visit.socket)
        self._attendant.hear(visit)
