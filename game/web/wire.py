"""What the match's process and the server's tell each other. A socket or a request goes by its number."""

from typing import Any, NamedTuple, Protocol

REPLACED, REVOKED = 4001, 4002
"""Why a socket was closed, where its page should not come straight back."""


class Pipe(Protocol):
    """One end of a `multiprocessing` pipe, whose class depends on the system."""

    def send(self, obj: Any) -> None: ...

    def poll(self) -> bool: ...

    def recv(self) -> Any: ...


class Links(NamedTuple):
    """All the tokens that are good from now on."""

    private: frozenset[str]
    shared: frozenset[str]

    @property
    def tokens(self) -> frozenset[str]:
        return self.private | self.shared


class Say(NamedTuple):
    socket: int
    texts: list[str]


class PictureFound(NamedTuple):
    request: int
    found: tuple[bytes, str] | None


class Opened(NamedTuple):
    socket: int
    token: str


class Heard(NamedTuple):
    socket: int
    text: str


class Closed(NamedTuple):
    socket: int


class PictureWanted(NamedTuple):
    request: int
    token: str
    name: str


ToServer = Links | Say | PictureFound
FromServer = Opened | Heard | Closed | PictureWanted
