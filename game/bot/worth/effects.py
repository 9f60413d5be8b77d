"""What an effect does for its bearer over the next few rounds, read from its keys alone."""

from functools import lru_cache
from typing import NamedTuple

from game.rules.powers.vocabulary import Effect, Lapse, Modifier, When
from game.rules.rolls.dice import Edge, Roll
from game.rules.units.stats import DEFENCELESS, SHAKEN, Ability, Condition

HORIZON = 3
"""Rounds beyond which nothing is counted on."""

WOUND = 1.5
"""About the points that a hit point of damage is worth."""

_PIP = 1 / 11
"""The share of its hits that an attacker gains by +1."""
_EDGES = {Edge.ADVANTAGE: 4, Edge.DISADVANTAGE: -4, None: 0}
_EDGE = 4 * _PIP
_LOST_TO_A_PIP = 0.03
"""Of a helmsman's round, for each -1 on its control checks."""


class Sway(NamedTuple):
    """Rounds' worth that the bearer gains of each thing. A loss is below 0."""

    dealing: float
    safety: float
    driving: float
    points: float


@lru_cache(maxsize=1 << 10)
def sway(effect: Effect, ac: int, is_in_melee: bool) -> Sway:
    """`ac` is what it adds to this bearer's, which may not be able to fight hand to hand."""
    modifiers = [each for each in effect.modifiers if is_in_melee or each.when is not When.MELEE]
    dealing = _PIP * sum(_pips(each) for each in modifiers if Roll.ATTACK in each.rolls) + effect.attacks / 2
    saves = sum(_pips(each) / (4 if each.ability else 1) for each in modifiers if Roll.SAVE in each.rolls)
    safety = _PIP * (ac - _EDGES[effect.attacked_with] + saves / 4) + min(0.5, len(effect.resistances) / 8)
    driving = _LOST_TO_A_PIP * sum(map(_pips, filter(_steers, modifiers)))
    points = (effect.speed_percent - 100) / 100 + effect.speed / 30 + effect.fly / 60
    points -= (effect.no_reactions + effect.no_healing) / 2
    if effect.extra and (is_in_melee or effect.extra_when is not When.MELEE):
        points += WOUND * effect.extra.dice.mean * (-0.8 if effect.marks else 0.8)
    if effect.ongoing:
        points -= WOUND * effect.ongoing.dice.mean

    conditions = effect.conditions
    if conditions & DEFENCELESS:
        dealing, safety, driving = -1, safety - 0.7, -1
    elif Condition.INCAPACITATED in conditions:
        dealing, driving = -1, -0.7
    elif conditions & {Condition.BLINDED, Condition.RESTRAINED}:
        dealing, safety = dealing - _EDGE, safety - _EDGE
    elif conditions & SHAKEN:
        dealing, driving = dealing - _EDGE, driving - 4 * _LOST_TO_A_PIP
    elif Condition.INVISIBLE in conditions:
        dealing, safety = dealing + _EDGE, safety + _EDGE
    elif Condition.GRAPPLED in conditions:
        points -= 1
    rounds = _rounds(effect)
    return Sway(rounds * dealing, rounds * safety, rounds * driving, rounds * points)


def _pips(modifier: Modifier) -> float:
    die = (modifier.die + (1 if modifier.die > 0 else -1)) / 2 if modifier.die else 0
    return modifier.bonus + die + _EDGES[modifier.edge]


def _steers(modifier: Modifier) -> bool:
    is_a_check = Roll.CHECK in modifier.rolls and modifier.ability in (None, Ability.DEX)
    return is_a_check and modifier.when in (None, When.STEERING)


def _rounds(effect: Effect) -> float:
    if effect.ends_on & {Lapse.USED, Lapse.ATTACKED, Lapse.ATTACKS}:
        return 0.8
    is_shaky = effect.save_ends or effect.escape_dc or effect.holds or Lapse.DAMAGED in effect.ends_on
    return min(HORIZON if effect.rounds is None else max(1, effect.rounds), 1.7 if is_shaky else HORIZON)
