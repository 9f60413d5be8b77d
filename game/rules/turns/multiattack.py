"""Paying for attacks, of which one action may buy several."""

from collections.abc import Sequence

from game.rules.driving.helm import Use
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import PREPAID, Cost, Resolution, action_cost
from game.rules.state import State
from game.rules.turns.economy import require_action, require_capacity
from game.rules.units.stat_block import Routine, StatBlock
from game.rules.units.unit import Creature


def fits(routine: Routine, names: Sequence[str]) -> bool:
    """Whether each of some attacks can have a place of its own in a routine."""
    holders: dict[int, int] = {}

    def place(attack: int, tried: set[int]) -> bool:
        for slot, allowed in enumerate(routine):
            if names[attack] in allowed and slot not in tried:
                tried.add(slot)
                if slot not in holders or place(holders[slot], tried):
                    holders[slot] = attack
                    return True
        return False

    return all(place(attack, set()) for attack in range(len(names)))


def is_in_multiattack(stats: StatBlock, name: str) -> bool:
    return any(fits(routine, [name]) for routine in stats.multiattack)


def is_prepaid(state: State, actor: Creature, name: str) -> bool:
    """Whether the action in progress has room for a weapon, a power or, with no name, a shove."""
    turn, routines = state.turn, actor.stats.multiattack
    if not (turn.attacks_left and routines):
        return turn.attacks_left > 0
    return any(fits(routine, (*turn.attacks_made, name)) for routine in routines)


def require_attack(state: State, actor: Creature, name: str) -> None:
    turn = state.turn
    if is_prepaid(state, actor, name):
        require_capacity(state)
    elif turn.attacks_left and turn.spent.action and not turn.spare_actions:
        raise Refusal(Reason.NOT_IN_MULTIATTACK, creature=actor.name, made=turn.attacks_made)
    else:
        require_action(state)


def attack_cost(state: State, actor: Creature, name: str) -> Cost:
    return PREPAID if is_prepaid(state, actor, name) else action_cost(state)


def attacks_bought(actor: Creature) -> int:
    """By one action, for a creature whose attacks come in any mix."""
    influences = actor.influences
    return actor.stats.attacks_per_action + (sum(each.attacks for each in influences) if influences else 0)


def spend_attack(play: Resolution, actor: Creature, name: str) -> None:
    turn, routines = play.state.turn, actor.stats.multiattack
    goes_on = is_prepaid(play.state, actor, name)
    if not goes_on:
        play.spend_action(Use.ATTACK)
    if routines:
        made = (*turn.attacks_made, name) if goes_on else (name,)
        left = max((len(routine) - len(made) for routine in routines if fits(routine, made)), default=0)
        play.note(attacks_left=left, attacks_made=made)
    elif (left := (turn.attacks_left if goes_on else attacks_bought(actor)) - 1) != turn.attacks_left:
        play.note(attacks_left=max(0, left))
