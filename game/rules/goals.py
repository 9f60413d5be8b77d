"""How a scenario ends."""

from game.rules.state import Ending, Result, Side, State
from game.rules.units import Machine, Unit


def result(state: State, round_over: bool = False) -> Result | None:
    """How the game has ended, if it has. `lead`, `survive` and the round limit wait for a round's end."""
    standing = {creature.side for creature in state.creatures.values() if creature.hp}
    wins = []
    for side in state.sides:
        if how := _win(state, side, standing, round_over):
            wins.append(Result(side.name, how))
    if wins:
        return wins[0] if len(wins) == 1 else Result(None, Ending.TIE)
    if round_over and state.round_limit is not None and state.round >= state.round_limit:
        return Result(None, Ending.ROUND_LIMIT)
    return None


def lead(state: State, side: str) -> int | None:
    """The feet between a side's best-placed machine and the enemy nearest to it."""
    enemies = [state.box(unit) for unit in state.units if unit.hp and _opposes(unit, side)]
    own = [
        machine.box
        for machine in state.machines.values()
        if machine.side == side and not machine.is_destroyed
    ]
    return (
        max((min(state.feet(box, enemy) for enemy in enemies) for box in own), default=None)
        if enemies
        else None
    )


def to_disable(state: State, side: str) -> dict[str, bool]:
    """Each machine that the enemy has had, and whether it is out of the fight."""
    return {machine.name: _is_disabled(state, machine, side) for machine in _quarries(state, side)}


def _win(state: State, side: Side, standing: set[str | None], round_over: bool) -> Ending | None:
    """`standing` is the sides that have a creature up."""
    goal, name = side.goal, side.name
    if goal.reach:
        zone = state.board.zones[goal.reach]
        for machine in state.machines.values():
            if machine.side == name and machine.box.overlaps(zone):
                return Ending.REACH
    if standing <= {name, None} and any(_opposes(creature, name) for creature in state.creatures.values()):
        return Ending.ALL_DOWN
    if goal.disable and _has_disabled(state, name):
        return Ending.DISABLE
    if round_over and goal.lead is not None and (lead(state, name) or 0) >= goal.lead:
        return Ending.LEAD
    if round_over and goal.survive is not None and state.round >= goal.survive and name in standing:
        return Ending.SURVIVE
    return None


def _has_disabled(state: State, side: str) -> bool:
    quarries = _quarries(state, side)
    for machine in quarries:
        if not _is_disabled(state, machine, side):
            return False
    return bool(quarries)


def _quarries(state: State, side: str) -> list[Machine]:
    """The machines that any other side has had."""
    return [machine for machine in state.machines.values() if machine.sides.count(side) < len(machine.sides)]


def _opposes(unit: Unit, side: str) -> bool:
    return unit.side is not None and unit.side != side


def _is_disabled(state: State, machine: Machine, side: str) -> bool:
    if machine.hp == 0 or machine.is_overturned or machine.side == side:
        return True
    for rider in state.creatures.values():
        if rider.aboard == machine.name and rider.hp and rider.side != side and rider.can_drive(machine):
            return False
    return True
