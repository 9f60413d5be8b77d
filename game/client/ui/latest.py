"""Keeping one slow result from frame to frame."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Latest(Generic[P, T]):
    """A function that is called again only when its arguments change. They need not be hashable."""

    def __init__(self, make: Callable[P, T]) -> None:
        self.result: T | None = None
        self._make = make
        self._arguments: object = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        if self.result is None or self._arguments != (args, kwargs):
            self.result, self._arguments = self._make(*args, **kwargs), (args, kwargs)
        return self.result
