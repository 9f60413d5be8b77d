"""Finding ground for any number of newcomers, where some other units were to have started."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice, tee

import numpy as np

from game.rules.events import put
from game.rules.refusal import Reason, Refusal
from game.rules.space.footing import Gait, Going
from game.rules.space.grid import FACINGS, Box, Facing, Size, Square, footprint
from game.rules.state import State
from game.rules.units.unit import Machine, Unit, are_enemies
from game.rules.values import replace

_NEAR = 400
"""So many squares are searched for a place with room to drive off, before any place will do."""
_BERTH = 4
"""Squares that are kept clear round an enemy, unless the scenario had the side nearer."""
_LANE = 3
"""Squares that are kept clear in front of a machine."""


def placed(start: State, names: Sequence[str], marks: Sequence[Unit]) -> State:
    """With each unit named on a mark of its own kind if it fits there, or else on the nearest free ground.

    The marks are the units that they replace. Raises `Refusal` if the map has no room for one.
    """
    state, newcomers = start.copy(), set(names)
    standing = [unit for unit, _ in state.blockers() if unit.name not in newcomers]
    ground = _Ground(state, standing)
    home = marks[0].box if marks else state.board.zones.get("start", state.board.box)
    centre = home.x + home.width // 2, home.y + home.height // 2
    (around,) = tee(_outwards(state, centre), 1)
    for other in standing:
        if any(are_enemies(other, mark) for mark in marks[:1]):
            ground.avoid(other.box.grown(min(_BERTH, other.box.steps_to(home) - 1)))
    facing = next((mark.facing for mark in marks if isinstance(mark, Machine)), Facing.E)
    unused = list(marks)
    for name in names:
        unit = state.unit(name)
        mark = next((each for each in unused if type(each) is type(unit)), None)
        if isinstance(unit, Machine):
            unit = replace(unit, facing=mark.facing if isinstance(mark, Machine) else facing)
        if mark:
            unused.remove(mark)
        at = next(ground.places(unit, mark, copy(around)), None)
        if at is None:
            raise Refusal(Reason.NO_FOOTING, unit=name, span=unit.size.span)
        put(state, replace(unit, at=at))
        ground.take(state.unit(name))
    return state


class _Ground:
    def __init__(self, state: State, standing: Iterable[Unit]) -> None:
        self._state = state
        self._taken: set[Square] = set()
        self._avoided: set[Square] = set()
        """Best avoided: the ground in front of a machine or near an enemy, and hazards."""
        for patch in state.board.patches:
            self._avoided.update(patch.squares)
        for unit in standing:
            self.take(unit)

    def take(self, unit: Unit) -> None:
        self._taken.update(unit.box.squares())
        self._avoided.update(_lane(unit, (unit.box.x, unit.box.y)))

    def avoid(self, box: Box) -> None:
        self._avoided.update(box.squares())

    def places(self, unit: Unit, mark: Unit | None, around: Iterator[Square]) -> Iterator[Square]:
        """The best first. None but a mark is in the zone that its side must reach."""
        board, half = self._state.board, unit.size.span // 2
        footing, side = board.footing(unit.size, unit.gait), self._state.side(unit.side)
        goal = board.zones[side.goal.reach] if side and side.goal.reach else None

        def is_free(at: Square) -> bool:
            if at in self._taken or not footing.stands(at):
                return False
            return self._taken.isdisjoint(footprint(at, unit.size).squares())

        def is_roomy(at: Square) -> bool:
            ahead = footing.step(at, unit.facing) if isinstance(unit, Machine) else Going.DIFFICULT
            is_clear = ahead <= Going.DIFFICULT and self._taken.isdisjoint(_lane(unit, at))
            return is_clear and self._avoided.isdisjoint(footprint(at, unit.size).squares())

        def free(squares: Iterable[Square]) -> Iterator[Square]:
            corners = filter(is_free, ((x - half, y - half) for x, y in squares))
            return (at for at in corners if not (goal and goal.overlaps(footprint(at, unit.size))))

        if mark:
            growth = range(max(0, unit.size.span - mark.size.span) + 1)
            yield from filter(is_free, ((mark.box.x - dx, mark.box.y - dy) for dx in growth for dy in growth))
        yield from filter(is_roomy, free(islice(copy(around), _NEAR)))
        yield from free(around)


def _lane(unit: Unit, at: Square) -> set[Square]:
    if not isinstance(unit, Machine):
        return set()
    (x, y), (dx, dy) = at, unit.facing.step
    boxes = (footprint((x + dx * n, y + dy * n), unit.size) for n in range(1, _LANE + 1))
    return {square for box in boxes for square in box.squares()}


def _outwards(state: State, centre: Square) -> Iterator[Square]:
    """Every square, nearest first: those that can be driven to from the centre, and then the rest."""
    footing, seen = state.board.footing(Size.MEDIUM, Gait.WHEELS), {centre}

    def distance(at: Square) -> tuple[int, Square]:
        return (at[0] - centre[0]) ** 2 + (at[1] - centre[1]) ** 2, at

    def joined() -> Iterator[Square]:
        ring = [centre]
        while ring:
            yield from ring
            steps = ((at, way) for at in ring for way in FACINGS if footing.step(at, way) <= Going.DIFFICULT)
            ring = sorted({(x + way.step[0], y + way.step[1]) for (x, y), way in steps} - seen, key=distance)
            seen.update(ring)

    def cut_off() -> Iterator[Square]:
        rows, columns = np.nonzero(state.board.footing(Size.MEDIUM, Gait.FEET).standable)
        yield from sorted(set(zip(columns.tolist(), rows.tolist(), strict=True)) - seen, key=distance)

    return chain(joined(), cut_off())
