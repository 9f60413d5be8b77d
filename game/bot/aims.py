"""Where a machine is trying to get to: a zone, an enemy, or away."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf

import numpy as np

from game.bot.approach import (
    LOST,
    downhill_rounds,
    faces,
    is_straight,
    leg_feet,
    slope,
    slope_to,
    straight_rounds,
)
from game.bot.contact import can_pass, ram_gains
from game.bot.driver import Driver
from game.bot.fan import Fan
from game.bot.forecast import destination, forecast
from game.bot.ground import Floats, grown
from game.bot.racing_line import NO_WAY, RacingLine, racing_line, solved, zone_of
from game.bot.situation import Situation
from game.bot.worth import LIFE, ROUND
from game.rules.grid import SQUARE_FEET, Box
from game.rules.stats import Condition
from game.rules.units import Machine, Unit

CLOSING = 14
"""Points for a round's worth of closing on an enemy that is not running."""

BLOCKING = 16
"""Points for stopping across a runner's best line."""

TO_THE_FINISH = "along the racing line"

CLOSE = 4
"""Squares within which something in the way has to be picked round with care."""

DETOUR = 30
"""Feet that wrecks must add to the way before the racing line is put aside."""


@dataclass(frozen=True)
class Aim(ABC):
    driver: Driver

    prices_mishaps = False
    """Whether `points` has counted what a failed check would cost."""

    @abstractmethod
    def points(self, lines: Fan) -> Floats:
        """What each line's end is worth. Only the differences matter."""

    @abstractmethod
    def purpose(self, lines: Fan, line: int) -> str:
        """How a reason ends, such as "to close on Jackal"."""


@dataclass(frozen=True)
class Race(Aim):
    """Along the racing line, to a zone of our own or after a runner to its zone."""

    race: RacingLine
    wrecks: tuple[Box, ...]
    wariness: float
    wobbling: bool
    why: str
    haste: float = ROUND
    """Points for a round gained."""
    ground_counts: float = 0.0
    """How much ground counts for itself, apart from the rounds. With enemies about, slack gets used up."""

    prices_mishaps = True

    def points(self, lines: Fan) -> Floats:
        driver, race = self.driver, self.race
        if driver.steers_freely:
            feet = slope(driver.ground, race.zone, self.wrecks).feet.take(lines.spot)
            return np.where(feet > 0, leg_feet(lines, feet), -driver.top_speed) * (
                -self.haste / driver.top_speed
            )
        left = race.left_after(lines, self.wobbling)
        if self.wariness != 1:
            onward = race.table.take(lines.pose)
            left = onward + self.wariness * (left - onward)
        if self.wrecks:
            longer = slope(driver.ground, race.zone, self.wrecks).feet.take(lines.spot) - race.feet.take(
                lines.spot
            )
            left += np.maximum(longer, 0) / driver.top_speed
            for wreck in self.wrecks:
                left += 0.6 * (faces(lines, wreck, driver.top_speed) & (left > 0.99))
        if self.ground_counts:
            left += np.minimum(race.feet.take(lines.spot), LOST) * (self.ground_counts / driver.top_speed)
        return -self.haste * race.order(lines, left)

    def purpose(self, lines: Fan, line: int) -> str:
        finishes = self.why == TO_THE_FINISH and self.race.feet[lines.spot[line]] == 0
        return "for the finish" if finishes else self.why


@dataclass(frozen=True)
class Detour(Aim):
    """To a zone by a way that the racing line does not know, round wrecks."""

    zone: Box
    wrecks: tuple[Box, ...]
    haste: float

    def points(self, lines: Fan) -> Floats:
        field = slope(self.driver.ground, self.zone, self.wrecks)
        rounds = downhill_rounds(self.driver, lines, field, self.wrecks)
        return -self.haste * (rounds + 2 * (field.feet.take(lines.spot) > 0)).astype(np.float32)

    def purpose(self, lines: Fan, line: int) -> str:
        return "to get round what is in the way"


@dataclass(frozen=True)
class Chase(Aim):
    here: Box
    name: str
    target: Box
    wrecks: tuple[Box, ...]
    rate: float = CLOSING
    run_up: int = 0
    path: tuple[Box, ...] = ()
    """The ground that a runner means to cross in its next turn."""

    def points(self, lines: Fan) -> Floats:
        driver, here, target = self.driver, self.here, self.target
        between = tuple(box for box in self.wrecks if box != target and box.overlaps(here.joined(target)))
        field = None
        if between or not is_straight(driver.ground, here, target):
            wrecks = tuple(box for box in self.wrecks if box != target and max(box.gap(here)) < 8)
            field = slope_to(driver.ground, here, target, wrecks)
        if field:
            points = -self.rate * downhill_rounds(driver, lines, field, wrecks)
        else:
            points = -self.rate * straight_rounds(driver, lines, target, self.run_up)
        if self.path:
            points += BLOCKING * driver.ground.touching(*self.path).take(lines.spot)
        return points

    def purpose(self, lines: Fan, line: int) -> str:
        end = lines.box(line)
        if any(end.overlaps(box) for box in self.path):
            return f"to block {self.name}"
        if self.rate > CLOSING:
            return f"to head off {self.name}"
        if max(end.gap(self.target)) < max(self.here.gap(self.target)):
            return f"to close on {self.name}"
        return f"to line up on {self.name}" if self.run_up else f"to keep {self.name} at range"


