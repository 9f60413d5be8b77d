"""The starting position: pursuers at the road's mouth, and the runner some way down it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, isinf

from game.bot.racing_line import racing_line
from game.chases.appraisal import Appraisal, appraise
from game.chases.rigs import PURSUERS, RUNNERS, Crews, Entrant, riders
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError, quoted
from game.rules.lands.route import Road
from game.rules.lands.sketch import EXIT
from game.rules.space.grid import SQUARE_FEET, Facing, Square
from game.rules.state import State
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Player
from game.rules.units.unit import Machine

LEAST_HEAD_START = 20

_LEEWAY = 90
"""The most feet by which a head start is changed to give the runner a better drive."""
_SIDES = (Side(RUNNERS, Goal(reach=EXIT)), Side(PURSUERS, Goal(disable=True), Player.COMPUTER))
_FIRST_INITIATIVE = 20


@dataclass(frozen=True, slots=True)
class Handicap:
    """What is changed to even a chase out."""

    head_start: int
    """Feet of road between the leading pursuer's nose and the runner's tail."""
    runners: Crews
    pursuers: Crews


def line_up(road: Road, entrants: Sequence[Entrant], handicap: Handicap, catalogue: Catalogue) -> State:
    """Raises a `FileError` unless the racing line takes every rig from its place to the exit."""
    runner, *pursuers = entrants
    state = State(road.board, {}, {}, _SIDES, name=road.board.name)
    starts = [_ahead(road, entrants, handicap.head_start), *((at, Facing.E) for at in _grid(road, pursuers))]
    for entrant, (at, facing) in zip(entrants, starts, strict=True):
        machine = Machine(entrant.name, entrant.design, at, facing, entrant.design.hp, (entrant.side,))
        state.machines[machine.name] = machine
        crews = handicap.runners if entrant is runner else handicap.pursuers
        for rider in riders(entrant, machine, crews, catalogue):
            # A pursuer who went first could ram a rig that has not had the chance to move.
            initiative = _FIRST_INITIATIVE - len(state.creatures)
            state.creatures[rider.name] = replace(rider, initiative=initiative)
    pars = [par(state, machine) for machine in state.machines.values()]
    state.round_limit = ceil(2 * pars[0]) + 8
    return state


def appraisals(
    road: Road, entrants: Sequence[Entrant], handicap: Handicap, catalogue: Catalogue, leads: Iterable[int]
) -> Iterator[Appraisal]:
    """Of the runner's best line, with each of these head starts in place of the handicap's."""
    state = line_up(road, entrants, handicap, catalogue)
    race, lakes = racing_line(state, state.machines[entrants[0].name]), road.lakes
    return (appraise(race, *_ahead(road, entrants, lead), lakes) for lead in leads)


def worth_driving(
    road: Road, entrants: Sequence[Entrant], handicap: Handicap, catalogue: Catalogue
) -> Handicap:
    """With the nearest head start that is worth driving from. If none near it is, it stays as it was."""
    wanted = handicap.head_start
    near = range(max(LEAST_HEAD_START, wanted - _LEEWAY), wanted + _LEEWAY + 1, SQUARE_FEET)
    leads = sorted((lead for lead in near if lead < 0.8 * road.feet), key=lambda lead: abs(lead - wanted))
    for lead, line in zip(leads, appraisals(road, entrants, handicap, catalogue, leads), strict=True):
        if line.is_worth_driving:
            return replace(handicap, head_start=lead)
    return handicap


def par(state: State, machine: Machine) -> float:
    """The rounds in which a rig, alone on the map, can expect to reach the exit."""
    rounds = racing_line(state, machine, state.board.zones[EXIT]).rounds(machine.at, machine.facing)
    if isinf(rounds):
        # The road's lane fits any frame, so only its speed can be at fault.
        speed = machine.design.speed
        cause = (
            f"at {speed} ft a segment it is too slow to cross difficult ground" if speed else "its speed is 0"
        )
        raise FileError(f"{quoted(machine.name)} cannot finish this road: {cause}")
    return rounds


def _ahead(road: Road, entrants: Sequence[Entrant], head_start: int) -> tuple[Square, Facing]:
    """The runner's place, in the middle of the road."""
    runner, *pursuers = entrants
    nose = max(
        x + each.design.size.span for each, (x, _) in zip(pursuers, _grid(road, pursuers), strict=True)
    )
    half = runner.design.size.span // 2
    leg, along = road.route.steps[nose + head_start // SQUARE_FEET + half]
    x, y = leg.square(along)
    return (x - half, y - half), leg.facing


def _grid(road: Road, pursuers: Sequence[Entrant]) -> list[Square]:
    """Two abreast, the first pair in front. One alone takes the middle."""
    places: list[Square] = []
    x, middle = 1, road.route.legs[0].start[1]
    for first in reversed(range(0, len(pursuers), 2)):
        spans = [each.design.size.span for each in pursuers[first : first + 2]]
        ys = (
            [middle - spans[0] // 2]
            if len(spans) == 1
            else [middle - spans[0], middle + 1 if spans[1] < 4 else middle]
        )
        places[:0] = [(x, y) for y in ys]
        x += max(spans) + 1
    return places
