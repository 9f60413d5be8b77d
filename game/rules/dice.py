"""Dice, the rolls that use them, and where their faces come from."""

from collections.abc import Mapping
from enum import StrEnum

from game.rules.refusal import Reason, Refusal
from game.rules.values import frozen


@frozen
class Dice:
    """So many dice and a flat bonus. No dice at all is a fixed amount."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def doubled(self) -> "Dice":
        """Twice the dice, with the same bonus."""
        return Dice(2 * self.count, self.sides, self.bonus)

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus


class Roll(StrEnum):
    """Every roll has a name, by which a moves file can fix it."""

    INITIATIVE = "initiative"
    CONTROL = "control"
    MISHAP = "mishap"
    SKID = "skid"
    SAVE = "save"
    RAM = "ram"
    RAM_PLATE = "ram-plate"
    SPIKES = "spikes"
    CRASH = "crash"
    ATTACK = "attack"
    DAMAGE = "damage"
    OVERHEAT = "overheat"
    MALFUNCTION = "malfunction"
    WEAPON = "weapon"
    LANDING = "landing"
    ENGINE = "engine"
    FIX = "fix"
    REPAIR = "repair"
    CHECK = "check"


class Edge(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


def edge_from(advantage: bool, disadvantage: bool) -> Edge | None:
    """Advantage and disadvantage cancel, however many of each there are."""
    if advantage == disadvantage:
        return None
    return Edge.ADVANTAGE if advantage else Edge.DISADVANTAGE


Table = Mapping[tuple[Roll, str | None], int]
"""What real dice showed, summed, by roll name and unit. A unit of None serves every unit."""

_WORD = (1 << 64) - 1


class Cup:
    """The dice for one move: those rolled at the table, and otherwise the seed's.

    The nth die of a seed is a hash of the two, so a position is all that undo and saves need.
    """

    def __init__(self, seed: int, position: int = 0, table: Table | None = None) -> None:
        self.seed = seed
        self.position = position
        self._table = table or {}

    def typed(self, roll: Roll, by: str, dice: Dice) -> int | None:
        """What the table's dice showed for a roll, if they were rolled."""
        if not self._table:
            return None
        shown = self._table.get((roll, by), self._table.get((roll, None)))
        if shown is not None and not dice.count <= shown <= dice.count * dice.sides:
            raise Refusal(Reason.IMPOSSIBLE_ROLL, roll=roll, shown=shown, dice=Dice(dice.count, dice.sides))
        return shown

    def throw(self, count: int, sides: int) -> tuple[int, ...]:
        stream, dice = _scramble(self.seed & _WORD), range(self.position + 1, self.position + count + 1)
        self.position += count
        return tuple([_scramble((stream + die * 0x9E3779B97F4A7C15) & _WORD) % sides + 1 for die in dice])


def _scramble(word: int) -> int:
    """SplitMix64's output function."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31
