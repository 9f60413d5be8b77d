"""Ruined streets: a grid of blocks, through which one way is still open and a few more can be forced."""

from collections.abc import Iterator

import numpy as np

from game.rules.lands import hazards
from game.rules.lands.luck import Luck
from game.rules.lands.route import Habit, RoadLeg, RoadPlan
from game.rules.lands.sketch import LANE, Sketch
from game.rules.space.footing import Mask
from game.rules.space.grid import Box, Facing, Point
from game.rules.space.terrain import Terrain

NAMES = (
    (
        "Ashen",
        "Gaslight",
        "Tanner's",
        "Old Foundry",
        "Hollow",
        "Lamplighter",
        "Broken Bell",
        "Soot",
        "Glazier's",
    ),
    ("Quarter", "Ward", "Heights", "Market", "Mile", "Cross"),
)
BLURB = "Get out of town, along the avenue or through the wrecked side streets."

_PITCH = 18
_KERB = 4
"""Half a street's width."""
HEM: Terrain | None = None
"""Its legs meet along a street."""
HABIT = Habit(runs=(16, 36), margin=14, bends=(90, 90, 90, 45), diagonal=0.3, pitch=_PITCH)
_HAZARDS = (hazards.rockfall, hazards.washboard, hazards.mire, hazards.rockfall)


def draw(route: RoadPlan, luck: Luck, squares: int, hazard_gap: int) -> Sketch:
    sketch = Sketch(route, luck, Terrain.GROUND)
    corners = [
        (x, y)
        for x in range(0, route.width + 1, _PITCH)
        for y in range(HABIT.margin - _PITCH, route.height, _PITCH)
    ]
    streets = [RoadLeg(corner, facing, _PITCH) for corner in corners for facing in (Facing.E, Facing.S)]
    for street in streets:
        sketch.paint(sketch.box(_strip(street, 2, -2)), Terrain.ROAD)
    wreckage = sketch.noise(4) > 0
    apexes = np.logical_or.reduce([sketch.apex(corner) for corner in route.corners()])
    for x, y in corners:
        for lot in _lots(luck, Box(x + _KERB, y + _KERB, _PITCH - 2 * _KERB, _PITCH - 2 * _KERB)):
            _build(sketch, lot, wreckage, apexes)
    for street in streets:
        _ruin(sketch, street)
    for fork in route.forks:
        bed = sketch.away_from(fork.legs)
        sketch.paint(bed < LANE + 0.3, Terrain.GROUND)
        sketch.paint(bed < 2.1, Terrain.ROAD)
        if fork.is_short_cut:
            sketch.cover((bed < LANE + 1) & (sketch.off_road > 6) & (sketch.noise(5) > -0.15), Terrain.RUBBLE)
    sketch.paint(sketch.off_road < _KERB + 0.4, Terrain.GROUND)
    sketch.paint(sketch.off_road < 2.9, Terrain.ROAD)
    hazards.scatter(sketch, _HAZARDS, hazard_gap)
    sketch.weather(Terrain.WALL, Terrain.RUBBLE)
    sketch.strew(sketch.has(Terrain.GROUND, Terrain.RUBBLE), squares // 6)
    return sketch


def _strip(street: RoadLeg, half_width: int, inset: int) -> Box:
    (x, y), length = street.square(inset), street.squares - 2 * inset
    if street.facing is Facing.E:
        return Box(x, y - half_width, length, 2 * half_width)
    return Box(x - half_width, y, 2 * half_width, length)


def _lots(luck: Luck, block: Box) -> list[Box]:
    """A block whole, or as two buildings of which one is set back."""
    x, y, width, height = block
    part, back = luck.whole(4, 6), luck.whole(1, 2)
    shift = luck.pick((0, back))
    return luck.pick(
        (
            [block],
            [Box(x, y, part, height), Box(x + part, y + shift, width - part, height - back)],
            [Box(x, y, width, part), Box(x + shift, y + part, width - back, height - part)],
        )
    )


def _build(sketch: Sketch, lot: Box, wreckage: Mask, apexes: Mask) -> None:
    luck, ground = sketch.luck, sketch.box(lot)
    fate = luck.share()
    if (ground & apexes).any():
        sketch.paint(ground, Terrain.WALL)
    elif fate < 0.62:
        sketch.paint(ground, Terrain.WALL)
        if luck.chance(0.45):
            corner = lot.x + luck.pick((0, lot.width)), lot.y + luck.pick((0, lot.height))
            sketch.paint(sketch.patch(corner, corner, luck.between(2.5, 4)), Terrain.RUBBLE)
    elif fate < 0.95:
        sketch.paint(ground & wreckage, Terrain.RUBBLE)
        sketch.walls += _shell(sketch, lot)
    else:
        sketch.paint(ground & sketch.patch(lot.centre, lot.centre, 5), Terrain.MUD)
        sketch.paint(ground & sketch.patch(lot.centre, lot.centre, 3), Terrain.WATER)


def _shell(sketch: Sketch, lot: Box) -> Iterator[tuple[Point, ...]]:
    """What stands of a gutted building's walls. None is left where the road or a fork goes through."""
    x, y, width, height = lot
    sides = (
        RoadLeg((x, y), Facing.E, width),
        RoadLeg((x + width, y), Facing.S, height),
        RoadLeg((x + width, y + height), Facing.W, width),
        RoadLeg((x, y + height), Facing.N, height),
    )
    for side in sides:
        breach = sketch.luck.whole(2, side.squares + 3)
        standing = [
            _is_aside(sketch, side.square(along)) and not breach < along < breach + 3
            for along in range(side.squares + 1)
        ]
        first = 0
        for along, stands in enumerate([*standing, False]):
            if not stands:
                if along - first > 2:
                    yield side.square(first), side.square(along - 1)
                first = along + 1


def _is_aside(sketch: Sketch, corner: tuple[int, int]) -> bool:
    """Whether a grid corner is on the map and clear of every lane."""
    (x, y), route = corner, sketch.route
    if not (0 < x < route.width and 0 < y < route.height):
        return False
    around = slice(y - 1, y + 1), slice(x - 1, x + 1)
    return bool(min(sketch.off_road[around].min(), sketch.off_forks[around].min()) > LANE - 0.2)


def _ruin(sketch: Sketch, street: RoadLeg) -> None:
    """Shut or choke a side street, lest it be a faster way than the road."""
    luck, middle = sketch.luck, street.squares // 2
    if sketch.box(_strip(street, 1, middle - 1))[sketch.off_road < 2].any():
        return
    # Streets that lead towards the exit are shut more often than those across.
    fate = luck.share() * (0.65 if street.facing is Facing.E else 1)
    at = middle + luck.whole(-2, 2)
    across = street.point(at - 1, -_KERB - 1), street.point(at + 1, _KERB + 1)
    if fate < 0.16:
        sketch.paint(sketch.box(_strip(street, _KERB + 2, _KERB)), Terrain.WALL)
    elif fate < 0.22:
        sketch.cover(sketch.patch(*across, 3.2), Terrain.RUBBLE)
        sketch.cover(sketch.patch(*across, 1.7), Terrain.CHASM)
    elif fate < 0.5:
        sketch.cover(sketch.box(_strip(street, _KERB, middle - 1)), Terrain.LOW_OBSTACLE)
    elif fate < 0.75:
        sketch.cover(sketch.patch(street.point(8), street.point(12), 4), Terrain.RUBBLE)
        sketch.strew(sketch.patch(street.point(8), street.point(12), 4), 2)
