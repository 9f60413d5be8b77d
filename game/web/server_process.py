"""The server, as the match's process sees it."""

import signal
import socket
from collections.abc import Sequence
from contextlib import suppress

from game.processes import SPAWN
from game.web import wire
from game.web.addresses import Site

_AT_ONCE = 200


class ServerGone(Exception):
    """Its process has ended."""


class ServerProcess:
    def __init__(self, listener: socket.socket, sites: Sequence[Site], links: wire.Links) -> None:
        """It takes the listener over. Browsers that come before it is ready are kept waiting."""
        self._pipe, far_end = SPAWN.Pipe()
        self._process = SPAWN.Process(target=_serve, args=(far_end, listener, sites, links), daemon=True)
        with listener, far_end:
            self._process.start()

    def send(self, order: wire.ToServer) -> None:
        # The next `receive` reports it.
        with suppress(OSError):
            self._pipe.send(order)

    def receive(self, patience: float = 0) -> list[wire.FromServer]:
        """What has come, waiting so many seconds if nothing has."""
        news: list[wire.FromServer] = []
        try:
            while len(news) < _AT_ONCE and self._pipe.poll(0 if news else patience):
                news.append(self._pipe.recv())
        except (EOFError, OSError) as error:
            raise ServerGone from error
        # On Windows, the pipe stays open if the process dies before it has taken its end.
        if not (news or self._process.is_alive()):
            raise ServerGone
        return news

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: wire.Pipe, listener: socket.socket, sites: Sequence[Site], links: wire.Links) -> None:
    """Only the server's own process waits for aiohttp to load."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from game.web.server import serve

    serve(pipe, listener, sites, links)
