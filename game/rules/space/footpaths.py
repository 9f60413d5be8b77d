"""The cheapest ways on foot."""

import heapq
from functools import lru_cache
from typing import NamedTuple

from game.rules.combat.tethers import Leash, leashes, overstretched
from game.rules.road import hazards
from game.rules.space.footing import Footing, Going
from game.rules.space.grid import (
    FACINGS,
    SQUARE_FEET,
    Box,
    Diagonals,
    Size,
    Square,
    footprint,
    overlapping,
)
from game.rules.state import State
from game.rules.turns.economy import (
    movement_left,
)
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, are_enemies
from game.rules.values import maker

_FOOT = 1 << 16
"""The price of a foot, where a diagonal is 1."""
_SQUARE = SQUARE_FEET * _FOOT
_SETTLED = -1
_SHORT_WALK = 120

_Step = tuple[int, int, int, int, int]
"""What a step adds to a node, to x and to y; its price; and its extra price into another unit's space."""


class Footpath(NamedTuple):
    """A way on foot. Ordering routes puts the cheapest first, and then the straightest."""

    cost: int
    diagonals: int
    at: Square
    odd_diagonal: bool
    before: "Footpath | None" = None

    @property
    def legs(self) -> list["Footpath"]:
        """The route to each square on the way, from the start."""
        legs, leg = [self], self.before
        while leg:
            legs.append(leg)
            leg = leg.before
        return legs[::-1]


_route = maker(Footpath)


def footpaths(state: State, walker: Creature, to: Square | None = None) -> dict[Square, Footpath]:
    """The cheapest way to each square on which the acting creature can stop, round hazards if it can be.

    With `to`, the search heads for that square and ends there. It finds the same way to it.
    """
    assert walker.at is not None
    left, size = movement_left(state, walker), walker.size
    footing = state.board.footing(size, walker.gait)
    effort = 2 if Condition.PRONE in walker.conditions else 1
    setting = _Setting(footing, size, state.rules.diagonals, effort, tuple(leashes(state, walker)))
    crowd = _crowd(state, walker, left)
    search = _short_search if left <= _SHORT_WALK else _long_search
    found = dict(search(setting, crowd, walker.at, state.turn.odd_diagonal, left, to))
    if state.board.patches and (harmful := hazards.harmful_to(state, walker)):
        near = (
            area
            for patch in harmful
            for area in patch.areas
            if walker.box.steps_to(area) * SQUARE_FEET <= left
        )
        crowd += tuple((area, True) for area in near)
        found |= search(setting, crowd, walker.at, state.turn.odd_diagonal, left, to)
    return found


class _Setting(NamedTuple):
    """How a walker moves, wherever it is."""

    footing: Footing
    size: Size
    diagonals: Diagonals
    effort: int
    held: tuple[Leash, ...]


_Crowd = tuple[tuple[Box, bool], ...]
"""The units near a walker, each with whether it bars the way or can be passed through."""


def _search(
    setting: _Setting, crowd: _Crowd, origin: Square, odd: bool, left: int, to: Square | None
) -> dict[Square, Footpath]:
    footing, size, diagonals, effort, held = setting
    shared: set[Square] = set()
    barred: set[Square] = set()
    for box, bars in crowd:
        (barred if bars else shared).update(overlapping(box, size.span))

    found: dict[Square, Footpath] = {}
    # A node is a square's column and row and whether the next diagonal is long, as one number that sorts
    # as they do. A price is likewise a cost and a count of diagonals. Numbers are far quicker than tuples.
    start = (origin[0] * footing.height + origin[1]) * 2 + int(odd)
    best, dearest = {start: 0}, (left + 1) * _FOOT
    # The least that a whole way through a node could come to, its price, the node, and the way before it.
    frontier: list[tuple[int, int, int, Footpath | None]] = [(0, 0, start, None)]
    while frontier:
        _, paid, node, before = heapq.heappop(frontier)
        if best[node] == _SETTLED:
            continue
        best[node] = _SETTLED
        x, y = here = divmod(node >> 1, footing.height)
        odd = node & 1 == 1
        route = _route((paid // _FOOT, paid % _FOOT, here, odd, before))
        if here not in shared and here not in found:
            found[here] = route
        if here == to:
            break
        if paid + _SQUARE >= dearest:
            continue
        for shift, dx, dy, fare, toll in _steps(footing.goings(here), footing.height, diagonals, odd, effort):
            price, offer = paid + fare, best.get(node + shift, dearest)
            # Heading for a square meets equal ways in another order, so the frontier chooses among them.
            if offer < price or (offer == price and not to) or (at := (x + dx, y + dy)) in barred:
                continue
            least = price = price + toll if at in shared else price
            if to:
                across, down = abs(to[0] - at[0]), abs(to[1] - at[1])
                least += across * _SQUARE + down if across > down else down * _SQUARE + across
            if (
                least < dearest
                and price <= offer
                and not (held and overstretched(footprint(at, size), held, diagonals))
            ):
                best[node + shift] = price
                heapq.heappush(frontier, (least, price, node + shift, route))
    found.pop(origin, None)
    return found


# A search holds a route for each square in reach, so only a few long ones can be kept.
_short_search, _long_search = lru_cache(1 << 9)(_search), lru_cache(2)(_search)


@lru_cache(maxsize=1 << 11)
def _steps(goings: bytes, height: int, diagonals: Diagonals, odd: bool, effort: int) -> list[_Step]:
    """The steps that can be taken from a square with such ground round it."""
    steps = []
    for facing, going in zip(FACINGS, goings, strict=True):
        if going <= Going.DIFFICULT:
            (dx, dy), (length, after) = facing.step, diagonals.stride(facing, odd)
            difficult, price = going == Going.DIFFICULT, length * _FOOT
            fare = price * (effort + 1 if difficult else effort) + (1 if facing.is_diagonal else 0)
            shift = (dx * height + dy) * 2 + int(after) - int(odd)
            steps.append((shift, dx, dy, fare, 0 if difficult else price))
    return steps


def _crowd(state: State, walker: Creature, feet: int) -> _Crowd:
    own, size = walker.box, walker.size
    return tuple(
        (box, isinstance(unit, Machine) or (are_enemies(unit, walker) and abs(unit.size - size) < 2))
        for unit, box in state.blockers()
        if own.steps_to(box) * SQUARE_FEET <= feet and unit.name != walker.name
    )
