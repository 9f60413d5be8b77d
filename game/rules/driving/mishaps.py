"""The arithmetic of mishaps: which check is made, and how bad a miss is."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

import numpy as np

from game.rules.events import Mishap, Rolled, Rule
from game.rules.house_rules import HouseRules
from game.rules.rolls.checks import Check, ability_check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import NO_MISHAP, Amount, Mishaps, only_if, thrown
from game.rules.units.stats import Ability
from game.rules.units.unit import Machine
from game.rules.values import replace

SKID_SAVE_DC = 10
BREAKDOWN_SAVE_DC = 12


def severity(missed_by: Amount, margins: tuple[int, ...]) -> Amount:
    """The `Mishap` that follows from missing a check by so much."""
    grade: Any = np.searchsorted((1, *margins), missed_by, side="right")
    return cast(Amount, grade)


def mishap_check(rig: Machine, rules: HouseRules) -> Check:
    """The rig's own check, after a hit at or above its mishap threshold."""
    check = ability_check(rig, Ability.DEX, rules.mishap_dc, Rule.MISHAP_THRESHOLD, roll=Roll.MISHAP)
    return replace(check, margins=rules.margins)


def missed_by(check: Check, face: Amount) -> Amount:
    """How far a face falls short of the DC. 0 or less is a pass."""
    assert check.dc is not None
    missed = check.dc - check.modifier - face
    # A check that cannot pass is missed by at least 1.
    return missed + only_if(missed < 1, 1 - missed) if check.fails else missed


def fell_short(check: Check, rolled: Rolled) -> int:
    """By how much a check was missed, with the bonus that it had in the end."""
    return missed_by(replace(check, modifier=rolled.dice.bonus), rolled.natural)


def mishap_odds(check: Check, called_for: float = 1.0) -> Mishaps:
    """The chance of each mishap from a check that is only called for with some chance."""
    wobble, skid, rollover = (called_for * share for share in _shares(check))
    return max(0.0, 1 - wobble - skid - rollover), wobble, skid, rollover


@lru_cache(maxsize=256)
def _shares(check: Check) -> list[float]:
    die = thrown(check)
    grades = severity(missed_by(check, die.values), check.margins)
    return [float(die.chances[grades == grade].sum()) for grade in Mishap if grade]


def drives_on(mishaps: Mishaps) -> float:
    """The chance that a rig finishes its open segment after a check, as it may after a wobble."""
    return round(mishaps[Mishap.NONE] + mishaps[Mishap.WOBBLE], 12)


def in_turn(checks: Iterable[Mishaps]) -> Mishaps:
    """The chance of the worst of several mishaps along one line, which a skid or a rollover ends."""
    none, wobble, skid, rollover = NO_MISHAP
    for clean, wobbles, skids, rolls in checks:
        going = none + wobble
        none, wobble = none * clean, none * wobbles + wobble * (clean + wobbles)
        skid, rollover = skid + going * skids, rollover + going * rolls
    return none, wobble, skid, rollover
