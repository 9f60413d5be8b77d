"""The legs of an endless road. Each runs from the middle of its west edge to the middle of its east."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.rules.lands import canyon, flats, ruins
from game.rules.lands.luck import hashed_luck
from game.rules.lands.route import RoadPlan, plan_leg
from game.rules.lands.sketch import LANE, Sketch
from game.rules.space.board import rows_of
from game.rules.space.grid import Point
from game.rules.space.terrain import Terrain

LANDS = {"canyon": canyon, "ruins": ruins, "salt-flats": flats}
"""By the theme that each is painted in."""

MIDDLE = 32
BREADTH = 2 * MIDDLE
LONGEST = 150
_SQUARES = 150
_SWING = 18
"""How far the road strays from the middle: one block of a ruined town."""


class Leg(NamedTuple):
    rows: tuple[str, ...]
    walls: tuple[tuple[Point, ...], ...]
    route: RoadPlan


@lru_cache(maxsize=32)
def leg_of(seed: int, number: int, theme: str, hazard_gap: int, mouth: int) -> Leg:
    """`mouth` is how many squares to each side of the middle must be open where it starts."""
    land, luck = LANDS.get(theme, canyon), hashed_luck(f"{seed}/{number}")
    route = plan_leg(luck, _SQUARES, land.HABIT, _SWING, MIDDLE, LONGEST)
    sketch = land.draw(route, luck, _SQUARES, hazard_gap)
    _hem(sketch, land.HEM)
    funnel = np.abs(sketch.y - MIDDLE) < mouth - np.maximum(sketch.x - 5, 0) * 1.5
    sketch.paint(funnel & ~sketch.open, Terrain.GROUND)
    walls = (wall for wall in sketch.walls if not any(funnel[int(y), int(x)] for x, y in wall))
    return Leg(rows_of(sketch.letters), tuple(walls), route)


def _hem(sketch: Sketch, land: Terrain | None) -> None:
    """Both ends fade into plain land, so that no straight line shows where two legs meet."""
    if land:
        ends = np.minimum(sketch.x, sketch.route.width - sketch.x) < 3.5 + 2.5 * sketch.noise(5)
        aside = np.minimum(sketch.off_road, sketch.off_forks) > LANE + 1.5
        sketch.paint(ends & aside, land)
