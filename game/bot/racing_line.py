"""The racing line: how many rounds a machine needs to reach a zone, and the way to drive there.

Rounds are expected values on the best line, alone on the map, and count the last round in full.
With no way to the zone they are infinite.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf, prod

import numpy as np

from game.bot.caches import by_weight
from game.bot.tables.candidates import Candidates, forbidden, fresh_candidates, open_candidates
from game.bot.tables.driver import KINDS, Driver, acting_driver, driver_of
from game.bot.tables.ground import Flags, Floats, distances
from game.bot.tables.risks import mishaps_of, where_stopped
from game.bot.tables.sharing import table_of
from game.bot.tables.solver import ROLLOVER_ROUNDS, gamble, solve
from game.rules import referee
from game.rules.commands import Command, Drive, End, Ram, Segment, Steer
from game.rules.driving.control import Risk, risk_of
from game.rules.driving.course import Course
from game.rules.driving.helm import TurnKind
from game.rules.driving.helm_moves import DrivePlan, SteerPlan
from game.rules.driving.mishaps import in_turn
from game.rules.driving.reach import ReachLine, reach
from game.rules.refusal import Refusal
from game.rules.resolution import Plan
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.space.grid import FACINGS, Box, Facing, Square
from game.rules.state import State
from game.rules.units.unit import Creature, Machine

__all__ = [
    "ROLLOVER_ROUNDS",
    "Line",
    "RacingLine",
    "best_line",
    "best_lines",
    "checks_of",
    "expected_rounds",
    "racing_line",
    "ranked_lines",
    "rounds_after",
]

NO_WAY = 1e4
"""Stands for infinity wherever rounds are multiplied by chances."""

_USUAL_TURN = 540
"""Feet. The ground that a faster rig gains counts for less, so that it still only breaks ties."""


@dataclass(frozen=True, slots=True)
class Line:
    """A way to drive the rest of a helm turn."""

    commands: tuple[Command, ...]
    at: Square
    facing: Facing
    feet: int
    turn: TurnKind | None
    mishaps: Mishaps
    rounds: float
    """To the finish, this round included."""


class RacingLine:
    """One machine and helmsman's way to one zone, from everywhere."""

    def __init__(self, driver: Driver, zone: Box) -> None:
        self.driver, self.zone = driver, zone
        self.feet: Floats = distances(driver.ground, zone)
        """By spot, the shortest way to the zone."""
        if driver.steers_freely:
            rounds = np.tile(np.ceil(self.feet / driver.top_speed), (8, 1))
        else:
            rounds = table_of(driver.ground, solve, driver, zone)
        self.table: Floats = np.minimum(rounds, NO_WAY)
        """Rounds by [facing, spot]."""
        self.spun: Floats = self.table.mean(axis=0)
        """Rounds by spot, on a random facing."""
        self.nbytes = self.table.nbytes + 2 * self.spun.nbytes

    def rounds(self, at: Square, facing: Facing) -> float:
        """From the start of a helm turn there. It is 0 in the zone."""
        ground = self.driver.ground
        return _finite(self.table[facing, ground.spot(at)]) if ground.footing.stands(at) else inf

    def left(self, at: Square, facing: Facing, wobbling: bool) -> float:
        """The rounds left after this one for a machine that stops there. A wobble slows the next."""
        rounds = self.rounds(at, facing)
        return rounds + self.driver.wobble if rounds and wobbling else rounds

    def at_risk(self, left: float, risks: Sequence[tuple[Risk, Square]], wobbling: bool) -> float:
        """The rounds `left`, with what the checks on the way may add. Each comes with where it is made."""
        if self.driver.steers_freely:
            return left + ROLLOVER_ROUNDS * (1 - prod(risk.goes_on for risk, _ in risks))
        clean, wobble, skid, rollover = in_turn(risk.mishaps for risk, _ in risks)
        going, spun = 1.0, 0.0
        for risk, at in risks if skid + rollover else ():
            share = going * (1 - risk.goes_on) / (skid + rollover)
            going, spun = going * risk.goes_on, spun + share * float(self.spun[self.driver.ground.spot(at)])
        # Wobbles do not stack, so one costs a round only if nothing else takes that round.
        return gamble((clean, 0.0 if wobbling else wobble, skid, rollover), left, spun, self.driver.wobble)

    def grid(self) -> Floats:
        """`rounds` everywhere, by [facing, y, x]."""
        ground = self.driver.ground
        rounds = np.where(self.table < NO_WAY, self.table, np.float32(inf))
        return rounds.reshape(8, ground.height, ground.width)

    def route(self, at: Square, facing: Facing) -> list[Line]:
        """A rig's helm turns from there to the zone if every check is passed. Empty if there is no way."""
        if self.driver.steers_freely:
            raise ValueError("A vehicle has a distance field, and no set route.")
        lines: list[Line] = []
        passed = set()
        while 0 < self.rounds(at, facing) < inf and (at, facing) not in passed:
            passed.add((at, facing))
            lines.append(opening_line(self, at, facing))
            at, facing = lines[-1].at, lines[-1].facing
        return lines

    def left_after(self, lines: Candidates, driver: Driver, wobbling: bool = False) -> Floats:
        """For each line, the rounds left after this one, in which the odds are `driver`'s.

        `wobbling` says that the next helm turn has a wobble to pay for already.
        """
        onward = self.table.take(lines.pose)
        odds = mishaps_of(lines, driver)
        if wobbling:
            odds = odds.copy()
            odds[1] = 1 - odds[2] - odds[3]
        return gamble(odds, onward, where_stopped(lines, driver, self.spun), driver.wobble)

    def order(self, lines: Candidates, left: Floats) -> Floats:
        """Lowest is best. Between equal lines, the one that gains most ground, and then the plainest."""
        ahead = np.minimum(self.feet.take(lines.spot), NO_WAY) - min(float(self.feet[lines.spot[0]]), NO_WAY)
        order: Floats = left + 2e-5 * min(1, _USUAL_TURN / self.driver.top_speed) * ahead + 2e-5 * lines.fuss
        return order


