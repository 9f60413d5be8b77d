"""Where a machine is trying to get to: a zone, an enemy, or away."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.bot.driving.approach import (
    LOST,
    NEAR,
    downhill_rounds,
    faces,
    is_straight,
    leg_feet,
    slope,
    slope_to,
    straight_rounds,
    vantage,
)
from game.bot.driving.blockade import blockade
from game.bot.driving.forecast import destination, forecast, place_to_search
from game.bot.driving.rams import ram_gains
from game.bot.outlook import rounds_left
from game.bot.racing_line import NO_WAY, RacingLine, racing_line, solved
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates
from game.bot.tables.driver import Driver
from game.bot.tables.ground import LATTICE, Floats, slices
from game.bot.tables.slicks import slicks_of
from game.bot.worth.goals import is_against_the_clock, is_holding_out
from game.bot.worth.prices import DECISIVE, LIFE, ROUND, malfunction_price
from game.rules.driving.control import slippery
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.units.unit import Machine, Unit

CLOSING = 14
"""Points for a round's worth of closing on an enemy, by a plain guess. The computer's own is a weight."""

TO_THE_FINISH = "along the racing line"
AWAY = "to get away"

GAP_COUNTS = 0.6
"""What ground counts for, apart from the rounds, when the aim is to open a gap or to close one."""

CLOSE = 4
"""Squares within which something in the way has to be picked round with care."""

DETOUR = 30
"""Feet that wrecks must add to the way before the racing line is put aside."""


@dataclass(frozen=True)
class Aim(ABC):
    """A way to score the ends of lines. It is hashable, so that its scores can be remembered."""

    driver: Driver

    prices_mishaps = False
    """Whether `points` has counted what a failed check would cost."""

    @abstractmethod
    def points(self, lines: Candidates) -> Floats:
        """What each line's end is worth. Only the differences matter."""

    @abstractmethod
    def purpose(self, lines: Candidates, line: int) -> str:
        """How a reason ends, such as "to close on Jackal"."""


@dataclass(frozen=True)
class Race(Aim):
    """Along the racing line, to a zone of our own or after a runner to its zone."""

    race: RacingLine
    wrecks: tuple[Box, ...] = ()
    wariness: float = 1.0
    """The style's weight on mishaps."""
    wobbling: bool = False
    why: str = TO_THE_FINISH
    haste: float = ROUND
    """Points for a round gained."""
    ground_counts: float = 0.0
    """How much ground counts for itself, apart from the rounds. With enemies about, slack gets used up."""

    prices_mishaps = True

    def points(self, lines: Candidates) -> Floats:
        driver, race = self.driver, self.race
        if driver.steers_freely:
            feet = slope(driver.ground, race.zone, self.wrecks).feet.take(lines.spot)
            to_go = np.where(feet > 0, leg_feet(lines, feet), -driver.top_speed)
            return to_go * np.float32(-self.haste / driver.top_speed)
        left = race.left_after(lines, driver, self.wobbling)
        if self.wariness != 1:
            onward = race.table.take(lines.pose)
            left = onward + self.wariness * (left - onward)
        if self.wrecks:
            round_them = slope(driver.ground, race.zone, self.wrecks).feet.take(lines.spot)
            longer = round_them - race.feet.take(lines.spot)
            left += np.maximum(longer, 0) / driver.top_speed
            for wreck in self.wrecks:
                left += 0.6 * (faces(lines, wreck, driver.top_speed) & (left > 0.99))
        if self.ground_counts:
            left += np.minimum(race.feet.take(lines.spot), LOST) * (self.ground_counts / driver.top_speed)
        return -self.haste * race.order(lines, left)

    def purpose(self, lines: Candidates, line: int) -> str:
        finishes = self.why == TO_THE_FINISH and self.race.feet[lines.spot[line]] == 0
        return "for the finish" if finishes else self.why


@dataclass(frozen=True)
class Detour(Aim):
    """To a zone by a way that the racing line does not know, round wrecks."""

    zone: Box
    wrecks: tuple[Box, ...]
    haste: float

    def points(self, lines: Candidates) -> Floats:
        field = slope(self.driver.ground, self.zone, self.wrecks)
        rounds = downhill_rounds(self.driver, lines, field, self.wrecks)
        return -self.haste * (rounds + 2 * (field.feet.take(lines.spot) > 0)).astype(np.float32)

    def purpose(self, lines: Candidates, line: int) -> str:
        return "to get round what is in the way"


