"""Checks, saves and attack rolls, as they stand before the die is thrown."""

from collections.abc import Container, Sequence

from game.rules.events import Rule
from game.rules.powers.vocabulary import Effect, Lapse, When
from game.rules.rolls.dice import Boost, Edge, Favour, Roll, combined, edge_from
from game.rules.units.stats import SHAKEN, Ability, Condition, Cover, Skill
from game.rules.units.unit import Creature, Machine, Unit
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
    boosts: tuple[Boost, ...] = ()
    """Their edges and bonuses are already counted. Their dice are not."""
    ability: Ability | None = None
    margins: tuple[int, ...] = ()
    """Of a check that risks a mishap, the least misses for a skid and a rollover."""

    def with_favour(self, favour: Favour) -> "Check":
        edge = combined(self.edge, favour.edge)
        return replace(self, modifier=self.modifier + favour.bonus, edge=edge, is_favoured=True)

    def passes(self, face: int, added: int = 0) -> bool:
        """Whether that face would pass, with what other dice add. Only an attack has a natural 1 or 20."""
        if self.fails or self.dc is None:
            return False
        if self.roll is Roll.ATTACK and face in (1, 20):
            return face == 20
        return face + added + self.modifier >= self.dc

    @property
    def needs(self) -> int | None:
        """The lowest face that passes, before any other die."""
        return next((face for face in range(1, self.sides + 1) if self.passes(face)), None)


def favoured(unit: Unit, check: Check) -> Check:
    """A unit's check, with whatever the game master has given its next roll of that name."""
    for favour in unit.favours:
        if favour.roll is check.roll:
            return check.with_favour(favour)
    return check


def influences_on(unit: Unit, working: Machine | None) -> tuple[Effect, ...]:
    """A unit's traits and effects, with those of the machine whose helm or weapon it is `working`."""
    if working is None or not working.effects:
        return unit.influences
    own = {effect.id for effect in unit.influences}
    return (*unit.influences, *(effect for effect in working.influences if effect.id not in own))


def boosts_of(
    unit: Unit,
    test: Roll,
    ability: Ability | None,
    circumstances: Container[When],
    working: Machine | None = None,
) -> list[Boost]:
    """What traits and effects do to one of a unit's d20 tests."""
    return [
        Boost(
            effect.name, each.edge, each.bonus, each.die, effect.id if Lapse.USED in effect.ends_on else None
        )
        for effect in influences_on(unit, working)
        for each in effect.modifiers
        if test in each.rolls and each.ability in (None, ability)
        if each.when is None or each.when in circumstances
    ]


def modified(unit: Unit, check: Check, helped: bool, hampered: bool, boosts: Sequence[Boost]) -> Check:
    """The one place where a d20 test takes its conditions, its effects and the game master's favours."""
    if boosts:
        edges = [boost.edge for boost in boosts]
        helped, hampered = helped or Edge.ADVANTAGE in edges, hampered or Edge.DISADVANTAGE in edges
        check = replace(
            check, modifier=check.modifier + sum(each.bonus for each in boosts), boosts=tuple(boosts)
        )
    if helped != hampered:
        check = replace(check, edge=edge_from(helped, hampered))
    return favoured(unit, check)


def ability_check(
    unit: Unit,
    ability: Ability,
    dc: int | None,
    rule: Rule,
    *,
    roll: Roll = Roll.CHECK,
    bonus: int = 0,
    hampered: bool = False,
    working: Machine | None = None,
) -> Check:
    """`hampered` is a further cause of disadvantage."""
    hampered = hampered or not SHAKEN.isdisjoint(unit.conditions) or Condition.EXHAUSTION in unit.conditions
    modifier, fails = unit.abilities.modifier(ability) + bonus, _lacks(unit, ability)
    check = Check(roll, rule, unit.name, modifier, dc, fails=fails, ability=ability)
    circumstance = When.STEERING if roll is Roll.CONTROL or rule is Rule.HANDLING else When.NOT_STEERING
    boosts = boosts_of(unit, Roll.CHECK, ability, (circumstance,), working)
    return modified(unit, check, False, hampered, boosts)


def skill_check(unit: Unit, skill: Skill, dc: int | None, rule: Rule) -> Check:
    usual = unit.abilities.modifier(skill.ability)
    bonus = unit.stats.skill_bonus(skill) - usual if isinstance(unit, Creature) else 0
    return ability_check(unit, skill.ability, dc, rule, bonus=bonus)


def saving_throw(
    unit: Unit,
    ability: Ability,
    dc: int,
    rule: Rule,
    cover: Cover = Cover.NONE,
    circumstances: Container[When] = (),
    roll: Roll = Roll.SAVE,
) -> Check:
    """Cover helps only a DEX save."""
    modifier = unit.abilities.modifier(ability) + (cover.bonus if ability is Ability.DEX else 0)
    if isinstance(unit, Creature):
        modifier += unit.stats.save_bonus + (
            unit.stats.proficiency_bonus if ability in unit.stats.saves else 0
        )
        inert = unit.is_defenceless
    else:
        inert = unit.is_inert
    fails = _lacks(unit, ability) or (inert and ability in (Ability.STR, Ability.DEX))
    dodging = ability is Ability.DEX and isinstance(unit, Creature) and unit.is_dodging
    restrained = ability is Ability.DEX and Condition.RESTRAINED in unit.conditions
    check = Check(roll, rule, unit.name, modifier, dc, fails=fails, ability=ability)
    return modified(unit, check, dodging, restrained, boosts_of(unit, Roll.SAVE, ability, circumstances))


def _lacks(unit: Unit, ability: Ability) -> bool:
    locked = ability is Ability.DEX and Condition.STEERING_LOCKED in unit.conditions
    return locked or unit.abilities.score(ability) == 0
