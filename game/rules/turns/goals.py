"""How a scenario ends."""

from collections.abc import Iterable

from game import limits
from game.rules.state import Ending, Result, State
from game.rules.turns.sides import Side
from game.rules.units.unit import Creature, Machine


def result(state: State, round_over: bool = False) -> Result | None:
    """How the game has ended, if it has. `lead`, `survive` and the round limit wait for a round's end."""
    wins = []
    for side in state.sides:
        if endings := met(state, side, round_over):
            wins.append(Result(side.name, endings[0]))
    if not wins:
        return Result(None, Ending.ROUND_LIMIT) if round_over and is_last_round(state) else None
    wins = [win for win in wins if win.ending is not Ending.SURVIVE] or wins
    return wins[0] if len(wins) == 1 else Result(None, Ending.TIE)


def is_last_round(state: State) -> bool:
    return state.round_limit is not None and state.round >= state.round_limit


def met(state: State, side: Side, round_over: bool) -> list[Ending]:
    """Each part of its goal that a side has met."""
    goal, name, found = side.goal, side.name, []
    if goal.reach:
        for machine in state.machines.values():
            if machine.side == name and has_reached(state, machine.name):
                found.append(Ending.REACH)
                break
    if goal.all_down and has_downed_all(state, name):
        found.append(Ending.ALL_DOWN)
    if goal.disable and _has_disabled(state, name, round_over):
        found.append(Ending.DISABLE)
    if not round_over:
        return found
    if goal.lead is not None and (lead(state, name) or 0) >= goal.lead:
        found.append(Ending.LEAD)
    has_lasted = goal.survive is not None and state.round >= goal.survive
    if has_lasted and any(creature.hp and creature.side == name for creature in state.creatures.values()):
        found.append(Ending.SURVIVE)
    return found


def has_reached(state: State, name: str) -> bool:
    """Whether a machine is still in the game, in its side's zone, and running."""
    machine = state.machines.get(name)
    zone = state.zone_of(machine) if machine else None
    return bool(machine and zone and machine.box.overlaps(zone) and state.is_running(machine))


def lead(state: State, side: str) -> int | None:
    """The feet between a side's best-placed running machine and the nearest enemy creature that is up."""
    enemies = [
        state.box(each) for each in state.creatures.values() if each.hp and each.side not in (None, side)
    ]
    own = [each.box for each in state.machines.values() if each.side == side and state.is_running(each)]
    if not (enemies and own):
        return limits.FEET if own and _has_outrun(state, side) else None
    return max(min(state.feet(box, enemy) for enemy in enemies) for box in own)


def to_disable(state: State, side: str) -> dict[str, bool]:
    """Each machine that the enemy has had, and whether it is not running for the enemy at this moment."""
    return {machine.name: not _runs_against(state, machine, side) for machine in _quarries(state, side)}


def countdowns(state: State) -> dict[str, int]:
    """For each side that has no enemy machine left to `disable`, the round at whose end the game is due."""
    found = {}
    for side in state.sides:
        quarries = _quarries(state, side.name) if side.goal.disable and not state.result else []
        if quarries and not any(_runs_against(state, machine, side.name) for machine in quarries):
            found[side.name] = state.round if result(state, round_over=True) else state.round + 1
    return found


def countdown_result(state: State, side: str) -> Result:
    """How the game ends if nothing changes before a side's countdown runs out."""
    next_round = Result(side, Ending.DISABLE) if len(countdowns(state)) == 1 else Result(None, Ending.TIE)
    return result(state, round_over=True) or next_round


def not_running_against(state: State, machine: Machine, sides: Iterable[str]) -> frozenset[str]:
    """Of some sides, those whose enemy has had a machine, and for whose enemy it is not running now."""
    return frozenset(
        [side for side in sides if _is_quarry(machine, side) and not _runs_against(state, machine, side)]
    )


def has_downed_all(state: State, side: str) -> bool:
    """Whether a side has enemies, and all their creatures are down."""
    has_enemies, not_against = False, (side, None)
    for creature in state.creatures.values():
        if creature.side not in not_against:
            if creature.hp:
                return False
            has_enemies = True
    return has_enemies and not _has_outrun(state, side)


def _has_outrun(state: State, side: str) -> bool:
    """Whether an enemy that is up has been left behind on an endless road."""
    return any(
        isinstance(each, Creature) and each.hp and each.side not in (None, side) for each in state.left_behind
    )


def _has_disabled(state: State, side: str, round_over: bool) -> bool:
    has_quarries = False
    for machine in state.machines.values():
        if _is_quarry(machine, side):
            if machine.hp and not (round_over and side in machine.out_of_action_for):
                return False
            has_quarries = True
    return has_quarries or any(
        isinstance(each, Machine) and _is_quarry(each, side) for each in state.left_behind
    )


def _quarries(state: State, side: str) -> list[Machine]:
    return [machine for machine in state.machines.values() if _is_quarry(machine, side)]


def _is_quarry(machine: Machine, side: str) -> bool:
    """Whether any other side has had it."""
    return machine.sides.count(side) < len(machine.sides)


def _runs_against(state: State, machine: Machine, side: str) -> bool:
    return machine.side != side and state.is_running(machine)
