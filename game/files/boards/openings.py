"""Finding the ways through a map's walls: doors, plain gaps, and those that lie side by side."""

from cmath import phase
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from math import floor, pi
from typing import NamedTuple

import numpy as np

from game.rules.space.grid import Size
from game.rules.space.outlines import JOINED, Pieces, as_point, near

MOST_LOOSE_ENDS = 2_000
"""Gaps are looked for at no more wall ends than this."""

_LARGEST = Size.GARGANTUAN.span
_AMPLE = 7
"""So many squares admit the largest footprint at any offset and slant."""
_SHORT = 0.05
"""A doorway that is so many squares short of a whole number still counts as that wide."""
_MOST_LEAVES = 8
_IN_LINE = pi / 4 - 0.01
"""What bends by less than this many radians goes on in line."""


class Doorway(NamedTuple):
    """One opening, or several side by side. Its jambs are indices into the flattened openings."""

    span: int
    """The side of the largest footprint that it should admit."""
    jambs: tuple[int, int]


def gaps(walls: Pieces, doors: Pieces) -> Pieces:
    """The openings that have no door: from a wall's loose end to whatever it points at."""
    solid = np.concatenate([walls, doors])
    meeting = Counter(solid.ravel().tolist())
    ends = (end for a, b in walls.tolist() for end in ((a, b), (b, a)))
    loose = ((tip, behind) for tip, behind in ends if meeting[tip] == 1)
    found: dict[frozenset[complex], tuple[complex, complex]] = {}
    for tip, behind in islice(loose, MOST_LOOSE_ENDS):
        far_side = _across_gap(solid[near(solid, tip, tip, _AMPLE)], tip, tip - behind)
        if far_side is not None:
            found[frozenset((tip, far_side))] = tip, far_side
    return np.array(list(found.values()), complex).reshape(-1, 2)


def doorways(openings: Pieces) -> list[Doorway]:
    """Each opening and each run of them, the widest first."""
    points: list[complex] = openings.ravel().tolist()
    jambs_at = defaultdict(list)
    for jamb, point in enumerate(points):
        jambs_at[point].append(jamb)

    def far_jambs(jamb: int) -> Iterator[int]:
        """Across one opening from a jamb, then across the next in line too, and so on."""
        start = points[jamb]
        for _ in range(_MOST_LEAVES):
            far = _opposite(jamb)
            yield far
            hinge, way = points[far], points[far] - points[jamb]
            onward = [n for n in jambs_at[hinge] if _is_in_line(points[_opposite(n)] - hinge, way)]
            if not onward or abs(hinge - start) >= _AMPLE:
                return
            jamb = onward[0]

    runs = {(min(jamb, far), max(jamb, far)) for jamb in range(len(points)) for far in far_jambs(jamb)}
    widths = {(a, b): abs(points[a] - points[b]) for a, b in sorted(runs) if points[a] != points[b]}
    return [Doorway(_span(widths[run]), run) for run in sorted(widths, key=lambda run: -widths[run])]


def _across_gap(solid: Pieces, tip: complex, way: complex) -> complex | None:
    """The nearest solid point ahead of a wall's end, if it is in line and a square or more away."""
    starts, runs = solid[:, 0] - tip, solid[:, 1] - solid[:, 0]
    nearest = starts + runs * (-starts / runs).real.clip(0, 1)
    ahead = nearest[(nearest / way).real * abs(way) > JOINED / 2]
    touches_another = np.count_nonzero(abs(nearest) <= JOINED) > 1
    if touches_another or not ahead.size:
        return None
    gap = complex(ahead[abs(ahead).argmin()])
    is_gap = 1 - _SHORT <= abs(gap) < _AMPLE and _is_in_line(gap, way)
    return complex(*as_point(tip + gap)) if is_gap else None


def _span(width: float) -> int:
    """However narrow a door is, a creature can use it."""
    return min(max(floor(round(width + _SHORT, 3)), 1), _LARGEST)


def _opposite(jamb: int) -> int:
    return jamb - 1 if jamb % 2 else jamb + 1


def _is_in_line(one: complex, other: complex) -> bool:
    return abs(phase(one / other)) < _IN_LINE
