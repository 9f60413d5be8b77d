"""Which squares are joined to which: for the fill tool, and for showing where a frame can go."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.rules.space.board import Board
from game.rules.space.footing import Footing, Gait, Going, Mask
from game.rules.space.grid import Facing, Size
from game.rules.space.terrain import Terrain

RegionMap = NDArray[np.intp]
"""A number for each square, by [y, x], which joined squares share."""


def drivable_regions(footing: Footing) -> RegionMap:
    """The places that a footprint can get between. Where it cannot stand, the number means nothing."""
    ways = Facing.E, Facing.SE, Facing.S, Facing.SW
    return _labelled({way: footing.standable & (footing.steps[way] < Going.SOLID) for way in ways})


def patches(board: Board) -> RegionMap:
    """Stretches of one terrain. Thin walls part them, and so do doors, open or not."""
    letters = board.letters
    doors = tuple(replace(door, closed=True) for door in board.doors)
    bare = Board((Terrain.GROUND * board.width,) * board.height, board.walls, doors)
    steps = bare.footing(Size.MEDIUM, Gait.FEET).steps
    ways = (Facing.E, 1), (Facing.S, 0)
    alike = {way: letters == np.roll(letters, -1, axis) for way, axis in ways}
    return _labelled({way: (steps[way] < Going.SOLID) & alike[way] for way in alike})


def _labelled(links: dict[Facing, Mask]) -> RegionMap:
    """Squares joined eastwards make runs, and the far fewer runs are then merged all at once."""
    starts = ~np.roll(links[Facing.E], 1, axis=1)
    runs = starts.cumsum() - 1
    ends = []
    for way, linked in links.items():
        if way is not Facing.E:
            squares = np.flatnonzero(linked)
            here, there = runs[squares], runs[squares + starts.shape[1] + way.step[0]]
            new = (np.diff(here, prepend=-1) != 0) | (np.diff(there, prepend=-1) != 0)
            ends.append((here[new], there[new]))
    first, second = map(np.concatenate, zip(*ends, strict=True))
    leader = np.arange(runs[-1] + 1)
    while ((a := leader[first]) != (b := leader[second])).any():
        np.minimum.at(leader, np.maximum(a, b), np.minimum(a, b))
        while (leader[leader] != leader).any():
            leader = leader[leader]
    labels: RegionMap = leader[runs].reshape(starts.shape)
    return labels
