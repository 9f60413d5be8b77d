"""The pictures that pages ask for. Slow ones are painted in another process."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import NamedTuple

from game.processes import Background
from game.web import wire
from game.web.seat_page import SeatPage

_AT_ONCE = 4
"""For one link, so that another link's pictures never wait behind more than these."""


class _Painting(NamedTuple):
    wanted: wire.PictureWanted
    job: Future[bytes]
    media_type: str


class Pictures:
    def __init__(self, send: Callable[[wire.PictureFound], None]) -> None:
        self._send, self._painter = send, Background(niceness=5)
        self._wanted: deque[wire.PictureWanted] = deque()
        self._painting: list[_Painting] = []

    def warm_up(self) -> None:
        self._painter.submit(_load_the_painters)

    def want(self, wanted: wire.PictureWanted) -> None:
        self._wanted.append(wanted)

    def next_wanted(self, may_ask: Callable[[str], bool]) -> wire.PictureWanted | None:
        painting = Counter(each.wanted.token for each in self._painting)
        return next(
            (each for each in self._wanted if painting[each.token] < _AT_ONCE and may_ask(each.token)), None
        )

    def find(self, wanted: wire.PictureWanted, pages: Iterable[SeatPage]) -> None:
        """A link can have only what one of its own players has been shown."""
        self._wanted.remove(wanted)
        match next(filter(None, (page.picture(wanted.name) for page in pages)), None):
            case None:
                self._send(wire.PictureFound(wanted.request, None))
            case bytes() as picture, media_type:
                self._send(wire.PictureFound(wanted.request, (picture, media_type)))
            case paint, media_type if callable(paint):
                self._painting.append(_Painting(wanted, self._painter.submit(paint), media_type))

    def send_painted(self) -> None:
        for painting in [each for each in self._painting if each.job.done()]:
            self._painting.remove(painting)
            found = None if painting.job.exception() else (painting.job.result(), painting.media_type)
            self._send(wire.PictureFound(painting.wanted.request, found))

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)


def _load_the_painters() -> None:
    """To find this function, a process imports this module, and with it all that paints."""
