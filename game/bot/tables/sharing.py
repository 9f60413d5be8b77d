"""Tables over a large map, which processes that play it together need work out only once between them."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

from numpy.typing import NDArray

from game.bot.tables.ground import Ground

Table = TypeVar("Table", bound=NDArray[Any])

LARGE = 40_000
"""Spots. A table over fewer is quicker to work out than to wait for."""


class Store(Protocol):
    def contribute(self, key: str, work: Callable[[], NDArray[Any]]) -> None:
        """Do the work, unless another process has taken it on."""

    def fetch(self, key: str) -> Any:
        """Its result, which may have to be waited for."""


_store: Store | None = None


def share_through(store: Store | None) -> None:
    """For the rest of this process's life."""
    global _store
    _store = store


def contribute(ground: Ground, function: Callable[..., Table], *arguments: object) -> None:
    """Work a table out for those who will want it, unless one of them is doing so."""
    if _store and ground.spots >= LARGE:
        _store.contribute(_key(function, arguments), partial(function, *arguments))


def table_of(ground: Ground, function: Callable[..., Table], *arguments: object) -> Table:
    """What a pure function gives. The `repr` of each argument must tell it from any other."""
    if not _store or ground.spots < LARGE:
        return function(*arguments)
    contribute(ground, function, *arguments)
    table: Table = _store.fetch(_key(function, arguments))
    return table


def _key(function: Callable[..., object], arguments: tuple[object, ...]) -> str:
    return blake2b(f"{function.__qualname__}{arguments!r}".encode(), digest_size=16).hexdigest()
