"""Chance that comes out the same everywhere."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Luck:
    """Built on `random()` alone, the one method that Python promises to keep the same between versions."""

    def __init__(self, seed: int, purpose: str) -> None:
        """Each purpose has a stream of its own, so that a change of rigs leaves the road as it was."""
        self.share = random.Random(f"{seed}/{purpose}").random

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
