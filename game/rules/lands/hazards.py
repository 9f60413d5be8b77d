"""What may lie on a road. Each is painted at so many squares along a leg."""

from collections.abc import Callable, Sequence
from itertools import cycle

from game.rules.lands.route import RoadLeg
from game.rules.lands.sketch import Sketch
from game.rules.space.terrain import Terrain

Painter = Callable[[Sketch, RoadLeg, int], None]


def scatter(sketch: Sketch, hazards: Sequence[Painter], gap: int) -> None:
    """One every `gap` squares or so, and none again until each has had its turn."""
    sites = list(sketch.route.hazard_sites(sketch.luck, gap))
    for (leg, along), hazard in zip(sites, cycle(sketch.luck.shuffled(hazards))):
        hazard(sketch, leg, along)


def drift(sketch: Sketch, leg: RoadLeg, along: int) -> None:
    """Sand over one half of the road, so that the lane matters."""
    side = sketch.luck.sign()
    sketch.cover(
        sketch.patch(leg.point(along - 4, 5 * side), leg.point(along + 3, 3 * side), 3.4), Terrain.SAND
    )


def rockfall(sketch: Sketch, leg: RoadLeg, along: int) -> None:
    """A fan of rubble and boulders from one side."""
    side = sketch.luck.sign()
    fan = sketch.patch(leg.point(along, 7 * side), leg.point(along + 1, 2.5 * side), 3.6)
    sketch.cover(fan, Terrain.RUBBLE)
    sketch.strew(fan, 3)


def ford(sketch: Sketch, leg: RoadLeg, along: int) -> None:
    """A stream right across, which even treads must wade."""
    slant = sketch.luck.between(-3, 3)
    banks = leg.point(along - slant, -9), leg.point(along + slant, 9)
    sketch.cover(sketch.patch(*banks, 2.3) & ~sketch.has(Terrain.ROAD), Terrain.MUD)
    sketch.cover(sketch.patch(*banks, 1.3), Terrain.WATER)


def bridge(sketch: Sketch, leg: RoadLeg, along: int) -> None:
    """A cleft across the way, with only the road's lane left."""
    slant, reach = sketch.luck.between(-5, 5), sketch.luck.between(13, 19)
    cleft = sketch.patch(leg.point(along - slant, -reach), leg.point(along + slant, reach), 2.1)
    apart = sketch.away_from(other for other in sketch.route.legs if other != leg) > 6
    sketch.paint(cleft & apart & (sketch.off_forks > 6), Terrain.CHASM)


def mire(sketch: Sketch, leg: RoadLeg, along: int) -> None:
    """A pool whose mud has crept over the road's edge."""
    side = sketch.luck.sign()
    ends = leg.point(along - 2, 4.5 * side), leg.point(along + 2, 5.5 * side)
    sketch.cover(sketch.patch(*ends, 4.6), Terrain.MUD)
    pool = leg.point(along, 6.5 * side)
    sketch.cover(sketch.patch(pool, pool, 2.4), Terrain.WATER)


def washboard(sketch: Sketch, leg: RoadLeg, along: int) -> None:
    """The road has broken up from side to side."""
    sketch.cover(sketch.patch(leg.point(along - 1, -3), leg.point(along + 1, 3), 2.6), Terrain.LOOSE_GROUND)
