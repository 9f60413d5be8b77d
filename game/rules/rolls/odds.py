"""Exact odds. A rule's arithmetic is written once, for a rolled number and for an array alike."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.rules.events import Mishap
from game.rules.powers.vocabulary import Payload
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Dice, Edge
from game.rules.values import frozen, replace

Numbers = NDArray[np.int64]
Amount = TypeVar("Amount", int, Numbers)
"""One rolled number, or every number that could be rolled."""


def only_if(condition: Any, amount: Amount) -> Amount:
    """The amount where a condition holds, and 0 elsewhere. An array of conditions cannot go in an `if`."""
    kept: Amount = amount * condition
    return kept


@frozen
class Spread:
    """The chance of each whole number. A value may be listed more than once."""

    values: Numbers
    chances: NDArray[np.float64]

    @staticmethod
    @lru_cache(maxsize=512)
    def of(dice: Dice) -> "Spread":
        chances = np.ones(1)
        for sides in dice.each:
            chances = np.convolve(chances, np.full(sides, 1 / sides))
        return Spread(np.arange(len(chances)) + len(dice.each) + dice.bonus, chances)

    @staticmethod
    def certain(value: int) -> "Spread":
        return Spread.of(Dice(0, 1, value))

    @staticmethod
    @lru_cache(maxsize=16)
    def die(sides: int, edge: Edge | None) -> "Spread":
        """The face that counts."""
        faces = np.arange(1, sides + 1)
        if edge is None:
            return Spread(faces, np.full(sides, 1 / sides))
        highest = (2 * faces - 1) / sides**2
        return Spread(faces, highest if edge is Edge.ADVANTAGE else highest[::-1])

    @staticmethod
    def either(cases: Iterable[tuple[float, "Spread"]]) -> "Spread":
        """One of several spreads, each with its chance."""
        weights, spreads = zip(*cases, strict=True)
        return Spread(
            np.concatenate([spread.values for spread in spreads]),
            np.concatenate(
                [weight * spread.chances for weight, spread in zip(weights, spreads, strict=True)]
            ),
        )

    def __add__(self, other: "Spread") -> "Spread":
        """The sum of two independent rolls."""
        values = np.add.outer(self.values, other.values).ravel()
        least = values.min()
        chances = np.bincount(values - least, np.outer(self.chances, other.chances).ravel())
        return Spread(np.arange(len(chances)) + least, chances.astype(float))

    def or_higher(self, other: "Spread") -> "Spread":
        """The higher of two independent rolls, neither of which is below 0."""
        values = np.maximum.outer(self.values, other.values).ravel()
        chances = np.bincount(values, np.outer(self.chances, other.chances).ravel())
        return Spread(np.arange(len(chances)), chances.astype(float))

    def map(self, rule: Callable[[Numbers], Numbers]) -> "Spread":
        """After a rule has been applied to every value."""
        return Spread(rule(self.values), self.chances)

    def at_least(self, value: int) -> float:
        """The chance of that value or more."""
        return float(self.chances[self.values >= value].sum())

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances)


@lru_cache(maxsize=1 << 12)
def chance(check: Check) -> float:
    """The chance that a check passes."""
    if check.fails:
        return 0.0
    die = Spread.die(check.sides, check.edge)
    added = added_by_dice(check)
    return float(
        sum(
            p * q
            for face, p in enumerate(die.chances.tolist(), 1)
            for more, q in zip(added.values.tolist(), added.chances.tolist(), strict=True)
            if check.passes(face, more)
        )
    )


def failure(save: Check | None) -> float:
    """The chance that a save fails. With none to make, it is certain."""
    return 1 - chance(save) if save else 1.0


def added_by_dice(check: Check) -> Spread:
    """What a check's further dice come to."""
    added = Spread.certain(0)
    for boost in check.boosts:
        if boost.die:
            die = Spread.of(Dice(1, abs(boost.die)))
            added += die if boost.die > 0 else die.map(np.negative)
    return added


def thrown(check: Check) -> Spread:
    """All of a check's dice together, without its modifier."""
    die = Spread.die(check.sides, check.edge)
    return die + added_by_dice(check) if check.boosts else die


def contest_chance(ours: Check, theirs: Check) -> float:
    """That our total is the higher."""
    lead = thrown(ours) + thrown(theirs).map(np.negative)
    return lead.at_least(theirs.modifier - ours.modifier + 1)


Mishaps = tuple[float, float, float, float]
"""The chance of each `Mishap`, in its order."""

NO_MISHAP: Mishaps = (1.0, 0.0, 0.0, 0.0)


@frozen
class Stake:
    """What a move may do to one unit, later crashes aside."""

    unit: str
    damage: float = 0.0
    """The mean after thresholds, without regard to the hit points left."""
    hurt: float = 0.0
    felled: float = 0.0
    """The chance that it is taken to 0 HP."""
    floored: float = 0.0
    """The chance that the move itself knocks it prone or overturns it."""
    mishaps: Mishaps = NO_MISHAP
    malfunction: float = 0.0
    dice: tuple[Dice, ...] = ()
    save: Check | None = None
    overturned: float = 0.0
    """The chance that a machine ends on its roof, by any cause."""
    healed: float | None = None
    """The mean, up to the hit points that it lacks."""
    afflictions: tuple[tuple[Payload, float], ...] = ()
    """Each effect, fall or push, with the chance that it comes."""

    def if_it_comes(self, share: float) -> "Stake":
        """For a blow that falls only with some chance."""
        if share == 1:
            return self
        _, wobble, skid, rollover = (share * each for each in self.mishaps)
        return replace(
            self,
            damage=share * self.damage,
            hurt=share * self.hurt,
            felled=share * self.felled,
            floored=share * self.floored,
            mishaps=(1 - wobble - skid - rollover, wobble, skid, rollover),
            malfunction=share * self.malfunction,
            overturned=share * self.overturned,
        )


@frozen
class Odds:
    """What a move may do."""

    checks: tuple[Check, ...] = ()
    """The rolls that decide it, other than its targets' saves."""
    success: float | None = None
    """The chance that the mover's own check, attack or contest succeeds."""
    mishaps: Mishaps = NO_MISHAP
    """What may befall the moving rig."""
    stakes: tuple[Stake, ...] = ()

    @property
    def damage(self) -> dict[str, float]:
        return {stake.unit: stake.damage for stake in self.stakes}

    @property
    def risk(self) -> float:
        return 1 - self.mishaps[Mishap.NONE]

    @property
    def rolls_dice(self) -> bool:
        return bool(self.checks) or any(stake.dice or stake.save or stake.healed for stake in self.stakes)
