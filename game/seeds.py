"""Where a seed comes from when nobody gives one."""

import random


def fresh_seed() -> int:
    """A random seed that is short enough to be read out."""
    return random.SystemRandom().randrange(1_000_000)
