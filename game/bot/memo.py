"""Bounded caches. Each holds pure functions' results, so none can change an answer."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from math import inf
from typing import Any, ParamSpec, Protocol, TypeVar, cast
from weakref import ref

Key = TypeVar("Key")
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")


class Weighty(Protocol):
    @property
    def nbytes(self) -> int: ...


Load = TypeVar("Load", bound=Weighty)


_OVERHEAD = 1000
"""About the bytes that an entry's key and wrappers take, which for a small result is most of its weight."""

_clears: list[Callable[[], None]] = []


def forget() -> None:
    """Empty the caches made here, whose keys may be keeping whole maps alive."""
    for clear in _clears:
        clear()


def by_count(most: int) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """An `lru_cache` that `forget` empties."""

    def decorate(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        remembered = lru_cache(most)(function)
        _clears.append(remembered.cache_clear)
        return cast(Callable[Arguments, Value], remembered)

    return decorate


def by_identity(most: int) -> Callable[[Callable[[Key], Value]], Callable[[Key], Value]]:
    """Remember results by the argument's identity, for frozen values that are slow to hash."""

    def decorate(function: Callable[[Key], Value]) -> Callable[[Key], Value]:
        # Holding the argument keeps its id from being given to another.
        known: dict[int, tuple[Key, Value]] = {}
        _clears.append(known.clear)

        @wraps(function)
        def remembered(key: Key) -> Value:
            entry = known.get(id(key))
            if entry is None:
                if len(known) >= most:
                    known.clear()
                entry = known[id(key)] = key, function(key)
            return entry[1]

        return remembered

    return decorate


class Shelf:
    """A cache bounded by its results' size, which grows with the map. Several functions can share one."""

    def __init__(self, megabytes: int, most: float = inf) -> None:
        self._most = most
        self._known: OrderedDict[Hashable, Any] = OrderedDict()
        self._size = self._room = megabytes << 20
        _clears.append(self._clear)

    def keeps(self, function: Callable[Arguments, Load]) -> Callable[Arguments, Load]:
        """Remember a function's results, until they are the least recently used."""
        known = self._known

        @wraps(function)
        def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Load:
            key = (function, args, *kwargs.items()) if kwargs else (function, args)
            result: Load | None = known.get(key)
            if result is None:
                return self._put(key, function(*args, **kwargs))
            known.move_to_end(key)
            return result

        return remembered

    def keeps_by_subject(self, function: Callable[Arguments, Load]) -> Callable[Arguments, Load]:
        """The same, for small results about a large first argument, which is not kept alive for them."""
        known = self._known

        @wraps(function)
        def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Load:
            key = function, ref(args[0]), args[1:], *kwargs.items()
            result: Load | None = known.get(key)
            if result is None:
                return self._put(key, function(*args, **kwargs))
            known.move_to_end(key)
            return result

        return remembered

    def _put(self, key: Hashable, result: Load) -> Load:
        self._known[key] = result
        self._room -= result.nbytes + _OVERHEAD
        while (self._room < 0 and len(self._known) > 1) or len(self._known) > self._most:
            self._room += self._known.popitem(last=False)[1].nbytes + _OVERHEAD
        return result

    def _clear(self) -> None:
        self._known.clear()
        self._room = self._size


def by_weight(megabytes: int) -> Callable[[Callable[Arguments, Load]], Callable[Arguments, Load]]:
    """Like `lru_cache`, on a `Shelf` of its own."""
    return Shelf(megabytes).keeps


# What depends on where units stand never stops coming. These fill within a few hundred games, by weight
# or by number, and after that memory is flat.
FANS = Shelf(80, most=12_000)
"""Fans of lines, and what is read along them."""
FIELDS = Shelf(24)
"""Arrays over the whole map, which are too dear to be crowded out by fans."""


def last_call(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Remember only the latest result, for arguments that can be compared but not hashed."""
    latest: tuple[object, Value] | None = None

    @wraps(function)
    def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        nonlocal latest
        known = latest
        if known is None or known[0] != (args, kwargs):
            known = latest = (args, kwargs), function(*args, **kwargs)
        return known[1]

    return remembered
