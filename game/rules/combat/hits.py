"""The arithmetic of a hit, and what it puts at stake. The resolver and the odds both use it."""

from collections.abc import Mapping
from functools import reduce

from game.rules.driving import malfunctions
from game.rules.driving.mishaps import mishap_check, mishap_odds
from game.rules.events import Mishap
from game.rules.house_rules import HouseRules
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Dice
from game.rules.rolls.odds import NO_MISHAP, Amount, Spread, Stake, only_if
from game.rules.units.stats import DamageType, Defences
from game.rules.units.unit import Machine, Unit

Harm = Mapping[DamageType, int]
"""One hit's damage of each kind."""


def halved(amount: Amount) -> Amount:
    """Rounded down."""
    return amount // 2


def felt(amount: Amount, kind: DamageType, defences: Defences) -> Amount:
    """Damage after immunity, resistance and vulnerability. It is never below 0."""
    amount = only_if(kind not in defences.immunities and amount > 0, amount)
    if kind in defences.resistances:
        amount = halved(amount)
    return amount * 2 if kind in defences.vulnerabilities else amount


def past_threshold(amount: Amount, threshold: int) -> Amount:
    """Damage below the threshold is ignored; at or above it, it applies in full."""
    return only_if(amount >= threshold, amount)


def can_be_hurt(unit: Unit) -> bool:
    """Nothing more happens to a hulk, or to a creature that is down and makes no death saves."""
    return not unit.is_destroyed if isinstance(unit, Machine) else unit.hp > 0 or unit.clings_to_life


def defences_against(unit: Unit, is_nonmagical: bool) -> Defences:
    """`is_nonmagical` is true only of a weapon."""
    return unit.defences.against_nonmagical() if is_nonmagical else unit.defences


def trouble_threshold(unit: Unit) -> int | None:
    """The damage at which a hit calls for a rig's mishap check or a vehicle's malfunction."""
    if not isinstance(unit, Machine) or unit.hp == 0:
        return None
    if unit.is_rig:
        return None if unit.is_overturned else unit.design.mishap_threshold
    return unit.design.malfunction_score


def upsets(rules: HouseRules, unit: Unit) -> float:
    """The chance that a hit at its trouble threshold overturns a machine, by a rollover or by Rolled."""
    if not isinstance(unit, Machine) or unit.is_overturned:
        return 0.0
    if unit.is_rig:
        return mishap_odds(mishap_check(unit, rules))[Mishap.ROLLOVER]
    return malfunctions.ROLLED


def taken(unit: Unit, dealt: Spread, kind: DamageType, is_nonmagical: bool = False) -> Spread:
    """The damage that gets through to a unit, from the damage dealt to it."""
    return taken_together(unit, {kind: dealt}, is_nonmagical)


def taken_together(unit: Unit, dealt: Mapping[DamageType, Spread], is_nonmagical: bool = False) -> Spread:
    """The kinds of one hit meet their defences apart, and the threshold together."""
    if not (dealt and can_be_hurt(unit)):
        return Spread.certain(0)
    threshold = unit.damage_threshold
    defences = defences_against(unit, is_nonmagical)
    blows = (Spread(felt(each.values, kind, defences), each.chances) for kind, each in dealt.items())
    return reduce(Spread.__add__, blows).map(lambda amounts: past_threshold(amounts, threshold))


def stake(
    rules: HouseRules,
    unit: Unit,
    hit: Spread,
    dice: tuple[Dice, ...],
    *,
    total: Spread | None = None,
    save: Check | None = None,
    floored: float = 0.0,
    overturned: float | None = None,
) -> Stake:
    """What a unit risks from a hit that has met its defences. `total` adds any lesser hits.

    `overturned` is given where more than that hit's own trouble could cause it.
    """
    total = total or hit
    trouble = trouble_threshold(unit)
    troubled = 0.0 if trouble is None else hit.at_least(max(1, trouble))
    rig = unit if isinstance(unit, Machine) and unit.is_rig else None
    if overturned is None:
        overturned = troubled * upsets(rules, unit) if troubled else 0.0
    return Stake(
        unit.name,
        damage=total.mean,
        hurt=total.at_least(1),
        felled=total.at_least(unit.hp + unit.temp_hp) if unit.hp else 0.0,
        floored=floored,
        mishaps=mishap_odds(mishap_check(rig, rules), troubled) if rig and troubled else NO_MISHAP,
        malfunction=0.0 if rig else troubled,
        dice=dice,
        save=save,
        overturned=overturned,
    )
