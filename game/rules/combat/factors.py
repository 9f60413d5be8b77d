"""What gives an attack advantage or disadvantage, and the circumstances that effects wait for."""

from collections.abc import Container

from game.rules.events import Factor
from game.rules.powers.vocabulary import When
from game.rules.rolls.dice import Edge
from game.rules.space.cover import covering, is_in_sight, place_cover
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import SHAKEN, Condition, Cover
from game.rules.units.unit import Creature, Unit, are_enemies

_EITHER_WAY = {
    Condition.RESTRAINED: (Factor.ATTACKER_RESTRAINED, Factor.TARGET_RESTRAINED),
    Condition.INVISIBLE: (Factor.ATTACKER_INVISIBLE, Factor.TARGET_INVISIBLE),
}


def factors_of(
    state: State, attacker: Creature, target: Unit, weapon: Weapon, feet: int, mounted: bool
) -> tuple[Factor, ...]:
    ranged = feet > weapon.reach
    factors = []
    if ranged and weapon.range is not None and feet > weapon.range[0]:
        factors.append(Factor.LONG_RANGE)
    if ranged and is_crowded(state, attacker):
        factors.append(Factor.ENEMY_ADJACENT)
    if feet <= weapon.awkward_within:
        factors.append(Factor.TOO_CLOSE)
    if mounted and Condition.OVERTURNED in state.body(attacker).conditions:
        factors.append(Factor.OVERTURNED)
    if Condition.PRONE in attacker.conditions:
        factors.append(Factor.ATTACKER_PRONE)
    if state.is_blind(attacker):
        factors.append(Factor.ATTACKER_BLINDED)
    if not SHAKEN.isdisjoint(attacker.conditions):
        factors.append(Factor.ATTACKER_SHAKEN)
    blind = state.is_blind(target)
    if (
        isinstance(target, Creature)
        and target.is_dodging
        and not (blind or Condition.INVISIBLE in attacker.conditions)
    ):
        factors.append(Factor.TARGET_DODGING)
    if isinstance(target, Creature) and target.is_prone:
        factors.append(Factor.TARGET_PRONE if feet <= SQUARE_FEET else Factor.TARGET_PRONE_AFAR)
    if blind:
        factors.append(Factor.TARGET_BLINDED)
    if isinstance(target, Creature) and target.is_defenceless:
        factors.append(Factor.TARGET_HELPLESS)
    if attacker.conditions or target.conditions:
        for condition, (as_attacker, as_target) in _EITHER_WAY.items():
            if condition in attacker.conditions:
                factors.append(as_attacker)
            if condition in target.conditions:
                factors.append(as_target)
    return tuple(factors)


def is_crowded(state: State, attacker: Creature) -> bool:
    """Whether an enemy that can see the attacker is within 5 ft of it."""
    if Condition.INVISIBLE in attacker.conditions:
        return False
    box = state.box(attacker)
    for other in state.creatures.values():
        if not are_enemies(attacker, other) or other.is_incapacitated:
            continue
        there = state.box(other)
        if box.steps_to(there) > 1 or state.is_blind(other):
            continue
        if other.aboard is not None and other.aboard == attacker.aboard:
            sees = covering(state, other, attacker).cover is not Cover.TOTAL
        else:
            sees = place_cover(state, attacker) is not Cover.TOTAL and is_in_sight(
                state.board_between(other, attacker), there, box
            )
        if sees:
            return True
    return False


def circumstances_of(state: State, attacker: Creature, target: Unit, weapon: Weapon, feet: int) -> set[When]:
    """All but an opening, which depends on the edge that these help to give."""
    holds = {
        When.WEAPON: not weapon.is_a_power,
        When.MELEE: not weapon.is_a_power and feet <= weapon.reach,
        When.ALLY_NEAR: any(
            other.name != attacker.name
            and other.side == attacker.side
            and other.name != target.name
            and not other.is_incapacitated
            and state.distance(other, target) <= SQUARE_FEET
            for other in state.creatures.values()
        ),
    }
    return {when for when, is_so in holds.items() if is_so}


def is_an_opening(weapon: Weapon, edge: Edge | None, circumstances: Container[When]) -> bool:
    is_flanked = edge is None and When.ALLY_NEAR in circumstances
    return weapon.finesse and (edge is Edge.ADVANTAGE or is_flanked)
