"""What 5e's classes get by level, where an export does not say."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil

from game.rules.units.stats import Ability

TOP_LEVEL = 20

_SLOTS_GAINED = (
    "11",
    "1",
    "122",
    "2",
    "33",
    "3",
    "4",
    "4",
    "45",
    "5",
    "6",
    "",
    "7",
    "",
    "8",
    "",
    "9",
    "5",
    "6",
    "7",
)
"""The levels of the slots that a full caster gains at each of its own."""
_FURTHER_ATTACKS = {"fighter": (5, 11, 20), "barbarian": (5,), "monk": (5,), "paladin": (5,), "ranger": (5,)}
_PREPARERS = ("artificer", "cleric", "druid", "paladin", "wizard")


@dataclass(frozen=True, slots=True)
class Progression:
    """How fast a class gains spell slots."""

    divisor: int
    rounds_up: bool = False
    is_pact: bool = False


FULL, HALF, THIRD = Progression(1), Progression(2), Progression(3)
EARLY_HALF, PACT = Progression(2, rounds_up=True), Progression(1, is_pact=True)


@dataclass(frozen=True, slots=True)
class Class:
    id: str
    level: int
    progression: Progression | None = None
    ability: Ability | None = None
    """That of its spells."""

    @property
    def attacks(self) -> int:
        return 1 + sum(self.level >= level for level in _FURTHER_ATTACKS.get(self.id, ()))

    @property
    def prepares_spells(self) -> bool:
        return self.id in _PREPARERS


def proficiency_bonus(level: int) -> int:
    """By level or by challenge rating."""
    return max(2, 1 + ceil(level / 4))


def full_slots(caster_level: int) -> list[int]:
    gained = "".join(_SLOTS_GAINED[: max(0, caster_level)])
    return [gained.count(level) for level in sorted(set(gained))]


def spell_slots(classes: Sequence[Class]) -> list[int]:
    """Without pact slots. A class that shares its slots with no other rounds its levels up."""
    casters = [(each.level, way) for each in classes if (way := each.progression) and not way.is_pact]
    shares = [(ceil(level / way.divisor), level // way.divisor, way.rounds_up) for level, way in casters]
    shares = [(up, down, rounds_up) for up, down, rounds_up in shares if down or rounds_up]
    return full_slots(sum(up if rounds_up or len(shares) == 1 else down for up, down, rounds_up in shares))


def pact_slots(classes: Sequence[Class]) -> list[int]:
    level = sum(each.level for each in classes if each.progression == PACT)
    count = sum(level >= least for least in (1, 2, 11, 17))
    return [0] * (min(5, ceil(level / 2)) - 1) + [count] if level else []


def added(slots: Sequence[int], more: Sequence[int]) -> list[int]:
    total = [sum(pair) for pair in zip_longest(slots, more, fillvalue=0)]
    while total and not total[-1]:
        total.pop()
    return total


def cantrip_dice(level: int) -> int:
    return 1 + sum(level >= least for least in (5, 11, 17))


def martial_arts_die(level: int) -> int:
    return 2 + 2 * cantrip_dice(level)


def unarmored_movement(level: int) -> int:
    return 5 + 5 * ((level + 2) // 4) if level > 1 else 0
