"""Salt flats: an open pan, with a track that picks its way between outcrops, mud and brine."""

from itertools import pairwise

import numpy as np

from game.rules.lands import hazards
from game.rules.lands.luck import Luck
from game.rules.lands.route import Corner, Habit, RoadPlan
from game.rules.lands.sketch import Sketch
from game.rules.space.terrain import Terrain

NAMES = (
    ("Mirage", "Blind Man's", "Alkali", "White Bone", "Thirsty", "Glass", "Pilgrim's", "Sunstruck", "Borax"),
    ("Flats", "Pan", "Basin", "Playa", "Sink"),
)
BLURB = "Cross the open pan. The straight way is not always the firm one."

HEM: Terrain | None = Terrain.GROUND
HABIT = Habit(runs=(22, 36), margin=12, bends=(45, 45, 90), diagonal=0.6)
_HAZARDS = (hazards.mire, hazards.washboard, hazards.drift, hazards.bridge)


def draw(route: RoadPlan, luck: Luck, squares: int, hazard_gap: int) -> Sketch:
    sketch = Sketch(route, luck, Terrain.GROUND)
    off = np.minimum(sketch.off_road, sketch.off_forks + 2)
    # The farther from the track, the wetter or the rockier, by which way the land lies.
    wild = np.minimum(off - 12, 3) + 5 * sketch.noise(13) + 1.2 * sketch.noise(4)
    lie = sketch.noise(24) + 0.3 * sketch.noise(7)
    sketch.paint((wild > 0) & (lie > 0.2), Terrain.SAND)
    sketch.paint((wild > 2) & (lie > 0.32), Terrain.WALL)
    sketch.paint((wild > 0) & (lie < -0.05), Terrain.MUD)
    sketch.paint((wild > 2.5) & (lie < -0.2), Terrain.WATER)
    for corner in route.corners():
        _guard(sketch, corner)
    for fork in route.forks:
        bed = (sketch.away_from(fork.legs) < 6 + 1.5 * sketch.noise(5)) & (sketch.off_road > 6)
        if fork.is_short_cut:
            sketch.cover(bed & (sketch.noise(7) > -0.5), luck.pick((Terrain.LOOSE_GROUND, Terrain.MUD)))
        else:
            sketch.cover(sketch.away_from(fork.legs) < 1.5, Terrain.ROAD)
    sketch.paint(sketch.off_road < 2.2, Terrain.ROAD)
    hazards.scatter(sketch, _HAZARDS, hazard_gap)
    sketch.weather(Terrain.WALL, Terrain.RUBBLE)
    sketch.strew(sketch.has(Terrain.GROUND, Terrain.RUBBLE), squares // 8)
    return sketch


def _guard(sketch: Sketch, corner: Corner) -> None:
    """An outcrop inside a bend, and a fissure behind it, so that the bend cannot be cut."""
    luck, verges, earlier = sketch.luck, sketch.verges, sketch.has(Terrain.CHASM)
    depths = range(9, sketch.route.height + 9, 6)
    kinks = [(x + luck.between(-2, 2), y + luck.between(-2, 2)) for x, y in map(corner.inside, depths)]
    for reach in pairwise(kinks):
        crack = sketch.patch(*reach, 1.3)
        sketch.paint(sketch.patch(*reach, 3.4) & sketch.has(Terrain.WATER), Terrain.MUD)
        sketch.paint(crack & verges, Terrain.CHASM)
        # It runs to the map's edge, or into another.
        if not crack.any() or (crack & earlier).any():
            break
    sketch.cover(sketch.patch(corner.inside(7), corner.inside(9), 5.4) & verges, Terrain.RUBBLE)
    sketch.paint(sketch.apex(corner), Terrain.WALL)