@dataclass(frozen=True)
class Pursuit(Aim):
    """Towards a box: an enemy, or the place where a runner can be met."""

    here: Box
    name: str
    target: Box
    wrecks: tuple[Box, ...] = ()
    rate: float = CLOSING
    """Points for a round nearer."""
    run_up: int = 0
    """The feet short of it that a rig wants to be, to ram it."""
    lined_up: tuple[float, ...] = ()
    """Points for pointing straight at it, by each `feet_per_die` away."""
    feet_per_die: int = 1
    path: tuple[Box, ...] | None = None
    """The ground that a runner means to cross in its next turn."""
    blocking: float = 0.0
    """Points for stopping on it."""
    posts: tuple[tuple[Box, float], ...] = ()
    """Squares of it, each with further points."""

    def points(self, lines: Candidates) -> Floats:
        driver, here, target = self.driver, self.here, self.target
        wrecks = tuple(box for box in self.wrecks if box != target and box.steps_to(here) < NEAR)
        between = any(box.overlaps(here.joined(target)) for box in wrecks)
        straight = not between and is_straight(driver.ground, here, target)
        field = None if straight else slope_to(driver.ground, here, target, wrecks)
        rounds = (
            downhill_rounds(driver, lines, field, wrecks) if field else straight_rounds(driver, lines, target)
        )
        points = -self.rate * rounds
        if self.run_up:
            feet = SQUARE_FEET * lines.gaps(target)
            points -= np.maximum(self.run_up - feet, 0) * np.float32(2 * self.rate / self.run_up)
            if self.lined_up:
                aimed = faces(lines, target, driver.top_speed)
                # If it were lined up already, it would be ramming.
                aimed[: lines.trunk] &= len(aimed) == lines.trunk
                if field:
                    aimed &= field.feet.take(lines.spot) <= feet + LATTICE * SQUARE_FEET
                points += aimed * np.array(self.lined_up, np.float32).take(
                    feet // self.feet_per_die, mode="clip"
                )
        if self.path:
            points += self.blocking * driver.ground.touching(*self.path).take(lines.spot)
        if self.posts:
            points += np.max([lines.overlaps(box) * np.float32(worth) for box, worth in self.posts], axis=0)
        return points

    def purpose(self, lines: Candidates, line: int) -> str:
        end = lines.box(line)
        if any(end.overlaps(box) for box in self.path or ()):
            return f"to block {self.name}"
        if self.path is not None:
            return f"to head off {self.name}"
        if end.steps_to(self.target) < self.here.steps_to(self.target):
            return f"to close on {self.name}"
        return f"to line up on {self.name}" if self.run_up else f"to keep {self.name} at range"


@dataclass(frozen=True)
class Search(Pursuit):
    """To where an enemy that has not been seen may be."""

    def purpose(self, lines: Candidates, line: int) -> str:
        return "to look for the enemy"


@dataclass(frozen=True)
class Flight(Aim):
    """Away from the nearest enemy, and into open road."""

    pursuers: tuple[Box, ...]

    def points(self, lines: Candidates) -> Floats:
        gaps = np.min([lines.gaps(box) for box in self.pursuers], axis=0)
        return np.asarray(ROUND * SQUARE_FEET / self.driver.top_speed * gaps, np.float32)

    def purpose(self, lines: Candidates, line: int) -> str:
        return AWAY


def aim_for(seen: Situation, machine: Machine, driver: Driver, hemmed_in: bool = False) -> Aim | None:
    """None if it has nowhere to go and nobody to chase.

    `hemmed_in` plans round everything near, and not only round what will stay where it is.
    """
    wrecks = tuple(
        box
        for unit, box in seen.obstacles
        if _is_wreck(seen, machine, unit) or (hemmed_in and _is_close(seen.box, box))
    )
    zone = seen.state.zone_of(machine)
    if zone and (race := _race(seen, machine, driver, zone, wrecks, TO_THE_FINISH)):
        return race
    if not seen.enemies:
        return _unopposed(seen, machine, driver, wrecks)
    if _is_fleeing(seen, machine):
        zone = destination(seen.state, machine)
        race = _race(seen, machine, driver, zone, wrecks, AWAY) if zone else None
        return race or Flight(driver, tuple(box for _, box in seen.enemies))
    quarry, _ = max(seen.enemies, key=lambda enemy: _appeal(seen, driver, *enemy))
    return _chase(seen, machine, driver, quarry, wrecks)


