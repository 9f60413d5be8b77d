"""Bounded caches. Each holds pure functions' results, so none can change an answer."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache, wraps
from itertools import count
from math import inf
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, cast
from weakref import ref

Key = TypeVar("Key")
Value = TypeVar("Value")
Held = TypeVar("Held", covariant=True)
Arguments = ParamSpec("Arguments")


class Weighty(Protocol):
    @property
    def nbytes(self) -> int: ...


Load = TypeVar("Load", bound=Weighty)


_OVERHEAD = 1000
"""About the bytes that an entry's key and wrappers take, which for a small result is most of its weight."""

_FLEET = 24
"""Different machines that a large game has. With room for fewer, each decision would rebuild their tables."""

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


@dataclass(frozen=True, slots=True, eq=False)
class Shared(Generic[Held]):
    """One object for all equal values, so that it is quick to hash and to compare."""

    value: Held


@lru_cache(maxsize=1 << 12)
def shared(value: Value) -> Shared[Value]:
    return Shared(value)


@by_identity(1 << 10)
def shared_by_identity(value: Value) -> Shared[Value]:
    """`shared`, for a value that a whole game keeps."""
    return shared(value)


@dataclass(slots=True, eq=False)
class _Kept:
    key: Hashable
    result: Any
    weight: int
    asked: int
    """Which of the shelf's lookups last wanted it."""


class SizedCache:
    """A cache bounded by its results' size, which grows with the map. Several functions can share one."""

    def __init__(self, megabytes: int, lifetime: float = inf, fewest: int = 0) -> None:
        """A result is also dropped once `lifetime` lookups in a row have not wanted it.

        There is always room for the `fewest`, however much they weigh.
        """
        self._fewest = fewest
        self._size = self._room = megabytes << 20
        self._lifetime, self._lookups = lifetime, count()
        self._entries: dict[Hashable, _Kept] = {}
        self._queue: OrderedDict[_Kept, None] = OrderedDict()
        """The least recently wanted first. It is apart from `_entries` because keys are slow to hash."""
        _clears.append(self._clear)

    def keeps(self, function: Callable[Arguments, Load]) -> Callable[Arguments, Load]:
        """Remember a function's results, by positional arguments. The first is held only weakly."""
        entries, queue, lookups = self._entries, self._queue, self._lookups
        work: Callable[..., Load] = function

        @wraps(function)
        def remembered(subject: object, *args: Any) -> Load:
            key = function, ref(subject), args
            entry = entries.get(key)
            if entry is None:
                return self._put(key, work(subject, *args))
            queue.move_to_end(entry)
            entry.asked = next(lookups)
            result: Load = entry.result
            return result

        return cast(Callable[Arguments, Load], remembered)

    def _put(self, key: Hashable, result: Load) -> Load:
        now = next(self._lookups)
        newest = self._entries[key] = _Kept(key, result, result.nbytes + _OVERHEAD, now)
        self._room -= newest.weight
        while self._queue and len(self._entries) > self._fewest:
            oldest = next(iter(self._queue))
            if self._room >= 0 and now - oldest.asked <= self._lifetime:
                break
            del self._queue[oldest], self._entries[oldest.key]
            self._room += oldest.weight
        self._queue[newest] = None
        return result

    def _clear(self) -> None:
        self._entries.clear()
        self._queue.clear()
        self._room = self._size


def by_weight(megabytes: int) -> Callable[[Callable[Arguments, Load]], Callable[Arguments, Load]]:
    """Like `lru_cache`, on a `SizedCache` of its own, for tables that a whole game goes on wanting."""
    return SizedCache(megabytes, fewest=_FLEET).keeps


# What depends on where units stand never stops coming. A quiet scenario would take thousands of games to
# fill these by weight, so the lifetime is what makes its memory level off within a few hundred.
CANDIDATES = SizedCache(80, lifetime=36_000)
"""Candidate lines, and what is read along them."""
FIELDS = SizedCache(24, lifetime=16_000)
"""Arrays over the whole map, which are too dear to be crowded out by those."""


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
