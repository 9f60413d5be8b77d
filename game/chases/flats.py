"""Salt flats: an open pan, with a track that picks its way between outcrops, mud and brine."""

from itertools import pairwise

import numpy as np

from game.chases import hazards
from game.chases.order import ChaseOrder
from game.chases.randomness import Luck
from game.chases.route import Habit, RoadLeg, plan_route
from game.chases.sketch import LANE, Sketch
from game.rules.space.grid import Point
from game.rules.space.terrain import Terrain

NAMES = (
    ("Mirage", "Blind Man's", "Alkali", "White Bone", "Thirsty", "Glass", "Pilgrim's", "Sunstruck", "Borax"),
    ("Flats", "Pan", "Basin", "Playa", "Sink"),
)
BLURB = "Cross the open pan. The straight way is not always the firm one."

_HABIT = Habit(runs=(22, 36), margin=12, bends=(45, 45, 90), diagonal=0.6)
_HAZARDS = (hazards.mire, hazards.washboard, hazards.drift, hazards.bridge)
_STRETCH = 1.1
"""Open ground is crossed faster, so there is more of it."""


def draw(order: ChaseOrder, luck: Luck) -> Sketch:
    route = plan_route(luck, round(order.length.squares * _STRETCH), order.length.forks, _HABIT)
    sketch = Sketch(route, luck, Terrain.GROUND)
    off = np.minimum(sketch.off_road, sketch.off_forks + 2)
    # The farther from the track, the wetter or the rockier, by which way the land lies.
    wild = np.minimum(off - 12, 3) + 5 * sketch.noise(13) + 1.2 * sketch.noise(4)
    lie = sketch.noise(24) + 0.3 * sketch.noise(7)
    sketch.paint((wild > 0) & (lie > 0.2), Terrain.SAND)
    sketch.paint((wild > 2) & (lie > 0.32), Terrain.WALL)
    sketch.paint((wild > 0) & (lie < -0.05), Terrain.MUD)
    sketch.paint((wild > 2.5) & (lie < -0.2), Terrain.WATER)
    for leg, degrees in route.corners():
        _guard(sketch, leg, degrees)
    for fork in route.forks:
        bed = (sketch.away_from(fork.legs) < 6 + 1.5 * sketch.noise(5)) & (sketch.off_road > 6)
        if fork.is_short_cut:
            sketch.cover(bed & (sketch.noise(7) > -0.5), luck.pick((Terrain.LOOSE_GROUND, Terrain.MUD)))
        else:
            sketch.cover(sketch.away_from(fork.legs) < 1.5, Terrain.ROAD)
    sketch.paint(sketch.off_road < 2.2, Terrain.ROAD)
    hazards.scatter(sketch, _HAZARDS, order.difficulty.hazard_gap)
    sketch.weather(Terrain.WALL, Terrain.RUBBLE)
    sketch.strew(sketch.has(Terrain.GROUND, Terrain.RUBBLE), order.length.squares // 8)
    return sketch


def _guard(sketch: Sketch, leg: RoadLeg, degrees: int) -> None:
    """An outcrop inside a bend, with a creek behind it, so that the bend cannot simply be cut."""
    luck, room = sketch.luck, (sketch.off_road > LANE + 1) & (sketch.off_forks > LANE + 1)
    aside, back = degrees / abs(degrees) * luck.between(9, 11), 9 if abs(degrees) == 90 else 4

    def inside(depth: float) -> Point:
        return leg.point(leg.squares - back * depth + luck.between(-2, 2), aside * depth)

    crag, radius = (inside(1), inside(luck.between(1.2, 1.8))), luck.between(2.8, 4.4)
    for reach in pairwise((crag[1], inside(2.6), inside(3.8))):
        sketch.cover(sketch.patch(*reach, 4.6) & room & ~sketch.has(Terrain.WATER), Terrain.MUD)
        sketch.cover(sketch.patch(*reach, 2.4) & room, Terrain.WATER)
    sketch.cover(sketch.patch(*crag, radius + 1.4) & room, Terrain.RUBBLE)
    sketch.paint(sketch.patch(*crag, radius) & room, Terrain.WALL)
