"""An order's road: the first that its seed draws which is worth driving in every frame."""

from game.chases.order import ChaseOrder, RoadKind
from game.chases.randomness import luck_of
from game.chases.rigs import VETERANS, entrants
from game.chases.starting_grid import LEAST_HEAD_START, Handicap, appraisals
from game.files.content.loading import stock_catalogue
from game.rules.lands.legs import LANDS
from game.rules.lands.route import Road, plan_route

_FRAMES = ("ruiner", "hauler", "skirmisher")
"""The likeliest to find a road dull comes first."""
_STRETCH = 60
"""Feet. Each such stretch of head starts has one that is worth driving from."""


def build_road(order: ChaseOrder) -> Road:
    """Neither the order's rigs nor the user's content make any difference to it."""
    kind = order.kind or luck_of(order.seed, "kind").pick(list(RoadKind))
    land, luck = LANDS[kind], luck_of(order.seed, kind)
    name = " ".join(luck.pick(words) for words in land.NAMES)
    while True:
        route = plan_route(luck, order.length.squares, order.length.forks, land.HABIT)
        sketch = land.draw(route, luck, order.length.squares, order.difficulty.hazard_gap)
        road = Road(sketch.board(name, kind.value), sketch.route, land.BLURB)
        if all(_suits(road, frame, order.length.longest_head_start) for frame in _FRAMES):
            return road


def _suits(road: Road, frame: str, longest: int) -> bool:
    catalogue = stock_catalogue()
    rigs = entrants(ChaseOrder(0, runner=frame, pursuers=(frame,)), catalogue)
    for least in range(LEAST_HEAD_START, longest, _STRETCH):
        handicap = Handicap(least, VETERANS, VETERANS)
        lines = appraisals(road, rigs, handicap, catalogue, range(least, least + _STRETCH, 10))
        if not any(line.is_worth_driving for line in lines):
            return False
    return True
