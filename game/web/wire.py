"""What the match's process and the server's tell each other. A socket or a request goes by its number."""

from typing import NamedTuple

REPLACED, REVOKED = 4001, 4002
"""Why a socket was closed, where its page should not come straight back."""


class Links(NamedTuple):
    """All the tokens that are good from now on."""

    private: frozenset[str]
    shared: frozenset[str]


class Say(NamedTuple):
    socket: int
    texts: list[str]


class Picture(NamedTuple):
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


ToServer = Links | Say | Picture
FromServer = Opened | Heard | Closed | PictureWanted
