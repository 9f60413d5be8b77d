"""Where a runner is bound, and where it will stop on the way."""

from typing import NamedTuple

import numpy as np

from game.bot.caches import by_count
from game.bot.driving.approach import slope
from game.bot.racing_line import RacingLine, opening_line, racing_line
from game.bot.situation import Situation
from game.bot.tables.ground import Ground, distances, ground_of
from game.rules.commands import Drive, Steer
from game.rules.road.endless import onward
from game.rules.space.grid import FACINGS, SQUARE_FEET, Box, Facing, Square
from game.rules.state import State
from game.rules.units.unit import Machine, Unit

TURNS_AHEAD = 4


class Forecast(NamedTuple):
    zone: Box
    stops: tuple[Box, ...]
    """Where it will be after each of its next helm turns, if it passes its checks."""
    path: tuple[Box, ...]
    """The ground that it will cross when it next moves."""


def forecast(seen: Situation, machine: Machine) -> Forecast | None:
    """None for a machine that is not running for anywhere."""
    helmsman = seen.helmsman(machine)
    if (
        machine.is_inert
        or helmsman is None
        or not helmsman.can_drive(machine)
        or not seen.is_racing(machine.side)
    ):
        return None
    state = seen.state
    zone = destination(state, machine)
    if zone is None or any(tether.target == machine.name for tether in state.tethers):
        return None
    ahead = _forecast(racing_line(state, machine, zone, helmsman), machine.at, machine.facing)
    if ahead and state.loses_helm_turn(machine):
        return ahead._replace(stops=(machine.box, *ahead.stops))
    return ahead


def destination(state: State, machine: Machine) -> Box | None:
    """Its side's zone, or else on down an endless road, or else the end of the map farthest from pursuit."""
    if zone := state.zone_of(machine) or onward(state):
        return zone
    ground = ground_of(state, machine)
    pursuers = [
        ground.spot(each.at)
        for each in state.machines.values()
        if each.side not in (None, machine.side) and not each.is_inert
    ] or [
        ground.spot(at)
        for each in state.creatures.values()
        if each.hp and each.side not in (None, machine.side) and (at := state.body(each).at)
    ]
    spot, best, margin = ground.spot(machine.at), None, -np.inf
    for end in _ends_from(ground, machine.at):
        feet = distances(ground, end)
        theirs = min((feet[each] for each in pursuers), default=0.0)
        # Never back through the pursuit, unless there is no other way; otherwise the longest road.
        score = min(float(theirs), 1e6) - float(feet[spot]) + 0.1 * float(feet[spot])
        if score > margin:
            best, margin = end, score
    return best


def place_to_search(seen: Situation, body: Unit) -> Box | None:
    """For a side that must disable one that it knows nothing of: that side's zone, or each end of the map."""
    state, own = seen.state, seen.state.side(seen.side)
    known = {unit.side for unit in state.units}
    unseen = [side for side in state.sides if side.name not in known]
    if not (own and own.goal.disable and unseen):
        return None
    for side in unseen:
        if side.goal.reach and (zone := state.board.zones.get(side.goal.reach)):
            return zone
    ground = ground_of(state, body)
    ends = _ends_from(ground, body.box[:2])
    speed = 2 * body.design.speed if isinstance(body, Machine) and body.is_rig else _speed(body)
    crossing = 2 + SQUARE_FEET * ends[0].steps_to(ends[1]) // max(SQUARE_FEET, speed)
    return ends[state.round // crossing % 2]


def _speed(body: Unit) -> int:
    return body.design.speed if isinstance(body, Machine) else body.stats.speed


def _ends_from(ground: Ground, at: Square) -> tuple[Box, ...]:
    """Two places as far apart as the map allows, among those that can be reached from a square."""
    return _ends(ground, int(_regions(ground)[ground.spot(at)]))


@by_count(32)
def _regions(ground: Ground) -> "_Regions":
    return _Regions(ground)


class _Regions:
    """For any spot, the first spot of the region that it lies in."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._first = np.full(ground.spots, -1, np.int32)

    def __getitem__(self, spot: int) -> int:
        if self._first[spot] < 0:
            joined = np.isfinite(distances(self._ground, _alone_at(self._ground, spot)))
            joined[spot] = True
            self._first[joined] = joined.argmax()
        return int(self._first[spot])


def _alone_at(ground: Ground, spot: int) -> Box:
    """A box in the middle of a footprint there."""
    x, y = ground.square(spot)
    return Box(x + ground.span // 2, y + ground.span // 2, 1, 1)


@by_count(64)
def _ends(ground: Ground, spot: int) -> tuple[Box, ...]:
    found: list[Box] = []
    down, across = np.divmod(np.arange(ground.spots), ground.width)
    for _ in range(2):
        # The crow's way counts too, or the end of a slow ditch would beat the end of the road.
        x, y = ground.square(spot)
        crow = np.hypot(across - x, down - y)
        feet = distances(ground, _alone_at(ground, spot)) + SQUARE_FEET * crow
        spot = int(np.where(np.isfinite(feet), feet, -1).argmax())
        found.append(_alone_at(ground, spot).grown(4))
    return tuple(found)


@by_count(1 << 10)
def _forecast(race: RacingLine, at: Square, facing: Facing) -> Forecast | None:
    span = race.driver.ground.span
    stops: list[Box] = []
    path: list[Square] = []
    while len(stops) < TURNS_AHEAD and 0 < race.rounds(at, facing) < np.inf:
        squares, facing = (
            _vehicle_turn(race, at, facing) if race.driver.steers_freely else _rig_turn(race, at, facing)
        )
        path, at = path or squares, squares[-1] if squares else at
        stops.append(Box(*at, span, span))
    if not stops:
        return None
    return Forecast(race.zone, tuple(stops), tuple(Box(*square, span, span) for square in path[::span]))


def _rig_turn(race: RacingLine, at: Square, facing: Facing) -> tuple[list[Square], Facing]:
    squares, odd = [], False
    for command in opening_line(race, at, facing).commands:
        if isinstance(command, Steer):
            facing = facing.turned(command.degrees)
        feet = command.feet if isinstance(command, Drive) else 0
        while feet > 0:
            length, odd = race.driver.ground.diagonals.stride(facing, odd)
            at, feet = (at[0] + facing.step[0], at[1] + facing.step[1]), feet - length
            squares.append(at)
    return squares, facing


def _vehicle_turn(race: RacingLine, at: Square, facing: Facing) -> tuple[list[Square], Facing]:
    ground = race.driver.ground
    field, spot = slope(ground, race.zone, ()), ground.spot(at)
    squares, last = [], field.feet[spot] - race.driver.top_speed
    while field.feet[spot] > max(0, last):
        ways = int(field.downhill[spot])
        facing = next(way for way in (facing, *FACINGS[::2], *FACINGS[1::2]) if ways >> way & 1)
        spot += int(ground.offsets[facing])
        squares.append(ground.square(spot))
    return squares, facing
