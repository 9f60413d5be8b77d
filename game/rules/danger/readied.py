"""The readied shots that a move would set off."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.driving.helm_moves import DrivePlan
from game.rules.powers.readying import Spring, springs
from game.rules.powers.vocabulary import Readied
from game.rules.resolution import Plan
from game.rules.rolls.odds import Stake
from game.rules.space.grid import Square
from game.rules.space.walking import WalkPlan
from game.rules.state import State
from game.rules.units.unit import Creature, are_enemies


class ReadiedThreat(NamedTuple):
    holder: Creature
    readied: Readied
    at: Square
    """Where the mover is when it goes off."""
    hits: float
    """For what needs no attack roll, the chance to be hurt or afflicted."""
    downs: float


def set_off_by(state: State, mover: Creature, plan: Plan) -> Iterator[ReadiedThreat]:
    """The enemy's, each as if it were the only one."""
    return along(state, mover, _path_of(plan))


def friends_set_off_by(state: State, mover: Creature, plan: Plan) -> list[Spring]:
    found = springs(state, state.body(mover).name, _path_of(plan))
    return [each for each in found if not are_enemies(each.holder, mover)]


def _path_of(plan: Plan) -> list[Square]:
    if isinstance(plan, WalkPlan):
        return [leg.at for leg in plan.legs[1:]]
    return plan.path if isinstance(plan, DrivePlan) else []


def along(state: State, mover: Creature, path: list[Square]) -> Iterator[ReadiedThreat]:
    for step, holder, plan, there in springs(state, state.body(mover).name, path):
        if (readied := holder.readied) and are_enemies(holder, mover):
            odds = plan.odds(there)
            risked = next(
                (each for each in odds.stakes if each.unit == readied.target), Stake(readied.target)
            )
            harms = max([risked.hurt, *(share for _, share in risked.afflictions)])
            yield ReadiedThreat(
                holder, readied, path[step], harms if odds.success is None else odds.success, risked.felled
            )


def lying_in_wait(state: State, creature: Creature) -> list[tuple[Creature, Readied]]:
    """The enemies that have something readied against a creature, its machine or a fellow rider."""
    body = state.body(creature)
    together = {body.name, *(each.name for each in state.riders(body))}
    foes = (each for each in state.creatures.values() if are_enemies(each, creature) and each.can_react)
    return [(foe, foe.readied) for foe in foes if foe.readied and foe.readied.target in together]