def _unopposed(seen: Situation, machine: Machine, driver: Driver, wrecks: tuple[Box, ...]) -> Aim | None:
    """With no enemy that it knows of, a lead is still to be opened, and a quarry to be found."""
    side = seen.state.side(machine.side)
    if side and side.goal.lead is not None:
        zone = destination(seen.state, machine)
        return zone and _race(seen, machine, driver, zone, wrecks, AWAY)
    place = place_to_search(seen, machine)
    return place and Search(driver, seen.box, "", place, wrecks)


def _is_fleeing(seen: Situation, machine: Machine) -> bool:
    """Whether it has a lead to open, or only has to last and has no runner to stop."""
    side = seen.state.side(machine.side)
    if side and side.goal.lead is not None:
        return True
    return is_holding_out(seen.state, machine) and not seen.is_chasing


def _is_parked(seen: Situation, unit: Unit) -> bool:
    """Whether it is a machine that cannot move, or has not for a while."""
    return isinstance(unit, Machine) and not (
        seen.is_mobile(unit) and unit.moved_round >= seen.state.round - 2
    )


def _is_wreck(seen: Situation, machine: Machine, unit: Unit) -> bool:
    """Whether it will stay in the way, and is not something that we would drive over."""
    return _is_parked(seen, unit) and not (machine.can_drive_over(unit) and seen.is_hostile(unit))


def _is_close(a: Box, b: Box) -> bool:
    return a.steps_to(b) <= CLOSE


def _race(
    seen: Situation, machine: Machine, driver: Driver, zone: Box, wrecks: tuple[Box, ...], why: str
) -> Aim | None:
    is_usual = not (seen.state.turn.half_speed or seen.actor.favours or seen.actor.effects or machine.effects)
    race = solved(driver, zone) if is_usual else racing_line(seen.state, machine, zone)
    spot = driver.ground.spot(machine.at)
    rounds = race.table.item(machine.facing, spot)
    if not 0 < rounds < NO_WAY:
        return None
    wrecks = tuple(box for box in wrecks if _is_on_the_way(race, machine, box))
    haste = _haste(seen, machine, rounds) if why == TO_THE_FINISH else ROUND
    if wrecks:
        feet = slope(driver.ground, zone, wrecks).feet[spot]
        close = any(_is_close(box, seen.box) for box in wrecks)
        if feet >= LOST:
            wrecks = ()
        elif not driver.steers_freely and (close or feet > race.feet[spot] + DETOUR):
            return Detour(driver, zone, wrecks, haste)
    if driver.steers_freely and seen.state.board.patches:
        wrecks += _worth_going_round(seen, machine, driver, race, wrecks, haste)
    ground = 0.0 if not seen.foes else seen.temper.weights.ground if why == TO_THE_FINISH else GAP_COUNTS
    return Race(driver, race, wrecks, seen.fears.mishaps, machine.is_wobbling, why, haste, ground)


def _worth_going_round(
    seen: Situation, vehicle: Machine, driver: Driver, race: RacingLine, wrecks: tuple[Box, ...], haste: float
) -> tuple[Box, ...]:
    """The hazards just ahead, if the way round them costs less than a handling check."""
    ahead = [
        each
        for each in slicks_of(slippery(seen.state, vehicle))
        if SQUARE_FEET * each.bounds.steps_to(vehicle.box) <= 2 * driver.top_speed
    ]
    if not ahead:
        return ()
    areas, spot = tuple(area for each in ahead for area in each.areas), driver.ground.spot(vehicle.at)
    over, around = (slope(driver.ground, race.zone, each).feet[spot] for each in (wrecks, wrecks + areas))
    risk = max(driver.slip(each.dc).malfunction for each in ahead) * malfunction_price(seen.price(vehicle))
    return areas if haste * (around - over) / driver.top_speed < seen.fears.mishaps * risk else ()


