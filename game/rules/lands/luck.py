"""Chance that comes out the same everywhere."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import shake_128
from itertools import count
from struct import unpack
from typing import TypeVar

T = TypeVar("T")


class Luck:
    def __init__(self, share: Callable[[], float]) -> None:
        """Each call of `share` gives the next number from 0 to 1."""
        self.share = share

    def chance(self, share: float) -> bool:
        return self.share() < share

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.share()

    def whole(self, least: int, most: int) -> int:
        return least + int((most - least + 1) * self.share())

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def sign(self) -> int:
        return self.pick((-1, 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.share())


def hashed_luck(key: str) -> Luck:
    """Like a seed's dice, its nth share is a hash of the two."""
    blocks = (unpack("<256I", shake_128(f"{key}/{number}".encode()).digest(1024)) for number in count())
    return Luck((word / 2**32 for block in blocks for word in block).__next__)
