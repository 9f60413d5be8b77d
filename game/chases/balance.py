"""Finding the head start, by having the computer play both sides.

The work is counted in rounds played and never in seconds, so a slow machine reaches the same answer.
"""

from collections.abc import Callable
from dataclasses import dataclass

from game.chases.order import ChaseOrder
from game.chases.rigs import ACES, NOVICES, PARTNERS, REGULARS, RUNNERS, VETERANS
from game.chases.starting_grid import LEAST_HEAD_START, Handicap
from game.lab.trial import open_trial
from game.rules.state import State

FAIR_SHARE = 0.2
"""The least that each side should win."""

_ENOUGH_GAMES = 20
_USUAL_ROUNDS, _LEAST_GAMES, _MOST_ROUNDS = 360, 40, 800
"""The search ends after the usual rounds, unless games are so long that too few have been played."""
_BATCH = 5
_RUNG = 0.06
"""About how much one rung of the ladder adds to the runners' chances."""
_TREND_GAMES = 10
"""How many of a rung's own games it takes to count for as much as the trend."""


@dataclass(slots=True)
class TrialRecord:
    """How the trial games at one handicap went."""

    games: int = 0
    escapes: int = 0
    draws: int = 0
    rounds: int = 0

    @property
    def catches(self) -> int:
        return self.games - self.escapes - self.draws

    @property
    def is_fair(self) -> bool:
        return min(self.escapes, self.catches) >= FAIR_SHARE * self.games

    def add(self, end: State) -> None:
        winner = end.result and end.result.winner
        self.games += 1
        if winner == RUNNERS:
            self.escapes += 1
        elif winner is None:
            self.draws += 1
        self.rounds += end.round


class HandicapSearch:
    """A hunt along a ladder of handicaps for the share of escapes that the difficulty asks."""

    def __init__(self, order: ChaseOrder) -> None:
        self._order, self._ladder = order, _ladder(order)
        self._records = [TrialRecord() for _ in self._ladder]
        usual = self._ladder.index(Handicap(80, PARTNERS, VETERANS))
        self._rung = usual + round((order.difficulty.escapes - 0.5) / _RUNG)

    @property
    def games(self) -> int:
        return sum(record.games for record in self._records)

    @property
    def is_over(self) -> bool:
        return self._records[self._rung].games >= _ENOUGH_GAMES or self._is_spent

    @property
    def best(self) -> tuple[Handicap, TrialRecord]:
        """Of those that have been tried."""
        rung = min((rung for rung, record in enumerate(self._records) if record.games), key=self._fault)
        return self._ladder[rung], self._records[rung]

    def try_next(self, start: Callable[[Handicap], State]) -> None:
        """Play a few games at the most promising handicap."""
        trial = open_trial(start(self._ladder[self._rung]))
        for _ in range(_BATCH):
            self._records[self._rung].add(trial.play(self._order.seed, self.games).state)
            if self._is_spent:
                break
        self._rung = min(range(len(self._ladder)), key=self._fault)

    @property
    def _is_spent(self) -> bool:
        rounds = sum(record.rounds for record in self._records)
        return rounds >= (_USUAL_ROUNDS if self.games >= _LEAST_GAMES else _MOST_ROUNDS)

    def _fault(self, rung: int) -> float:
        order, record = self._order, self._records[rung]
        games = record.games + _TREND_GAMES
        escapes = (record.escapes + _TREND_GAMES * self._trend(rung)) / games
        # Games that end too soon or not at all count against it, and having been tried counts for it.
        too_short = max(0, order.length.least_rounds * record.games - record.rounds) / 4
        doubts = too_short + 3 * record.draws - 0.15 * record.games
        return abs(escapes - order.difficulty.escapes) + doubts / games

    def _trend(self, rung: int) -> float:
        """The runners' chance at a rung, going by every game so far, and most by the nearest."""
        total = weight = 0.0
        for other, record in enumerate(self._records):
            nearness = 1 / (1 + abs(rung - other))
            total += nearness * (record.escapes + record.games * _RUNG * (rung - other))
            weight += nearness * record.games
        return total / weight


def _ladder(order: ChaseOrder) -> list[Handicap]:
    """From worst for the runners to best. Crews change only where no head start would be enough."""
    least, longest = LEAST_HEAD_START, order.length.longest_head_start
    return [
        *(Handicap(feet, REGULARS, ACES) for feet in (least, least + 30)),
        *(Handicap(feet, VETERANS, VETERANS) for feet in (least, least + 30)),
        *(Handicap(feet, PARTNERS, VETERANS) for feet in range(least, longest, 30)),
        *(Handicap(feet, PARTNERS, REGULARS) for feet in (longest - 60, longest)),
        *(Handicap(feet, ACES, NOVICES) for feet in (longest - 120, longest - 60, longest)),
        # A rig that crawls needs most of the road behind it.
        *(Handicap(longest * sixths // 30 * 5, ACES, NOVICES) for sixths in range(8, 21, 2)),
    ]