@by_weight(96)
def solved(driver: Driver, zone: Box) -> RacingLine:
    """The racing line, solved now or remembered."""
    return RacingLine(driver, zone)


def opening_line(race: RacingLine, at: Square, facing: Facing) -> Line:
    """A rig's best whole helm turn from a square, alone on the map."""
    lines = fresh_candidates(race.driver, race.driver.ground.spot(at), facing)
    left = race.left_after(lines, race.driver)
    best = int(race.order(lines, left).argmin())
    return _line(race.driver, lines, best, left[best])


def racing_line(
    state: State, machine: Machine, zone: Box | None = None, helmsman: Creature | None = None
) -> RacingLine:
    """Solve a machine's line, or fetch it. By default: its side's zone, and whoever has the helm."""
    zone, helmsman = zone or state.zone_of(machine), helmsman or state.helmsman(machine)
    if zone is None:
        raise ValueError(f"{machine.name} has no zone to reach.")
    if helmsman is None:
        raise ValueError(f"{machine.name} has nobody at the helm.")
    if state.turn.half_speed:
        state = replace(state, turn=replace(state.turn, half_speed=False))
    return solved(driver_of(state, machine, helmsman), zone)


def expected_rounds(state: State, zone: Box | None = None) -> float:
    """The acting helmsman's rounds to the finish from this instant, this round included, as if alone."""
    machine = _helm(state)
    race = racing_line(state, machine, zone)
    if not race.rounds(machine.at, machine.facing):
        return 1.0
    if machine.hp == 0:
        return inf
    if machine.is_overturned:
        return _finite(1 + ROLLOVER_ROUNDS + race.spun[race.driver.ground.spot(machine.at)])
    return best_line(_alone(state, machine), zone).rounds


def best_line(state: State, zone: Box | None = None) -> Line:
    """The acting helmsman's best way to drive the rest of this turn, round whatever is in the way."""
    return next(ranked_lines(state, zone))


def best_lines(state: State, zone: Box | None = None) -> dict[TurnKind | None, Line]:
    """The best line with each kind of turn that is open, and under None with no turn; the best first."""
    found: dict[TurnKind | None, Line] = {}
    for line in ranked_lines(state, zone):
        found.setdefault(line.turn, line)
    return found


