"""Every way to drive the rest of a helm turn on an empty map, as arrays that are scored all at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.bot.caches import CANDIDATES, by_weight
from game.bot.tables.driver import KINDS, Driver
from game.bot.tables.ground import Flags, Floats, Ground, Indices, hindered, is_lasting
from game.bot.tables.helm_graph import HelmGraph, HelmNode, by_band
from game.bot.tables.slicks import Slick, entries, slicks_of
from game.rules.combat.tethers import leashes, overstretched
from game.rules.commands import Command, Drive, Ram, Segment, Steer
from game.rules.driving.control import slippery
from game.rules.driving.course import fuel_feet
from game.rules.driving.helm import TURNS, TurnKind
from game.rules.driving.reach import steer_to
from game.rules.powers.vocabulary import Patch
from game.rules.space.grid import FACINGS, SQUARE_FEET, Box, Diagonals, Facing, distance, footprint
from game.rules.state import State
from game.rules.units.unit import Machine
from game.rules.values import derived

Shorts = NDArray[np.int16]

RANGES = 81
"""Squares, each way, within which ranges are told apart."""

_EIGHTHS = np.array(TURNS) // 45
_FREE = KINDS.index(TurnKind.FREE)


@dataclass(frozen=True, eq=False)
class Candidates:
    """A trunk straight ahead, and a branch for each turn off it. Every square of either ends one line.

    Line 0 stays put. A branch's first line turns and drives no further.
    """

    ground: Ground
    trunk: int
    """How many lines make no turn."""
    spot: Indices
    facing: Indices
    feet: Indices
    fork: Indices
    """The trunk line at whose end this one turns; 0 on the trunk."""
    stem: Indices
    """The first line of this one's branch; 0 on the trunk."""
    kind: Indices
    extra: Shorts
    """Segments committed outright before the turn."""
    keeps_action: Flags
    slips: tuple[tuple[int, Indices], ...] = ()
    """For each hazard that any of them meets: its DC, and the lines whose last step calls for its check."""

    @property
    def nbytes(self) -> int:
        return 76 * len(self.spot) + 2000

    @property
    def pose(self) -> Indices:
        """Where each line ends, as an index into a flattened [facing, spot] array."""
        pose: Indices = self.facing * self.ground.spots + self.spot
        return pose

    @derived
    def xy(self) -> tuple[Shorts, Shorts]:
        y, x = np.divmod(self.spot, self.ground.width)
        return x.astype(np.int16), y.astype(np.int16)

    @derived
    def bounds(self) -> Box:
        """All that the machine could cover."""
        x, y = self.xy
        left, right = int(x[x.argmin()]), int(x[x.argmax()])
        top, bottom = int(y[y.argmin()]), int(y[y.argmax()])
        return Box(left, top, right - left + self.ground.span, bottom - top + self.ground.span)

    @derived
    def steps(self) -> Flags:
        """Which lines end with a step. For these, the line before is the same line but for that step."""
        moved: Flags = self.stem != np.arange(len(self.stem))
        return moved

    @property
    def fuss(self) -> Floats:
        """Breaks ties: no turn before a turn, and a short line before a long one."""
        fuss: Floats = (self.feet / 500 + self.kind + self.extra / 4).astype(np.float32)
        return fuss

    def box(self, line: int) -> Box:
        """The footprint at a line's end."""
        return Box(*self.ground.square(self.spot.item(line)), self.ground.span, self.ground.span)

    def gaps(self, box: Box) -> Shorts:
        """The squares from each line's end to a unit's footprint, the longer way; 0 is an overlap."""
        return self._read(_surroundings(self.ground, box.width).gaps, box)

    def ranges(self, box: Box) -> Shorts:
        """The same as a weapon's range counts them, by the rule for diagonals, and at most `RANGES` - 1."""
        return self._read(_surroundings(self.ground, box.width).ranges, box)

    def overlaps(self, box: Box) -> Flags:
        """Which lines end on a unit's footprint."""
        on: Flags = self.gaps(box) == 0
        return on

    def _read(self, table: Shorts, box: Box) -> Shorts:
        """Each line's entry in one of the tables of `_Surroundings`, centred on a footprint."""
        width, height = self.ground.width, self.ground.height
        return table[(height - box.y) * 2 * width + width - box.x :].take(self._cells)

    @derived
    def _cells(self) -> Indices:
        """`spot`, on a map twice as wide."""
        cells: Indices = self.spot + self.spot // self.ground.width * self.ground.width
        return cells

    def along(self, amounts: Floats | Flags) -> Floats:
        """For each line, an amount summed over its steps. It must be 0 where a line ends with none."""
        sums = amounts.astype(np.float64).cumsum()
        if self.trunk < len(sums):
            sums = sums - sums.take(self.stem) + sums.take(self.fork)
        return sums.astype(np.float32)

    def steps_of(self, line: int) -> list[int]:
        """The lines that end at each of its steps, in order."""
        return [*range(1, self.fork.item(line) + 1), *range(self.stem.item(line) + 1, line + 1)]

    def commands(self, line: int, ramming: Flags | None = None) -> tuple[Command, ...]:
        """A line's moves. `ramming` marks the lines whose last step meets something."""

        def leg(first: int, last: int) -> tuple[Command, ...]:
            feet = self.feet.item(last) - self.feet.item(first)
            rams = ramming is not None and np.count_nonzero(ramming[first + 1 : last + 1])
            return (Ram(feet) if rams else Drive(feet),) if feet else ()

        if line < self.trunk:
            return leg(0, line)
        turns: tuple[Steer, ...] = steer_to(FACINGS[self.facing.item(0)], FACINGS[self.facing.item(line)])
        segments = [Segment()] * self.extra.item(line)
        return (*leg(0, self.fork.item(line)), *segments, *turns, *leg(self.stem.item(line), line))


