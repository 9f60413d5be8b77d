"""A board's step costs as flat arrays, and distance fields over them.

A spot is a footprint's north-west square as one number, `y * width + x`.
"""

from copy import copy
from dataclasses import replace
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from game.bot.caches import by_count, by_identity, by_weight, forget
from game.rules.powers.vocabulary import Hazard, Patch
from game.rules.space.board import Board
from game.rules.space.cover import is_in_sight
from game.rules.space.footing import Footing, Gait, Going
from game.rules.space.grid import FACINGS, SQUARE_FEET, STEPS, Box, Diagonals, Size, Square
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.units.unit import Unit

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

MOST_CHARTS, FEWEST_CHARTS, MOST_SQUARES = 12, 3, 750_000
"""After so many different boards, or fewer if they are large, all that is known of them is dropped."""

LATTICE = 6
"""Squares between the landmarks that stand in for a moving target, so that their fields are reused."""

FAR = 100
"""Squares beyond which it is enough to head for the target's part of the map."""

BRIEF = 2
"""Rounds. A hazard that lasts no longer is not worth solving a line for."""

_ROUGH = Hazard("", "", difficult=True)


def is_lasting(patch: Patch) -> bool:
    """Whether it is part of the road, which is the same from game to game.

    What a crew drops lies somewhere else each time, so it is minded only in the turn that could meet it.
    """
    return patch.source is None and not 0 < (patch.hazard.rounds or 0) <= BRIEF


class Chart:
    """What matters of a board to moving and seeing. Equal boards share one, so it is a cheap cache key."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.is_open = not board.thin_walls and not any(Terrain.WALL in row for row in board.rows)
        """Nothing on it blocks sight."""

    def sees(self, a: Box, b: Box) -> bool:
        return self.is_open or is_in_sight(self.board, a, b)


_charts: dict[Board, Chart] = {}


@by_identity(32)
def chart_of(board: Board) -> Chart:
    """Boards that differ only in name, zones and looks give one object.

    Of a hazard it keeps only the squares, and only if they are difficult and lasting.
    """
    if board.patches:
        rough = (each for each in board.as_known.patches if each.hazard.difficult and is_lasting(each))
        board = board.with_patches(Patch(0, _ROUGH, areas) for areas in sorted(each.areas for each in rough))
    key = replace(board, name="", zones={}, theme="", picture=None)
    if key not in _charts:
        fitting = MOST_SQUARES // (board.width * board.height)
        if len(_charts) >= max(FEWEST_CHARTS, min(fitting, MOST_CHARTS)):
            _charts.clear()
            forget()
        _charts[key] = Chart(board)
    return _charts[key]


class Ground:
    """A chart as one size and gait of mover finds it. Arrays are indexed [facing, spot]."""

    def __init__(self, chart: Chart, size: Size, gait: Gait, diagonals: Diagonals) -> None:
        self.chart, self.span, self.diagonals = chart, size.span, diagonals
        self.footing = footing = chart.board.footing(size, gait)
        self.height: int = footing.height
        self.width: int = footing.width
        self.spots = self.height * self.width
        self.offsets: Indices = np.array([dy * self.width + dx for dx, dy in STEPS])
        self.going = _going(footing)
        """A step's `Going`, or 0 where there is no step."""
        lengths = [sum(diagonals.stride(way, odd)[0] for odd in (False, True)) / 2 for way in FACINGS]
        self.lengths: Floats = np.array(lengths, np.float32)
        """By facing, a step's feet, long and short diagonals averaged."""
        self._costs = np.array([(np.inf, length, 2 * length) for length in lengths], np.float32)
        """By [facing, `going`], what a step costs."""
        arriving = [np.roll(self.outward(way, np.s_[:]), self.offsets[way]) for way in range(8)]
        self.inward: Floats = np.stack(arriving, axis=1)
        """By [spot, facing], the cost of the step that arrives there."""
        self.behind: Indices = np.arange(self.spots)[:, None] - self.offsets
        """By [spot, facing], where that step starts."""

    def __repr__(self) -> str:
        steps = blake2b(self.going.tobytes() + self.footing.standable.tobytes(), digest_size=16).hexdigest()
        return f"Ground({self.width}×{self.height}, span {self.span}, {self.diagonals}, {steps})"

    def outward(self, facing: int, spots: slice) -> Floats:
        """By spot, the cost of the step that leaves it."""
        costs: Floats = self._costs[facing].take(self.going[facing, spots])
        return costs

    def spot(self, at: Square) -> int:
        return at[1] * self.width + at[0]

    def square(self, spot: int) -> Square:
        return spot % self.width, spot // self.width

    def touching(self, *boxes: Box) -> Flags:
        """The spots at which the footprint overlaps any of the boxes."""
        found = np.zeros((self.height, self.width), bool)
        for box in boxes:
            found[slices(box.approaches(self.span))] = True
        return found.ravel()