@dataclass(frozen=True)
class Escape(Aim):
    """Away from the nearest enemy, and into open road."""

    pursuers: tuple[Box, ...]

    def points(self, lines: Fan) -> Floats:
        gaps = np.min([lines.gaps(box) for box in self.pursuers], axis=0)
        return (ROUND * SQUARE_FEET / self.driver.top_speed * gaps).astype(np.float32)

    def purpose(self, lines: Fan, line: int) -> str:
        return "to get away"


def aim_for(seen: Situation, machine: Machine, driver: Driver, hemmed_in: bool = False) -> Aim | None:
    """`hemmed_in` plans round everything near, and not only round what will stay where it is."""
    wrecks = tuple(
        box
        for unit, box in seen.blockers
        if _is_wreck(seen, machine, unit) or (hemmed_in and _is_close(seen.box, box))
    )
    zone = zone_of(seen.state, machine)
    if zone and (race := _race(seen, machine, driver, zone, wrecks, TO_THE_FINISH)):
        return race
    if not seen.enemies:
        return None
    goal = seen.goal(machine.side)
    hiding = goal.survive is not None and not goal.disable
    if goal.lead is not None or (hiding and not any(seen.is_racing(body.side) for body, _ in seen.enemies)):
        zone = destination(seen.state, machine)
        race = _race(seen, machine, driver, zone, wrecks, "to get away") if zone else None
        return race or Escape(driver, tuple(box for _, box in seen.enemies))
    quarry, _ = max(seen.enemies, key=lambda enemy: _appeal(seen, driver, *enemy))
    return _chase(seen, machine, driver, quarry, wrecks)


def _is_wreck(seen: Situation, machine: Machine, unit: Unit) -> bool:
    """Whether it is a machine that cannot move or has not for a while, and that we would not drive over."""
    if not isinstance(unit, Machine) or (seen.is_mobile(unit) and unit.moved_round >= seen.state.round - 2):
        return False
    return not (can_pass(machine, unit) and (seen.is_hostile(unit) or not unit.hp))


def _is_close(a: Box, b: Box) -> bool:
    return max(a.gap(b)) <= CLOSE


def _race(
    seen: Situation, machine: Machine, driver: Driver, zone: Box, wrecks: tuple[Box, ...], why: str
) -> Aim | None:
    race = racing_line(seen.state, machine, zone) if seen.state.turn.half_speed else solved(driver, zone)
    spot = driver.ground.spot(machine.at)
    if not 0 < race.table[machine.facing, spot] < NO_WAY:
        return None
    wrecks = tuple(box for box in wrecks if _is_on_the_way(race, machine, box))
    rounds = float(race.table[machine.facing, spot])
    haste = ROUND * (_urgency(seen, machine, rounds) if why == TO_THE_FINISH else 1)
    if wrecks:
        feet = slope(driver.ground, zone, wrecks).feet[spot]
        close = any(_is_close(box, seen.box) for box in wrecks)
        if feet >= LOST:
            wrecks = ()
        elif not driver.steers_freely and (close or feet > race.feet[spot] + DETOUR):
            return Detour(driver, zone, wrecks, haste)
    wobbling = Condition.WOBBLING in machine.conditions
    return Race(driver, race, wrecks, seen.temper.mishaps, wobbling, why, haste, 0.2 * bool(seen.foes))


def _urgency(seen: Situation, machine: Machine, rounds: float) -> float:
    """A round lost is also a round more under fire, and with time running out it is the game."""
    state = seen.state
    limits = (state.round_limit, *(side.goal.survive for side in state.sides if side.name != machine.side))
    spare = min((limit for limit in limits if limit), default=inf) - state.round + 1 - rounds
    return 5.0 if spare < 1.5 else 3.0 if spare < 3 else 1.6


def _is_on_the_way(race: RacingLine, machine: Machine, wreck: Box) -> bool:
    """Whether going by a wreck is little longer than the shortest way."""
    ground = race.driver.ground
    x, y, width, height = grown(wreck).approaches(ground.span)
    around = race.feet.reshape(ground.height, ground.width)[max(0, y) : y + height, max(0, x) : x + width]
    gap = SQUARE_FEET * max(wreck.gap(machine.box))
    return bool(around.min() + gap <= race.feet[ground.spot(machine.at)] + 5)


def _appeal(seen: Situation, driver: Driver, body: Unit, box: Box) -> float:
    """The most valuable, the most battered and the nearest."""
    worth = seen.price(body).whole * (2 - body.hp / body.max_hp) + LIFE
    return worth / (1 + SQUARE_FEET * max(seen.box.gap(box)) / driver.top_speed)


def _chase(seen: Situation, machine: Machine, driver: Driver, quarry: Unit, wrecks: tuple[Box, ...]) -> Aim:
    state, here, target = seen.state, seen.box, seen.state.box(quarry)
    if not isinstance(quarry, Machine) or (ahead := forecast(seen, quarry)) is None:
        rams = machine.is_rig and ram_gains(seen, machine, quarry)[: driver.top_speed // 10 + 1].max() > 3
        return Chase(driver, here, quarry.name, target, wrecks, run_up=driver.speed if rams else 0)
    path = () if can_pass(quarry, machine) else ahead.path
    # Meet it at the first of its stops that can be reached before it leaves again.
    reach = driver.top_speed - state.turn.travelled
    for turns, stop in enumerate(ahead.stops):
        if state.feet(here, stop) <= reach + driver.top_speed * (turns + 0.5) * 0.6:
            return Chase(driver, here, quarry.name, stop, wrecks, ROUND * 0.75, path=path)
    after = _race(seen, machine, driver, ahead.zone, wrecks, f"after {quarry.name}")
    return after or Chase(driver, here, quarry.name, ahead.stops[0], wrecks, ROUND * 0.75, path=path)
