"""A winding canyon: a road between cliffs, with dry washes and slots through the rock."""

import numpy as np

from game.rules.lands import hazards
from game.rules.lands.luck import Luck
from game.rules.lands.route import Fork, Habit, RoadPlan
from game.rules.lands.sketch import LANE, Sketch
from game.rules.space.terrain import Terrain

NAMES = (
    ("Vulture", "Rattler", "Cinder", "Widow's", "Red Knife", "Bone", "Coyote", "Hangman's", "Rust", "Echo"),
    ("Canyon", "Gorge", "Gulch", "Narrows", "Pass", "Ravine"),
)
BLURB = "Get out of the canyon, by the road or through the washes."

HEM: Terrain | None = Terrain.WALL
HABIT = Habit(runs=(15, 28), margin=13, bends=(45, 90, 90), diagonal=0.42)
_HAZARDS = (hazards.drift, hazards.rockfall, hazards.ford, hazards.bridge, hazards.mire)


def draw(route: RoadPlan, luck: Luck, squares: int, hazard_gap: int) -> Sketch:
    sketch = Sketch(route, luck, Terrain.WALL)
    floor = np.maximum(5.8 + 2.6 * sketch.noise(13) + 1.1 * sketch.noise(4), LANE + 1)
    sketch.paint((sketch.off_road < floor) | (sketch.off_road + sketch.x / 6 < 9), Terrain.GROUND)
    sketch.cover((sketch.off_road > LANE + 0.6) & (sketch.noise(7) > 0.25), Terrain.SAND)
    _open_basin(sketch)
    for fork in sketch.route.forks:
        _carve(sketch, fork)
    for corner in sketch.route.corners():
        sketch.paint(sketch.apex(corner), Terrain.WALL)
    for leg, degrees in sketch.route.corners():
        if abs(degrees) == 90:
            # What waits for a rig that runs wide: a drop, or a bowl of sand.
            ends = leg.point(leg.squares + 7, -degrees / 15), leg.point(leg.squares + 8, degrees / 12)
            beyond = sketch.patch(*ends, 4) & (sketch.off_forks > 6) & (sketch.off_road > LANE + 1)
            if luck.chance(0.65):
                sketch.paint(beyond, Terrain.CHASM)
            else:
                sketch.paint(sketch.patch(leg.end, leg.point(leg.squares + 4), 6.5), Terrain.SAND)
    sketch.paint(sketch.off_road < 2.9, Terrain.ROAD)
    hazards.scatter(sketch, _HAZARDS, hazard_gap)
    sketch.weather(Terrain.WALL, Terrain.GROUND)
    sketch.strew(sketch.off_road > LANE + 1, squares // 18)
    return sketch


def _open_basin(sketch: Sketch) -> None:
    """Where the road is farthest from any fork, the walls fall back and leave pillars standing."""
    luck = sketch.luck
    squares = [leg.square(along) for leg, along in sketch.route.steps[24:-16]]
    middle = max(squares, key=lambda square: sketch.off_forks[square[1], square[0]])
    basin = sketch.away_from_line(middle, middle) < 13 + 3 * sketch.noise(6)
    sketch.paint(basin, Terrain.GROUND)
    sketch.paint(basin & (sketch.noise(5) > 0.1), Terrain.SAND)
    for _ in range(7):
        pillar = middle[0] + luck.between(-11, 11), middle[1] + luck.between(-11, 11)
        sketch.paint(sketch.patch(pillar, pillar, luck.between(1.6, 2.6)), Terrain.WALL)


def _carve(sketch: Sketch, fork: Fork) -> None:
    """A short cut is a wide wash of slow going. The other kind is a slot, clear but tight."""
    off = sketch.away_from(fork.legs)
    if fork.is_short_cut:
        bed = off < LANE + 0.9 + 0.9 * sketch.noise(5)
        sketch.paint(bed & ~sketch.open, Terrain.GROUND)
        rough = bed & (sketch.off_road > LANE + 1) & (sketch.noise(6) > -0.55)
        sketch.paint(rough, Terrain.SAND)
        sketch.paint(
            rough & (sketch.noise(6) > 0.2), sketch.luck.pick((Terrain.RUBBLE, Terrain.LOOSE_GROUND))
        )
    else:
        sketch.paint(off < LANE - 0.2 + 0.7 * sketch.noise(5), Terrain.GROUND)