def _haste(seen: Situation, machine: Machine, rounds: float) -> float:
    """A round lost is also a round more under fire, and with time running out it is the game."""
    spare = rounds_left(seen.state, machine.side) - rounds
    return max(seen.temper.weights.haste, DECISIVE if spare < 1.5 else 0.6 * DECISIVE if spare < 3 else 0)


def _is_on_the_way(race: RacingLine, machine: Machine, wreck: Box) -> bool:
    """Whether going by a wreck is little longer than the shortest way."""
    gap = SQUARE_FEET * wreck.steps_to(machine.box)
    return _feet_from(race, wreck) + gap <= race.feet.item(race.driver.ground.spot(machine.at)) + 5


def _feet_from(race: RacingLine, box: Box) -> float:
    """The shortest way to the zone from beside a box."""
    ground = race.driver.ground
    around = race.feet.reshape(ground.height, ground.width)[slices(box.grown(1).approaches(ground.span))]
    return float(around.min())


def _appeal(seen: Situation, driver: Driver, body: Unit, box: Box) -> float:
    """The most valuable, the most battered and the nearest."""
    worth = seen.price(body).whole * (2 - body.hp / body.max_hp) + LIFE
    return worth / (1 + SQUARE_FEET * seen.box.steps_to(box) / driver.top_speed)


def _chase(seen: Situation, machine: Machine, driver: Driver, quarry: Unit, wrecks: tuple[Box, ...]) -> Aim:
    state, here = seen.state, seen.box
    if not isinstance(quarry, Machine) or (ahead := forecast(seen, quarry)) is None:
        return _stalk(seen, machine, driver, quarry, wrecks)
    weights, reach = seen.temper.weights, driver.top_speed - state.turn.travelled

    def heading_for(stop: Box) -> Pursuit:
        path, delays = blockade(seen, machine, quarry, ahead, reach)
        posts = tuple((box, weights.boxing_in * rounds) for box, rounds in delays if rounds > 0.05)
        return Pursuit(
            driver,
            here,
            quarry.name,
            stop,
            wrecks,
            weights.heading_off,
            path=path,
            blocking=weights.blocking,
            posts=posts,
        )

    # Meet it at the first of its stops that can be reached before it leaves again.
    for turns, stop in enumerate(ahead.stops):
        if state.feet(here, stop) <= reach + driver.top_speed * (turns + 0.5) * 0.6:
            return heading_for(stop)
    after = _race(seen, machine, driver, ahead.zone, wrecks, f"after {quarry.name}")
    return after or heading_for(ahead.stops[0])


def _stalk(
    seen: Situation, machine: Machine, driver: Driver, quarry: Unit, wrecks: tuple[Box, ...]
) -> Pursuit:
    """After an enemy that is not running. One that will stay where it is is worth backing off to ram."""
    weights, per_die = seen.temper.weights, seen.state.rules.ram_feet_per_die
    box = seen.state.box(quarry)
    if not machine.is_rig and _is_parked(seen, quarry) and not seen.chart.sees(seen.box, box):
        box = vantage(driver.ground, seen.box, box) or box
    is_hurried = seen.forces.racing or is_against_the_clock(seen.state, seen.side)
    rate = weights.closing if is_hurried or not seen.forces.has_guns else weights.closing_in_a_gunfight
    chase = partial(Pursuit, driver, seen.box, quarry.name, box, wrecks, rate=rate, feet_per_die=per_die)
    if quarry.is_aloft or not machine.is_rig:
        return chase()
    gains = ram_gains(seen, machine, quarry)[: driver.top_speed // per_die + 1]
    if (most := max(gains.tolist())) < 3:
        return chase()
    if not (seen.state.loses_helm_turn(quarry) or _is_parked(seen, quarry)):
        return chase(run_up=driver.speed, lined_up=_shares(gains, weights.lining_up))
    run_up = per_die * int((gains >= 0.6 * most).argmax()) + SQUARE_FEET
    return chase(rate=max(weights.closing, most / 4), run_up=run_up, lined_up=_shares(gains, 0.5))


def _shares(points: Floats, share: float) -> tuple[float, ...]:
    """Coarsely, so that an aim is the same again after a scratch."""
    return tuple((np.maximum(share * points, 0) // 2 * 2).tolist())
