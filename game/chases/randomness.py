"""The luck that a chase is made with."""

import random

from game.rules.lands.luck import Luck


def luck_of(seed: int, purpose: str) -> Luck:
    """Each purpose has a stream of its own, so that a change of rigs leaves the road as it was.

    `random()` is the one method that Python promises to keep the same between versions.
    """
    return Luck(random.Random(f"{seed}/{purpose}").random)
