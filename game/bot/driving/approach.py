"""About how many rounds a line's end is from a target that moves, and so has no solved line."""

import numpy as np
from numpy.typing import NDArray

from game.bot.caches import FIELDS, by_count, by_weight
from game.bot.tables.candidates import Candidates
from game.bot.tables.driver import Driver
from game.bot.tables.ground import FAR, Flags, Floats, Ground, landmark, wave
from game.bot.tables.helm_graph import HelmGraph
from game.bot.tables.sharing import table_of
from game.bot.tables.sight import view
from game.rules.space.grid import SQUARE_FEET, STEPS, Box
from game.rules.values import derived

LOST = 1e4
"""Feet that stand for no way there."""

NEAR = 10
"""Squares within which a landmark is too rough a stand-in for the target."""

_LONGEST_RUN = 108
"""Steps of open road ahead that a rig is given credit for. Each takes a pass over the whole map."""

_TURNING = np.array([0, 0.2, 0.3, 0.9, 1.0], np.float32)
"""The rounds that it costs to be so many eighths of a circle off the way."""

_EAST, _SOUTH = (np.array(STEPS) / np.hypot(*np.array(STEPS).T)[:, None]).astype(np.float32).T
_OFF = np.minimum(*((sign * np.subtract.outer(np.arange(8), np.arange(8))) % 8 for sign in (1, -1)))
"""The eighths of a circle between two facings."""
_WAYS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
_HEADING = np.where(_WAYS[:, None], _TURNING[_OFF], np.inf).min(axis=2)
"""The cost of turning, by [a bit for each way downhill, facing]."""
_HEADING[0] = 0


class Slope:
    """A distance field, with the ways that lead down it."""

    def __init__(self, ground: Ground, goal: Box, obstacles: tuple[Box, ...], limit: float) -> None:
        self._ground, self.goal = ground, goal
        self.feet: Floats = np.minimum(wave(ground, goal, obstacles, limit), LOST)
        self.nbytes = self.feet.nbytes + ground.spots

    @derived
    def downhill(self) -> NDArray[np.uint8]:
        """By spot, a bit for each facing."""
        ground, feet = self._ground, self.feet
        downhill = np.zeros(ground.spots, np.uint8)
        # Only the rows round what was reached have a way down, and on a large map those may be few.
        reached, row = (feet < LOST).tobytes(), ground.width + 1
        first, last = max(0, reached.find(1) - row), min(ground.spots, reached.rfind(1) + row + 1)
        near, padded = slice(first, last), np.pad(feet, row)
        for way, offset in enumerate((ground.offsets + row).tolist()):
            arrives = padded[first + offset : last + offset] + ground.outward(way, near)
            downhill[near] |= (arrives <= feet[near]).view(np.uint8) * np.uint8(1 << way)
        return downhill


@FIELDS.keeps
def slope(ground: Ground, goal: Box, obstacles: tuple[Box, ...] = (), limit: float = np.inf) -> Slope:
    """The way to a box round some obstacles, searched no farther than `limit` feet."""
    return Slope(ground, goal, obstacles, limit)


def slope_to(ground: Ground, here: Box, target: Box, obstacles: tuple[Box, ...] = ()) -> Slope | None:
    """The field that leads to a target, or as near to it as this size can get."""
    gap = here.steps_to(target)
    goal = landmark(ground, target, gap > FAR) if gap > NEAR else target.grown(1)
    # The whole of a large map is only searched when the way is not found close by.
    local = [(goal, SQUARE_FEET * (4 * NEAR if gap <= NEAR else 1.2 * FAR))] if gap <= FAR else []
    for each, limit in (*local, (goal, np.inf), (target.grown(4), np.inf), (target.grown(12), np.inf)):
        found = slope(ground, each, obstacles, limit)
        if found.feet[ground.spot((here.x, here.y))] < LOST:
            return found
    return None


def vantage(ground: Ground, here: Box, target: Box) -> Box | None:
    """For a target that this size cannot get beside, the nearest place in sight of it, if one is close by."""
    limit = SQUARE_FEET * FAR
    if slope(ground, target.grown(1), (), limit).feet[ground.spot(here[:2])] < LOST:
        return None
    feet = np.where(view(ground.chart, target, ground.span), slope(ground, here, (), limit).feet, LOST)
    spot = int(feet.argmin())
    (x, y), middle = ground.square(spot), (ground.span - 1) // 2
    # The whole footprint could be touched from the wrong side of a thin wall.
    return Box(x + middle, y + middle, 1, 1) if feet[spot] < LOST else None


