"""An order's road: its map, and the route that runs through it."""

from typing import NamedTuple

from game.chases import canyon, flats, ruins
from game.chases.order import ChaseOrder, RoadKind
from game.chases.randomness import Luck
from game.chases.route import RoadPlan
from game.rules.space.board import Board
from game.rules.space.grid import SQUARE_FEET

_LANDS = {RoadKind.CANYON: canyon, RoadKind.RUINS: ruins, RoadKind.SALT_FLATS: flats}


class Road(NamedTuple):
    board: Board
    route: RoadPlan
    blurb: str

    @property
    def feet(self) -> int:
        return len(self.route.steps) * SQUARE_FEET


def build_road(order: ChaseOrder) -> Road:
    """The order's rigs make no difference to it."""
    kind = order.kind or Luck(order.seed, "kind").pick(list(RoadKind))
    land, luck = _LANDS[kind], Luck(order.seed, kind)
    name = " ".join(luck.pick(words) for words in land.NAMES)
    sketch = land.draw(order, luck)
    return Road(sketch.board(name, kind.value), sketch.route, land.BLURB)
