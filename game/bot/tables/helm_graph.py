"""The helm's rules unrolled into a graph of what may follow what, by asking `game.rules.driving.helm`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.bot.tables.ground import Flags, Indices
from game.rules.driving import helm
from game.rules.driving.control import can_slip
from game.rules.driving.helm import Handling, Spent, Steering, TurnKind
from game.rules.refusal import Reason
from game.rules.space.footing import Going
from game.rules.space.grid import Diagonals, Facing
from game.rules.values import replace

FASTEST = 1_500
"""The most feet a segment that are planned for. Only components can make a rig faster than a frame may be."""

_Moment = tuple[Spent, bool, bool, bool]
"""What is spent, whether the next diagonal is the long one, whether the facing is diagonal, and `is_fast`."""


class Bend(NamedTuple):
    """A way to make the turn."""

    extra: int
    """Segments committed outright before it."""
    kind: TurnKind
    dc: int | None
    after: "tuple[HelmNode, HelmNode]"
    """On a straight facing, and on a diagonal one."""


@dataclass(frozen=True, slots=True, eq=False)
class HelmNode:
    """A moment of a helm turn. Moments with the same future are one node."""

    number: int
    diagonal: bool
    length: int
    """The feet that the next step covers."""
    after: "tuple[None, HelmNode | None, HelmNode | None]"
    """By the next step's `Going`."""
    bends: tuple[Bend, ...]
    keeps_action: bool
    is_fast: bool
    """The last step was one that a hazard would call for a check in. Only a graph `by_band` tells."""
    steps: int
    """The most steps that are left, straight on."""


class _WaysOn(NamedTuple):
    """What the helm allows at a moment."""

    length: int
    steps: list[_Moment | None]
    """After a step onto clear ground, and onto difficult."""
    turns: list[tuple[int, Steering]]
    """Each with the segments committed outright before it."""
    moments: list[_Moment]
    """All that those lead to."""


class HelmGraph:
    """Every node that one machine's helm turn has been asked about."""

    def __init__(self, handling: Handling, diagonals: Diagonals, tells_bands: bool = False) -> None:
        self.handling, self.diagonals, self.tells_bands = handling, diagonals, tells_bands
        self._by_moment: dict[_Moment, HelmNode] = {}
        self._by_future: dict[object, HelmNode] = {}
        self._arrays: tuple[Indices, Indices] = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self.fresh = self.at(Spent(), False, False), self.at(Spent(), False, True)
        """The start of a helm turn, on a straight facing and on a diagonal one."""
        self.whole_turn = tuple(self._by_future.values())
        """Those and all that they lead to, each after any that may follow it."""

    def __repr__(self) -> str:
        return f"HelmGraph({self.handling!r}, {self.diagonals}, {self.tells_bands})"

    def at(self, spent: Spent, odd_diagonal: bool, diagonal: bool) -> HelmNode:
        if spent.feet > FASTEST:
            spent = replace(spent, feet=FASTEST)
        moment = spent, odd_diagonal, diagonal, False
        if (node := self._by_moment.get(moment)) is None:
            self._unroll(moment)
            node = self._by_moment[moment]
        return node

    def arrays(self) -> tuple[Indices, Indices]:
        """By a node's number, which is 0 for none, plus a `Going`: the next number, and the step's feet."""
        if len(self._arrays[0]) != 3 * (len(self._by_future) + 1):
            nodes = self._by_future.values()
            after = [each.number if each else 0 for node in nodes for each in node.after]
            lengths = [node.length for node in nodes for _ in node.after]
            self._arrays = np.array([0, 0, 0, *after]), np.array([0, 0, 0, *lengths])
        return self._arrays

    def fast(self) -> Flags:
        """`is_fast`, by a node's number."""
        return np.array([False, *(node.is_fast for node in self._by_future.values())]).repeat(3)

    def _unroll(self, first: _Moment) -> None:
        """Make a moment's node after all that follow it. They are too many to recurse through."""
        waiting = [(first, self._ways_on(first))]
        while waiting:
            moment, ways = waiting[-1]
            if unknown := next((each for each in ways.moments if each not in self._by_moment), None):
                waiting.append((unknown, self._ways_on(unknown)))
            else:
                self._by_moment[moment] = self._node(moment, ways)
                waiting.pop()

    def _ways_on(self, moment: _Moment) -> _WaysOn:
        spent, odd_diagonal, diagonal, is_fast = moment
        length, odd = self.diagonals.stride(Facing.NE if diagonal else Facing.N, odd_diagonal)
        paid = (helm.step(spent, self.handling, length * going) for going in (Going.CLEAR, Going.DIFFICULT))
        steps = [
            None if isinstance(each, Reason) else (each, odd, diagonal, self._slips(each)) for each in paid
        ]
        turns = [] if self.handling.steers_freely else list(helm.turns(spent, self.handling))
        turned = [(turn.spent, odd_diagonal, way, is_fast) for _, turn in turns for way in (False, True)]
        return _WaysOn(length, steps, turns, [*filter(None, steps), *turned])

    def _slips(self, paid: Spent) -> bool:
        return self.tells_bands and can_slip(paid, self.handling.steers_freely)

    def _node(self, moment: _Moment, ways: _WaysOn) -> HelmNode:
        (spent, odd, diagonal, is_fast), known = moment, self._by_moment
        clear, difficult = (known[step] if step else None for step in ways.steps)
        bends = tuple(
            Bend(
                extra,
                turn.kind,
                turn.dc,
                (known[turn.spent, odd, False, is_fast], known[turn.spent, odd, True, is_fast]),
            )
            for extra, turn in ways.turns
        )
        future = diagonal, ways.length, (None, clear, difficult), bends, spent.action is None, is_fast
        if future not in self._by_future:
            number = 3 * (len(self._by_future) + 1)
            self._by_future[future] = HelmNode(number, *future, clear.steps + 1 if clear else 0)
        return self._by_future[future]


@lru_cache(maxsize=128)
def helm_graph(handling: Handling, diagonals: Diagonals) -> HelmGraph:
    return HelmGraph(handling._replace(speed=min(handling.speed, FASTEST)), diagonals)


@lru_cache(maxsize=32)
def by_band(graph: HelmGraph) -> HelmGraph:
    """The same, with the steps that could slip told apart. It has more nodes, so only hazards call for it."""
    return HelmGraph(graph.handling, graph.diagonals, tells_bands=True)