def downhill_rounds(
    driver: Driver, lines: Candidates, field: Slope, obstacles: tuple[Box, ...] = ()
) -> Floats:
    """For each line, about the rounds still needed to reach the foot of a field."""
    feet = field.feet.take(lines.spot)
    if driver.steers_freely:
        return leg_feet(lines, feet) / np.float32(driver.top_speed)
    steps = _runs(driver.ground, driver.graph).take(lines.pose, axis=1)
    run = field.feet.take(lines.spot + steps * driver.ground.offsets.take(lines.facing)).min(axis=0)
    credit = np.maximum(feet - run, 0)
    for obstacle in obstacles:
        credit *= ~faces(lines, obstacle, driver.top_speed)
    heading = _HEADING.take(8 * field.downhill.take(lines.spot).astype(np.intp) + lines.facing)
    rounds: Floats = (feet - 0.4 * credit) / driver.top_speed + heading
    return rounds


def leg_feet(lines: Candidates, feet: Floats) -> Floats:
    """A vehicle's legs by the feet still to go. It can turn again, so no leg need waste any movement."""
    paid = np.where(lines.steps, lines.ground.inward[lines.spot, lines.facing], 0)
    progress = feet[0] - feet
    waste = lines.along(paid) - progress
    left: Floats = feet[0] - np.where(
        progress > 0, np.maximum(progress - 4 * waste, progress / (2 + waste)), progress
    )
    return left


def straight_rounds(driver: Driver, lines: Candidates, target: Box) -> Floats:
    """For each line, about the rounds still needed to reach a target across open ground."""
    across, down = _towards(lines, target)
    apart = np.sqrt(across * across + down * down) + np.float32(1e-3)
    feet = SQUARE_FEET * (0.8 * lines.gaps(target).astype(np.float32) + 0.2 * apart)
    rounds: Floats = feet / driver.top_speed
    if driver.steers_freely:
        return rounds
    off = 1 - (across * _EAST.take(lines.facing) + down * _SOUTH.take(lines.facing)) / apart
    rounds += 0.25 * off + 0.5 * (off > 1.05)
    return rounds


def faces(lines: Candidates, box: Box, feet: int) -> Flags:
    """Which lines end pointing at a box, within so many feet of it."""
    across, down = _towards(lines, box)
    dx, dy = _EAST.take(lines.facing), _SOUTH.take(lines.facing)
    ahead, aside, breadth = across * dx + down * dy, across * dy - down * dx, np.abs(dx) + np.abs(dy)
    in_line: Flags = np.abs(aside) < breadth * ((lines.ground.span + box.width) / 2 - 0.9)
    in_line &= (ahead > 0) & (ahead < breadth * feet / SQUARE_FEET)
    return in_line


def _towards(lines: Candidates, box: Box) -> tuple[Floats, Floats]:
    """The squares east and south from the middle of each line's end to the middle of a box."""
    (x, y), (east, south), half = lines.xy, box.centre, lines.ground.span / 2
    return np.subtract(east - half, x, dtype=np.float32), np.subtract(south - half, y, dtype=np.float32)


@by_count(1 << 11)
def is_straight(ground: Ground, here: Box, target: Box) -> bool:
    """Whether a footprint has room all along the straight line to a target."""
    (east, south), half = target.centre, ground.span / 2
    across, down = east - half - here.x, south - half - here.y
    steps = max(1, round(max(abs(across), abs(down))))
    stands = ground.footing.stands
    return all(
        stands((round(here.x + across * step / steps), round(here.y + down * step / steps)))
        for step in range(1, here.steps_to(target))
    )


@by_weight(96)
def _runs(ground: Ground, graph: HelmGraph) -> NDArray[np.uint8]:
    return table_of(ground, straight_runs, ground, graph)


def straight_runs(ground: Ground, graph: HelmGraph) -> NDArray[np.uint8]:
    """By pose, the steps that a rig takes straight on in a third, two thirds and all of a helm turn."""
    following, _ = graph.arrays()
    runs = np.zeros((3, 8, ground.spots), np.uint8)
    for facing, going in enumerate(ground.going):
        node, taken = graph.fresh[facing % 2], np.zeros(ground.spots, np.uint8)
        numbers = np.full(ground.spots, node.number)
        steps = min(node.steps, _LONGEST_RUN)
        for step in range(steps):
            numbers = following.take(numbers + np.roll(going, -step * ground.offsets[facing]))
            taken += numbers > 0
            runs[3 * step // steps :, facing] = taken
    return runs.reshape(3, -1)


def warm(driver: Driver) -> None:
    """Work out ahead of time what `downhill_rounds` needs."""
    if not driver.steers_freely:
        _runs(driver.ground, driver.graph)
