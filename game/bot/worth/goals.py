"""What a side's goal asks of the way that it plays."""

from game.bot.caches import by_identity
from game.rules.state import State
from game.rules.turns.sides import Side
from game.rules.units.unit import Machine, Unit

SORTIE, BLIND_SORTIE = 0.95, 0.5
"""What a shot counts for when it is held for its vehicle to dart into range, or into sight."""


@by_identity(64)
def racers(sides: tuple[Side, ...]) -> frozenset[str]:
    """The sides that win by getting somewhere, or away."""
    return frozenset(side.name for side in sides if side.goal.reach or side.goal.lead is not None)


def is_holding_out(state: State, unit: Unit) -> bool:
    """Whether a unit's side wins by lasting, and has no machines to disable."""
    side = state.side(unit.side)
    return side is not None and side.goal.survive is not None and not side.goal.disable


def is_against_the_clock(state: State, side: str | None) -> bool:
    """Whether another side wins by lasting, so that keeping safe is no way to win."""
    return any(each.goal.survive is not None and each.name != side for each in state.sides)


def sortie_feet(state: State, machine: Machine) -> int:
    """How far it can dart for its gunners and still come back. A rig cannot, and a runner will not."""
    is_busy = machine.side in racers(state.sides) or is_holding_out(state, machine)
    return 0 if machine.is_rig or is_busy else machine.design.speed // 2


def is_hunted(state: State, unit: Unit) -> bool:
    """Whether another side wins by disabling the machines of a unit's."""
    return any(side.goal.disable and side.name != unit.side for side in state.sides)
