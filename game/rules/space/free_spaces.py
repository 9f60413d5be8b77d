"""Finding a free space for whatever is pushed, dragged or put out."""

import heapq
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from game.rules.space.footing import Going
from game.rules.space.grid import FACINGS, SQUARE_FEET, Box, Facing, Square, footprint
from game.rules.space.sightlines import is_walled
from game.rules.state import State
from game.rules.units.unit import Machine, Unit

_STRAIGHT, _DIAGONAL = 10, 14


def free_spaces(
    state: State,
    unit: Unit,
    *,
    facing: Facing = Facing.N,
    shortfall: Callable[[Box], int] = lambda box: 0,
    farthest: int = 60,
) -> Iterator[Square]:
    """Where a unit could be put without passing a wall, nearest first.

    Ties go to the right of `facing`, then ahead. A rider starts from any square of its machine.
    `shortfall` says how many squares a footprint is from being acceptable.
    """
    footing = state.board.footing(unit.size, unit.gait)
    home = state.box(unit)
    taken = [box for other, box in state.blockers() if other.name != unit.name]
    starts: Iterable[Square] = home.squares() if state.ride(unit) else [(home.x, home.y)]
    (ahead_x, ahead_y), (right_x, right_y) = facing.step, facing.turned(90).step

    def entry(cost: int, at: Square) -> tuple[int, int, int, int, int, Square]:
        short = shortfall(footprint(at, unit.size))
        x, y = at
        return (
            cost + short * _STRAIGHT,
            short,
            -x * right_x - y * right_y,
            -x * ahead_x - y * ahead_y,
            cost,
            at,
        )

    frontier = sorted(entry(0, start) for start in starts)
    seen: set[Square] = set()
    while frontier:
        estimate, short, _, _, cost, at = heapq.heappop(frontier)
        if estimate > farthest * _DIAGONAL:
            return
        if at in seen:
            continue
        seen.add(at)
        box = footprint(at, unit.size)
        if not short and not any(map(box.overlaps, taken)):
            yield at
        for way in FACINGS:
            to = at[0] + way.step[0], at[1] + way.step[1]
            if to not in seen and footing.step(at, way) <= Going.DIFFICULT:
                heapq.heappush(frontier, entry(cost + (_DIAGONAL if way.is_diagonal else _STRAIGHT), to))


def room_for(state: State, unit: Unit, facing: Facing) -> Square:
    """The nearest free space. In a pocket with none, the nearest anywhere, since nothing may overlap."""
    near = next(free_spaces(state, unit, facing=facing), None)
    if near is not None:
        return near
    home = state.box(unit)
    footing = state.board.footing(unit.size, unit.gait)
    taken = {at for _, box in state.blockers() for at in box.approaches(unit.size.span).squares()}
    anywhere = (at for at in state.board.box.squares() if at not in taken and footing.stands(at))
    return min(anywhere, key=lambda at: abs(at[0] - home.x) + abs(at[1] - home.y), default=(home.x, home.y))


def is_free(state: State, unit: Unit, at: Square) -> bool:
    """Whether a unit could stand on a square, with nothing else there."""
    box = footprint(at, unit.size)
    is_taken = any(box.overlaps(taken) for other, taken in state.blockers() if other.name != unit.name)
    return state.board.footing(unit.size, unit.gait).stands(at) and not is_taken


def nearest_ground(state: State, unit: Unit) -> Square:
    """Where a unit comes down, whatever it was over."""
    x, y, _, _ = state.box(unit)
    footing = state.board.footing(unit.size, unit.gait)
    rows, columns = np.nonzero(footing.standable)
    nearest_first = np.argsort((columns - x) ** 2 + (rows - y) ** 2, kind="stable")
    places = ((int(columns[each]), int(rows[each])) for each in nearest_first)
    return next((at for at in places if is_free(state, unit, at)), (x, y))


def room_beside_lane(state: State, unit: Unit, machine: Machine) -> Square:
    """Where a unit that a machine has stopped on is pushed: beside the lane, or failing that behind it.

    It is never pushed across a wall. A diagonal is farther than a straight step, and ties go to the right.
    """
    home, (ahead_x, ahead_y), (middle_x, middle_y) = state.box(unit), machine.facing.step, machine.box.centre
    # Along a diagonal, a square's width counts twice in the two products below.
    square = abs(ahead_x) + abs(ahead_y)
    touching = (machine.box.width + home.width) / 2 * square
    behind = None
    for at in free_spaces(state, unit, facing=machine.facing, farthest=2 * (machine.box.width + home.width)):
        box = footprint(at, unit.size)
        if is_walled(home.centre, box.centre, state.board_between(unit, unit).walls_between(home, box)):
            continue
        x, y = box.centre[0] - middle_x, box.centre[1] - middle_y
        along, across = x * ahead_x + y * ahead_y, abs(x * ahead_y - y * ahead_x)
        if across > touching - square and abs(along) <= touching:
            return at
        if along < 0 and behind is None:
            behind = at
    return behind or room_for(state, unit, machine.facing)


def spaces_beside(state: State, rider: Unit, machine: Machine) -> Iterator[Square]:
    """The free squares onto which a rider could step off, the nearest first."""
    return free_spaces(state, rider, facing=machine.facing, farthest=1)


def spaces_within(state: State, unit: Unit, anchor: Box, feet: int, farthest: int) -> Iterator[Square]:
    """Free spaces within so many feet of a box, nearest to the unit first."""

    def shortfall(box: Box) -> int:
        if state.feet(box, anchor) <= feet:
            return 0
        return max(1, max(box.gap(anchor)) - feet // SQUARE_FEET)

    return free_spaces(state, unit, shortfall=shortfall, farthest=farthest)
