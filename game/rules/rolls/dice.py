"""Dice, the rolls that use them, and where their faces come from."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache

from game.rules.refusal import Reason, Refusal
from game.rules.values import frozen, replace


@frozen
class Dice:
    """So many dice and a flat bonus. No dice at all is a fixed amount."""

    count: int
    sides: int
    bonus: int = 0
    others: tuple[tuple[int, int], ...] = ()
    """Further kinds of die, each as a count and its sides."""

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        kinds = "+".join(f"{count}d{sides}" for count, sides in self.kinds)
        return kinds + (f"{self.bonus:+}" if self.bonus else "")

    def __add__(self, other: "Dice") -> "Dice":
        counts: Counter[int] = Counter()
        for count, sides in (*self.kinds, *other.kinds):
            counts[sides] += count
        first, *others = [(count, sides) for sides, count in counts.items() if count] or [(0, 1)]
        return Dice(*first, self.bonus + other.bonus, tuple(others))

    def plus(self, bonus: int) -> "Dice":
        return replace(self, bonus=self.bonus + bonus)

    @property
    def kinds(self) -> tuple[tuple[int, int], ...]:
        return (self.count, self.sides), *self.others

    @property
    def each(self) -> list[int]:
        """The sides of every die."""
        return [sides for count, sides in self.kinds for _ in range(count)]

    @property
    def bare(self) -> "Dice":
        return replace(self, bonus=0)

    @property
    def doubled(self) -> "Dice":
        """Twice the dice, with the same bonus."""
        return self + self.bare

    @property
    def mean(self) -> float:
        return sum(count * (sides + 1) / 2 for count, sides in self.kinds) + self.bonus


NO_DICE = Dice(0, 1)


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
    HEAL = "heal"
    EXTRA = "extra"
    BONUS = "bonus"
    RECHARGE = "recharge"
    CONCENTRATION = "concentration"
    DEATH = "death"


class Edge(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


def edge_from(advantage: bool, disadvantage: bool) -> Edge | None:
    """Advantage and disadvantage cancel, however many of each there are."""
    if advantage == disadvantage:
        return None
    return Edge.ADVANTAGE if advantage else Edge.DISADVANTAGE


D20_TESTS = (Roll.ATTACK, Roll.SAVE, Roll.CONTROL, Roll.MISHAP, Roll.CHECK, Roll.FIX, Roll.ENGINE)
"""The rolls in play that can have advantage."""

AMOUNTS = (Roll.DAMAGE, Roll.EXTRA, Roll.HEAL, Roll.RAM, Roll.RAM_PLATE, Roll.SPIKES, Roll.CRASH)
"""The other rolls that a bonus makes sense on. The rest are read off a table."""


@frozen
class Favour:
    """What the game master gives, or takes from, a unit's roll of one name."""

    roll: Roll
    edge: Edge | None = None
    bonus: int = 0


@frozen
class Boost:
    """What one effect does to one d20 test, for better or for worse."""

    name: str
    edge: Edge | None = None
    bonus: int = 0
    die: int = 0
    """The sides of a die to add. A negative one is taken away."""
    used_up: str | None = None
    """The effect's id, if it serves for one roll."""


@frozen
class Reaction:
    power: str
    """Its id."""
    level: int | None = None


@frozen
class RollKey:
    """One roll within a move."""

    roll: Roll
    by: str
    occurrence: int = 0
    """How many rolls of that name the unit has already made in the move."""


def combined(a: Edge | None, b: Edge | None) -> Edge | None:
    """Two edges on one roll. Opposite ones cancel."""
    return edge_from(Edge.ADVANTAGE in (a, b), Edge.DISADVANTAGE in (a, b))


REACT = "react"

Table = Mapping[tuple[str, str | None], int | Reaction]
"""What real dice showed, summed, by roll name and unit. A unit of None serves every unit.

Under `REACT` is the reaction that a creature takes if it can.
"""

Cast = tuple[tuple[int, ...], int, bool]
"""How dice fell: their faces if known, the number that counts, and whether real dice had a part."""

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
        return possible(roll, dice, shown) if isinstance(shown, int) else None

    def reaction(self, by: str) -> Reaction | None:
        told = self._table.get((REACT, by))
        return told if isinstance(told, Reaction) else None

    def cast(self, roll: Roll, by: str, dice: Dice, edge: Edge | None = None) -> Cast:
        """The table's number for a roll if there is one, and otherwise the seed's dice."""
        if (shown := self.typed(roll, by, dice)) is not None:
            return (), shown, True
        faces = self.throw(2 if edge else dice.count, dice.sides)
        for count, sides in dice.others:
            faces += self.throw(count, sides)
        return faces, counted(faces, edge), False

    def throw(self, count: int, sides: int) -> tuple[int, ...]:
        """The faces of the seed's next dice. The position moves on past them."""
        stream, dice = _stream(self.seed), range(self.position + 1, self.position + count + 1)
        self.position += count
        return tuple([_scramble((stream + die * 0x9E3779B97F4A7C15) & _WORD) % sides + 1 for die in dice])


def counted(faces: tuple[int, ...], edge: Edge | None) -> int:
    """The sum, or with an edge the higher or the lower."""
    if edge is None:
        return sum(faces)
    return max(faces) if edge is Edge.ADVANTAGE else min(faces)


def possible(roll: Roll, dice: Dice, shown: int) -> int:
    """A number that real dice are said to show. Raises `Refusal` if they cannot."""
    if not len(dice.each) <= shown <= sum(dice.each):
        raise Refusal(Reason.IMPOSSIBLE_ROLL, roll=roll, shown=shown, dice=dice.bare)
    return shown


@lru_cache(maxsize=16)
def _stream(seed: int) -> int:
    return _scramble(seed & _WORD)


def _scramble(word: int) -> int:
    """SplitMix64's output function."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31
