"""Who is caught in an area."""

from collections.abc import Callable, Iterator

from game.rules.combat.hits import can_be_hurt
from game.rules.space.board import Board
from game.rules.space.cover import area_cover, place_cover
from game.rules.space.grid import Point, Square, overlapping
from game.rules.state import State
from game.rules.units.stats import Cover
from game.rules.units.unit import Machine, Unit


def within(state: State, squares: set[Square]) -> Iterator[Unit]:
    """Every unit on some squares, with riders before their machine so that its crash comes after."""
    for body in state.units:
        if body.at is not None and not squares.isdisjoint(overlapping(body.box, 1)):
            if isinstance(body, Machine):
                yield from state.riders(body)
            yield body


def exposed(
    state: State, origin: Point, squares_on: Callable[[Board], list[Square]], board: Board
) -> Iterator[tuple[Unit, Cover]]:
    """The units that an area can hurt, each with its cover. `board` is as whoever lays the area sees it."""
    reached = [(unit, board) for unit in within(state, set(squares_on(board))) if not unit.is_aloft]
    if any(creature.is_aloft for creature in state.creatures.values()):
        air = state.board.from_the_air
        reached += [(unit, air) for unit in within(state, set(squares_on(air))) if unit.is_aloft]
    for unit, between in reached:
        if can_be_hurt(unit):
            cover = max(area_cover(between, origin, state.box(unit)), place_cover(state, unit))
            if cover is not Cover.TOTAL:
                yield unit, cover