def ranked_lines(state: State, zone: Box | None = None) -> Iterator[Line]:
    """Every line that is open to the acting helmsman, the best first. Staying put is always one."""
    machine = _helm(state)
    race = racing_line(state, machine, zone)
    try:
        course = Course(state, state.creatures[state.turn.creature or ""])
    except Refusal:
        stuck = machine.hp == 0 or machine.is_overturned
        left = inf if stuck else race.left(machine.at, machine.facing, machine.is_wobbling)
        return iter([Line((), machine.at, machine.facing, 0, None, NO_MISHAP, 1 + left)])
    if race.driver.steers_freely:
        return _vehicle_lines(race, course)
    lines, driver = open_candidates(state, machine, race.driver), acting_driver(state, machine)
    left_after = race.left_after(lines, driver, machine.is_wobbling)
    ranked = race.order(lines, left_after).argsort(kind="stable")
    numbers = ranked[_is_open(state, machine, lines)[ranked]].tolist()
    return (_line(driver, lines, number, left_after[number]) for number in numbers)


def rounds_after(state: State, commands: Iterable[Command], zone: Box | None = None) -> float:
    """What a candidate line is worth before any die is thrown: rounds to the finish, this round included.

    The helm turn goes on along the best line after the commands, unless they close it with `End`.
    Damage is left out. Raises `Refusal` if the rules do not allow the line.
    """
    name = _helm(state).name
    race = racing_line(state, state.machines[name], zone)
    risks, ended = list[tuple[Risk, Square]](), False
    for command in commands:
        machine = state.machines[name]
        ended = isinstance(command, End) or not race.rounds(machine.at, machine.facing)
        if ended:
            break
        if not isinstance(command, Drive | Ram | Segment | Steer):
            raise ValueError(f"{type(command).__name__} is no part of a line.")
        tried = next(referee.rehearse(state, [command]))
        risks += checks_of(tried.plan)
        state = tried.unharmed
    machine = state.machines[name]
    wobbling = machine.is_wobbling
    onward = race.left(machine.at, machine.facing, wobbling) if ended else expected_rounds(state, zone) - 1
    return _finite(1 + race.at_risk(min(onward, NO_WAY), risks, wobbling))


def checks_of(plan: Plan) -> list[tuple[Risk, Square]]:
    """Those of a turn, or of the hazards on a drive, each with where it is made."""
    if isinstance(plan, DrivePlan):
        return [(risk_of(check), plan.lane.strides[step].at) for step, _, check in plan.slips]
    return [(risk_of(plan.check), plan.machine.at)] if isinstance(plan, SteerPlan) and plan.check else []


def _is_open(state: State, machine: Machine, lines: Candidates) -> Flags:
    barred = forbidden(state, machine, lines)
    if state.turn.halt:
        return ~barred
    for unit, box in state.blockers():
        if unit is not machine and not unit.is_aloft and box.overlaps(lines.bounds):
            barred |= lines.overlaps(box) & lines.steps
    is_open: Flags = lines.along(barred) == 0
    return is_open


def _vehicle_lines(race: RacingLine, course: Course) -> Iterator[Line]:
    ground, start = race.driver.ground, course.start
    ways = [line for lines in reach(course).values() for line in lines.values()]

    def left(way: ReachLine) -> float:
        return race.at_risk(race.rounds(way.end.at, way.end.facing), [(way.odds, way.end.at)], False)

    ways.sort(key=lambda way: (left(way), race.feet[ground.spot(way.end.at)], len(way.commands)))
    for way in ways:
        turn, end = TurnKind.FREE if way.corners else None, way.end
        rounds, feet = 1 + left(way), end.travelled - start.travelled
        yield Line(way.commands, end.at, end.facing, feet, turn, NO_MISHAP, rounds)


def _line(driver: Driver, lines: Candidates, number: int, left: float) -> Line:
    kind = lines.kind[number]
    clean, wobble, skid, rollover = (
        mishaps_of(lines, driver)[:, number].tolist() if lines.slips else driver.risks[kind]
    )
    return Line(
        lines.commands(number),
        lines.ground.square(int(lines.spot[number])),
        FACINGS[lines.facing[number]],
        int(lines.feet[number]),
        KINDS[kind],
        (clean, wobble, skid, rollover),
        _finite(1 + left),
    )


def _helm(state: State) -> Machine:
    actor = state.actor
    if actor is None or actor.aboard is None or not actor.is_at_helm:
        raise ValueError("The creature whose turn it is has no helm.")
    return state.machines[actor.aboard]


def _alone(state: State, machine: Machine) -> State:
    riders = {rider.name: rider for rider in state.riders(machine)}
    return replace(state, machines={machine.name: machine}, creatures=riders, tethers=())


def _finite(rounds: float) -> float:
    return float(rounds) if rounds < NO_WAY / 2 else inf
