"""A power's numbers in one creature's hands, at one level of slot."""

from game.rules.powers.vocabulary import AttackKind, Damage, Payload, Power
from game.rules.rolls.dice import NO_DICE, Dice
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.stat_block import StatBlock, Weapon
from game.rules.units.stats import DamageType
from game.rules.values import replace


def payload_of(stats: StatBlock, power: Power, level: int | None) -> Payload:
    payload = replace(power.payload, dc=power.payload.dc or stats.casting_dc)
    if not payload.damage:
        return payload
    first, *others = payload.damage
    return replace(payload, damage=(replace(first, dice=amount_of(stats, power, level, first.dice)), *others))


def amount_of(stats: StatBlock, power: Power, level: int | None, dice: Dice) -> Dice:
    """Its damage, healing or temporary hit points."""
    if power.higher:
        dice = sum([power.higher] * _above(power, level), dice)
    return dice.plus(
        (stats.casting_modifier if power.adds_modifier else 0) + (stats.level if power.adds_level else 0)
    )


def most_targets(power: Power, level: int | None) -> int:
    return power.targets + power.higher_targets * _above(power, level)


def weapon_of(stats: StatBlock, power: Power, level: int | None) -> Weapon:
    """What a power attacks with. For one with no attack roll, this still gives its name, range and damage."""
    payload = payload_of(stats, power, level)
    first, *others = payload.damage or (Damage(NO_DICE),)
    on_hit = [Payload(tuple(others))] if others else []
    if payload.afflicts:
        on_hit.append(replace(payload, damage=()))
    feet = max(SQUARE_FEET, power.range + (power.area.feet if power.area else 0))
    is_melee = power.attack is AttackKind.MELEE
    return Weapon(
        power.name,
        first.dice,
        first.type or DamageType.FORCE,
        stats.casting_attack if power.bonus is None else power.bonus,
        reach=feet if is_melee else 0,
        range=None if is_melee else (feet, feet),
        magical=power.is_a_spell,
        finesse=False,
        on_hit=tuple(on_hit),
        is_a_power=True,
    )


def _above(power: Power, level: int | None) -> int:
    return (level or 0) - (power.level or 0)