def _going(footing: Footing) -> NDArray[np.uint8]:
    steps = footing.steps.reshape(8, -1)
    going: NDArray[np.uint8] = steps * ((steps <= Going.DIFFICULT) & footing.standable.ravel())
    return going


@by_count(16)
def hindered(ground: Ground, areas: tuple[Box, ...]) -> Ground:
    """With more of it difficult, for one turn's steps. Distance fields take no notice."""
    rougher = copy(ground)
    rougher.going = _going(ground.footing.hindered(areas))
    return rougher


def ground_of(state: State, mover: Unit) -> Ground:
    """The board's step costs for a unit's size and gait."""
    return ground(chart_of(state.board), mover.size, mover.gait, state.rules.diagonals)


@by_count(256)
def ground(chart: Chart, size: Size, gait: Gait, diagonals: Diagonals) -> Ground:
    return Ground(chart, size, gait, diagonals)


def wave(ground: Ground, goal: Box, obstacles: tuple[Box, ...] = (), limit: float = np.inf) -> Floats:
    """From each spot, the feet of movement to touch a box. No way there within `limit` is infinity."""
    feet = np.full(ground.spots, np.inf, np.float32)
    barred = ground.touching(*obstacles)
    if obstacles and limit == np.inf:
        # What is nearer than every obstacle is as near as it was without them, so the wave starts there.
        clear = distances(ground, goal)
        known = clear < max(SQUARE_FEET, clear[barred].min(initial=np.inf))
        feet[known] = clear[known]
    else:
        feet[ground.touching(goal) & ground.footing.standable.ravel()] = 0
    front = np.flatnonzero((feet < np.inf) & ~barred)
    # No offer is ever below this, so the wave goes round.
    feet[barred] = -1
    claims = np.empty(ground.spots, np.intp)
    while front.size:
        behind = ground.behind.take(front, axis=0).ravel()
        offers = feet.take(front).repeat(8) + ground.inward.take(front, axis=0).ravel()
        better = (offers < feet.take(behind, mode="clip")).nonzero()[0]
        behind = behind.take(better)
        np.minimum.at(feet, behind, offers.take(better))
        claims[behind] = better
        front = behind[claims.take(behind) == better]
        if limit < np.inf:
            front = front[feet.take(front) < limit]
    feet[barred] = np.inf
    return feet


distances = by_weight(64)(wave)
"""A `wave` that is remembered."""


def landmark(ground: Ground, target: Box, far: bool) -> Box:
    """A lattice square close to a target and open to it, or failing that the squares round the target."""
    if far:
        coarse = FAR // 2
        return Box(target.x - target.x % coarse, target.y - target.y % coarse, coarse, coarse)
    x, y = (round(along / LATTICE) * LATTICE for along in (target.x, target.y))
    left, top = min(x, target.x), min(y, target.y)
    between = ground.footing.standable[top : max(y, target.y) + 1, left : max(x, target.x) + 1]
    mark = Box(x, y, 1, 1)
    is_open = ground.footing.stands((x, y)) and between.all()
    return mark if is_open and (ground.span > 1 or ground.chart.sees(mark, target)) else target.grown(1)


def slices(box: Box) -> tuple[slice, slice]:
    """What picks a box out of an array by [y, x]. The box may hang over the edge."""
    x, y, width, height = box
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))
