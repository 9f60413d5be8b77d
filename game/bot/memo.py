"""Bounded caches. Each holds pure functions' results, so none can change an answer."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import ParamSpec, Protocol, TypeVar, cast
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


def by_weight(megabytes: int) -> Callable[[Callable[Arguments, Load]], Callable[Arguments, Load]]:
    """Like `lru_cache`, but bounded by the results' size, which grows with the map."""

    def decorate(function: Callable[Arguments, Load]) -> Callable[Arguments, Load]:
        known: OrderedDict[Hashable, Load] = OrderedDict()
        room = megabytes << 20

        def clear() -> None:
            nonlocal room
            known.clear()
            room = megabytes << 20

        _clears.append(clear)

        @wraps(function)
        def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Load:
            nonlocal room
            key = (args, *kwargs.items()) if kwargs else args
            result = known.get(key)
            if result is not None:
                known.move_to_end(key)
                return result
            result = known[key] = function(*args, **kwargs)
            room -= result.nbytes + _OVERHEAD
            while room < 0 and len(known) > 1:
                room += known.popitem(last=False)[1].nbytes + _OVERHEAD
            return result

        return remembered

    return decorate


def by_subject(megabytes: int) -> Callable[[Callable[Arguments, Load]], Callable[Arguments, Load]]:
    """Like `by_weight`, for small results about a large first argument, which is not kept alive for them."""

    def decorate(function: Callable[..., Load]) -> Callable[..., Load]:
        @by_weight(megabytes)
        def known(subject: Callable[[], object], *args: object) -> Load:
            return function(subject(), *args)

        @wraps(function)
        def remembered(subject: object, *args: object) -> Load:
            return known(ref(subject), *args)

        return remembered

    return decorate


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
