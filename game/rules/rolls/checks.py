"""Checks, saves and attack rolls, as they stand before the die is thrown."""

from game.rules.events import Rule
from game.rules.rolls.dice import Edge, Favour, Roll, combined, edge_from
from game.rules.units.stats import SHAKEN, Ability, Condition, Cover
from game.rules.units.unit import Creature, Unit
from game.rules.values import frozen, replace


@frozen
class Check:
    """One die and a modifier against a number. The resolver rolls it and the odds count its faces."""

    roll: Roll
    rule: Rule
    by: str
    modifier: int
    dc: int | None
    """None in a contest, where only the total matters."""
    edge: Edge | None = None
    sides: int = 20
    fails: bool = False
    """It fails whatever the die would show."""
    is_favoured: bool = False
    """The game master has had a hand in its modifier or its edge."""

    def with_favour(self, favour: Favour) -> "Check":
        edge = combined(self.edge, favour.edge)
        return replace(self, modifier=self.modifier + favour.bonus, edge=edge, is_favoured=True)

    def passes(self, face: int) -> bool:
        """Whether that face would pass. Only an attack has a natural 1 or 20."""
        if self.fails or self.dc is None:
            return False
        if self.roll is Roll.ATTACK and face in (1, 20):
            return face == 20
        return face + self.modifier >= self.dc

    @property
    def needs(self) -> int | None:
        """The lowest face that passes."""
        return next((face for face in range(1, self.sides + 1) if self.passes(face)), None)


def favoured(unit: Unit, check: Check) -> Check:
    """A unit's check, with whatever the game master has given its next roll of that name."""
    for favour in unit.favours:
        if favour.roll is check.roll:
            return check.with_favour(favour)
    return check


def ability_check(
    unit: Unit,
    ability: Ability,
    dc: int | None,
    rule: Rule,
    *,
    roll: Roll = Roll.CHECK,
    bonus: int = 0,
    hampered: bool = False,
) -> Check:
    """With the unit's conditions and favours. `hampered` is a further cause of disadvantage."""
    hampered = hampered or not SHAKEN.isdisjoint(unit.conditions) or Condition.EXHAUSTION in unit.conditions
    modifier = unit.abilities.modifier(ability) + bonus
    edge = edge_from(False, hampered)
    return favoured(unit, Check(roll, rule, unit.name, modifier, dc, edge, fails=_lacks(unit, ability)))


def saving_throw(unit: Unit, ability: Ability, dc: int, rule: Rule, cover: Cover = Cover.NONE) -> Check:
    """With the unit's proficiency, conditions and favours. Cover helps only a DEX save."""
    modifier = unit.abilities.modifier(ability) + (cover.bonus if ability is Ability.DEX else 0)
    if isinstance(unit, Creature):
        modifier += unit.stats.proficiency_bonus if ability in unit.stats.saves else 0
        inert = unit.is_defenceless
    else:
        inert = unit.is_inert
    fails = _lacks(unit, ability) or (inert and ability in (Ability.STR, Ability.DEX))
    dodging = ability is Ability.DEX and isinstance(unit, Creature) and unit.is_dodging
    edge = edge_from(dodging, ability is Ability.DEX and Condition.RESTRAINED in unit.conditions)
    return favoured(unit, Check(Roll.SAVE, rule, unit.name, modifier, dc, edge, fails=fails))


def _lacks(unit: Unit, ability: Ability) -> bool:
    locked = ability is Ability.DEX and Condition.STEERING_LOCKED in unit.conditions
    return locked or unit.abilities.score(ability) == 0
