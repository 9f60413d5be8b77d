"""Where one map differs from another."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame

from game.paint.scenery.land import Walls
from game.rules.space.footing import Mask


def bounds(squares: Mask) -> pygame.Rect:
    """The least rectangle that holds the true squares. It is empty if there are none."""
    columns, rows = np.flatnonzero(squares.any(axis=0)).tolist(), np.flatnonzero(squares.any(axis=1)).tolist()
    if not rows:
        return pygame.Rect(0, 0, 0, 0)
    return pygame.Rect(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)


def difference(old: Sequence[str], new: Sequence[str], old_walls: Walls, new_walls: Walls) -> pygame.Rect:
    height, width = len(new), len(new[0])
    changed = np.zeros((height, width), bool)
    for row, (was, now) in enumerate(zip(old, new, strict=True)):
        if was != now:
            changed[row] = np.frombuffer(was.encode(), np.uint8) != np.frombuffer(now.encode(), np.uint8)
    if old_walls != new_walls:
        before, after = (
            {piece for wall in walls for piece in pairwise(wall)} for walls in (old_walls, new_walls)
        )
        for x, y in (point for piece in before ^ after for point in piece):
            changed[min(int(y), height - 1), min(int(x), width - 1)] = True
    return bounds(changed)
