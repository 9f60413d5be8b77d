"""The helm's rules unrolled into a graph of what may follow what, by asking `game.rules.helm`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.bot.ground import Indices
from game.rules import helm
from game.rules.footing import Going
from game.rules.grid import Diagonals, Facing
from game.rules.helm import Handling, Spent, TurnKind
from game.rules.refusal import Reason


class Bend(NamedTuple):
    """A way to make the turn."""

    extra: int
    """Segments committed outright before it."""
    kind: TurnKind
    dc: int | None
    after: "tuple[Stage, Stage]"
    """On a straight facing, and on a diagonal one."""


@dataclass(frozen=True, slots=True, eq=False)
class Stage:
    """A moment of a helm turn. Moments with the same future are one stage."""

    number: int
    diagonal: bool
    length: int
    """The feet that the next step covers."""
    after: "tuple[None, Stage | None, Stage | None]"
    """By the next step's `Going`."""
    bends: tuple[Bend, ...]
    keeps_action: bool
    steps: int
    """The most steps that are left, straight on."""


class Stages:
    """Every stage that one machine's helm turn has been asked about."""

    def __init__(self, handling: Handling, diagonals: Diagonals) -> None:
        self.handling, self.diagonals = handling, diagonals
        self._by_moment: dict[tuple[Spent, bool, bool], Stage] = {}
        self._by_future: dict[object, Stage] = {}
        self._arrays: tuple[Indices, Indices] = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self.fresh = self.at(Spent(), False, False), self.at(Spent(), False, True)
        """The start of a helm turn, on a straight facing and on a diagonal one."""

    def at(self, spent: Spent, odd_diagonal: bool, diagonal: bool) -> Stage:
        moment = spent, odd_diagonal, diagonal
        stage = self._by_moment.get(moment)
        if stage is None:
            stage = self._by_moment[moment] = self._unroll(*moment)
        return stage

    def arrays(self) -> tuple[Indices, Indices]:
        """By a stage's number, which is 0 for none, plus a `Going`: the next number, and the step's feet."""
        if len(self._arrays[0]) != 3 * (len(self._by_future) + 1):
            stages = self._by_future.values()
            after = [each.number if each else 0 for stage in stages for each in stage.after]
            lengths = [stage.length for stage in stages for _ in stage.after]
            self._arrays = np.array([0, 0, 0, *after]), np.array([0, 0, 0, *lengths])
        return self._arrays

    def _unroll(self, spent: Spent, odd_diagonal: bool, diagonal: bool) -> Stage:
        length, odd = self.diagonals.stride(Facing.NE if diagonal else Facing.N, odd_diagonal)
        paid = (helm.step(spent, self.handling, length * going) for going in (Going.CLEAR, Going.DIFFICULT))
        clear, difficult = (
            None if isinstance(each, Reason) else self.at(each, odd, diagonal) for each in paid
        )
        bends = () if self.handling.steers_freely else self._bends(spent, odd_diagonal)
        future = diagonal, length, (None, clear, difficult), bends, spent.action is None
        if future not in self._by_future:
            number = 3 * (len(self._by_future) + 1)
            self._by_future[future] = Stage(number, *future, clear.steps + 1 if clear else 0)
        return self._by_future[future]

    def _bends(self, spent: Spent | Reason, odd: bool) -> tuple[Bend, ...]:
        bends, extra = [], 0
        while not isinstance(spent, Reason):
            turn = helm.turn(spent, self.handling)
            # A careful turn before the first segment goes wherever one just after it goes.
            if not isinstance(turn, Reason) and not (extra and turn.dc is None):
                after = self.at(turn.spent, odd, False), self.at(turn.spent, odd, True)
                bends.append(Bend(extra, turn.kind, turn.dc, after))
            spent, extra = helm.commit(spent, self.handling), extra + 1
        return tuple(bends)


@lru_cache(maxsize=128)
def stages(handling: Handling, diagonals: Diagonals) -> Stages:
    return Stages(handling, diagonals)