class _Surroundings:
    """The squares from a mover to a footprint at the middle of a map twice as wide and as high."""

    def __init__(self, ground: Ground, span: int) -> None:
        def apart(length: int) -> Shorts:
            along = np.arange(-length, length, dtype=np.int16)
            squares: Shorts = np.maximum(along - span + 1, 1 - ground.span - along).clip(0)
            return squares

        across, down = apart(ground.width), apart(ground.height)[:, None]
        self.gaps: Shorts = np.maximum(across, down).ravel()
        ranges = self.gaps
        if ground.diagonals is not Diagonals.EVEN:
            ranges = _ranges(ground.diagonals).take(
                across.clip(0, RANGES - 1) * RANGES + down.clip(0, RANGES - 1)
            )
        self.ranges: Shorts = np.minimum(ranges, RANGES - 1).ravel()
        self.nbytes = self.gaps.nbytes + self.ranges.nbytes


@by_weight(32)
def _surroundings(ground: Ground, span: int) -> _Surroundings:
    return _Surroundings(ground, span)


@lru_cache(maxsize=2)
def _ranges(diagonals: Diagonals) -> Shorts:
    origin, squares = Box(0, 0, 1, 1), Box(0, 0, RANGES, RANGES).squares()
    return np.array([distance(origin, Box(*at, 1, 1), diagonals) // SQUARE_FEET for at in squares], np.int16)


def open_candidates(state: State, machine: Machine, driver: Driver) -> Candidates:
    """The acting helmsman's lines from this instant, as if alone."""
    turn, ground, graph = state.turn, driver.ground, driver.graph
    slicks: tuple[Slick, ...] = ()
    if state.board.patches:
        ground = _ground_near(driver, machine.box, state.board.patches)
        slicks = _near(driver, machine.box, slicks_of(slippery(state, machine)))
        graph = by_band(graph) if slicks else graph
    now = graph.at(turn.spent, turn.odd_diagonal, False), graph.at(turn.spent, turn.odd_diagonal, True)
    return candidates(ground, graph, ground.spot(machine.at), machine.facing, now, machine.can_steer, slicks)


def _near(driver: Driver, box: Box, slicks: tuple[Slick, ...]) -> tuple[Slick, ...]:
    return tuple([each for each in slicks if _is_in_reach(driver, box, each.bounds)])


def _is_in_reach(driver: Driver, box: Box, other: Box) -> bool:
    return SQUARE_FEET * box.steps_to(other) <= driver.top_speed


def _ground_near(driver: Driver, box: Box, patches: Sequence[Patch]) -> Ground:
    """With the difficult hazards that its chart leaves out."""
    areas = tuple(
        area
        for patch in patches
        if patch.hazard.difficult and not (patch.hidden or is_lasting(patch))
        if _is_in_reach(driver, box, patch.bounds)
        for area in patch.areas
    )
    return hindered(driver.ground, areas) if areas else driver.ground


def forbidden(state: State, machine: Machine, lines: Candidates) -> Flags:
    """The lines whose last move is ruled out by a collision already made, by fuel, or by a tether."""
    if state.turn.halt:
        halted: Flags = (lines.feet > 0) | (lines.extra > 0)
        return halted
    barred = np.zeros(len(lines.spot), bool) if machine.fuel is None else lines.feet > fuel_feet(machine)
    if state.tethers and (held := leashes(state, machine)):
        spots, where = np.unique(lines.spot, return_inverse=True)
        boxes = (footprint(lines.ground.square(spot), machine.size) for spot in spots.tolist())
        too_far = np.array([bool(overstretched(box, held, state.rules.diagonals)) for box in boxes])
        barred |= too_far[where] & lines.steps
    return barred


def fresh_candidates(driver: Driver, spot: int, facing: Facing, patches: Sequence[Patch] = ()) -> Candidates:
    """The lines from the start of a helm turn, among all the board's hazards or else the lasting ones."""
    ground, graph, slicks = driver.ground, driver.graph, driver.slicks
    if patches or slicks:
        box = Box(*ground.square(spot), ground.span, ground.span)
        ground = _ground_near(driver, box, patches)
        slicks = _near(driver, box, slicks_of(patches) if patches else slicks)
        graph = by_band(graph) if slicks else graph
    return candidates(ground, graph, spot, facing, graph.fresh, True, slicks)


@CANDIDATES.keeps
def candidates(
    ground: Ground,
    graph: HelmGraph,
    spot: int,
    facing: Facing,
    now: tuple[HelmNode, HelmNode],
    steers: bool,
    slicks: tuple[Slick, ...],
) -> Candidates:
    """`now` is the helm's node on a straight facing and on a diagonal one.

    A vehicle's lines are single legs, since it can turn again after each.
    """
    # numpy is slow to take an enum for a number.
    ahead = int(facing)
    going, offset = ground.going[ahead].data, ground.offsets.item(ahead)
    trunk: list[tuple[int, int, bool, int]] = []
    forks: list[tuple[int, ...]] = []
    longest = feet = 0
    node: HelmNode | None = now[ahead % 2]
    while node:
        for extra, kind, _, (straight, diagonal) in node.bends if steers else ():
            forks.append((len(trunk), spot, feet, KINDS.index(kind), extra, straight.number, diagonal.number))
            longest = max(longest, straight.steps, diagonal.steps)
        trunk.append((spot, feet, node.keeps_action, node.number))
        feet, node, spot = feet + node.length, node.after[going[spot]], spot + offset
    ways = (ahead + _EIGHTHS) % 8
    if graph.handling.steers_freely and steers and (longest := max(now[0].steps, now[1].steps)):
        forks.append((0, trunk[0][0], 0, _FREE, 0, now[0].number, now[1].number))
        ways = (ahead + np.arange(1, 8)) % 8

    count = len(trunk)
    spots, feets, keeps, nodes = np.array(trunk).T
    none = np.zeros(count, np.intp)
    columns = [spots, none + ahead, feets, none, none, none, none, nodes]
    if forks:
        longest = min(longest, max(ground.width, ground.height))
        branches = _branches(ground, graph, np.array(forks), ways, longest, count)
        columns = [np.concatenate(pair) for pair in zip(columns, branches, strict=True)]
    keeps_action = np.zeros(len(columns[0]), bool)
    keeps_action[:count] = keeps
    spots, facings, feets, fork, stem, kinds, extras, nodes = columns
    lines = Candidates(
        ground, count, spots, facings, feets, fork, stem, kinds, extras.astype(np.int16), keeps_action
    )
    return replace(lines, slips=_slips(lines, graph.fast().take(nodes), slicks)) if slicks else lines


def _slips(lines: Candidates, is_fast: Flags, slicks: tuple[Slick, ...]) -> tuple[tuple[int, Indices], ...]:
    """`control.slips`, for every line at once."""
    ground, found = lines.ground, []
    steps = (is_fast & lines.steps).nonzero()[0]
    left_from = lines.pose.take(steps) - ground.offsets.take(lines.facing.take(steps))
    for slick in slicks:
        facing, spot, _ = entries(ground, slick)
        enters = np.zeros(len(is_fast), bool)
        enters[steps] = np.isin(left_from, facing * ground.spots + spot)
        if (first := (enters & (lines.along(enters) == 1)).nonzero()[0]).size:
            found.append((slick.dc, first))
    return tuple(found)


def _branches(
    ground: Ground, graph: HelmGraph, forks: Indices, ways: Indices, longest: int, first: int
) -> tuple[Indices, ...]:
    """Drive all the branches abreast, a step at a time, and keep the squares that each reaches."""
    fork, start, feet, kind, extra, straight, diagonal = forks.repeat(len(ways), axis=0).T
    facing = np.tile(ways, len(forks))
    spots = start + np.arange(longest + 1)[:, None] * ground.offsets.take(facing)
    going = ground.going.take(spots + facing * ground.spots, mode="clip").astype(np.intp)
    following, lengths = graph.arrays()
    numbers = np.empty_like(spots)
    numbers[0] = np.where(facing & 1, diagonal, straight)
    for step in range(longest):
        numbers[step + 1] = following.take(numbers[step] + going[step])
    stride = lengths.take(numbers)
    covered = stride.cumsum(axis=0) - stride + feet
    branch, step = numbers.T.nonzero()
    cell = step * len(facing) + branch
    stem = np.arange(first, first + len(branch)) - step
    return (
        spots.take(cell),
        facing.take(branch),
        covered.take(cell),
        fork.take(branch),
        stem,
        kind.take(branch),
        extra.take(branch),
        numbers.take(cell),
    )
