"""Keeping a method's results for as long as its object lasts."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")


def remembered(method: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """For a method that is called with positional arguments alone.

    Unlike a cache round a bound method it makes no cycle, so the results go as soon as the object does.
    Left to the collector, they would pile up and stall a frame.
    """

    def recall(self: T, /, *args: P.args, **kwargs: P.kwargs) -> R:
        known: dict[object, R] = vars(self).setdefault(f"{method.__name__}_results", {})
        if args not in known:
            known[args] = method(self, *args, **kwargs)
        return known[args]

    return recall
