"""What a batch of games showed. Amounts are means for one game, unless they say otherwise."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.errors import FileError
from game.files.schema.spelling import match_name
from game.lab import estimates
from game.lab.deciders import Decider
from game.lab.estimates import Estimate
from game.lab.tally import DECIDERS, ENDINGS, MISHAPS, NOBODY, Tally, Toll, Trouble
from game.lab.trial import Trial, game_seed
from game.rules.driving.helm import TurnKind
from game.rules.game import Game
from game.rules.space.grid import Point
from game.rules.state import Result
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Condition
from game.rules.units.unit import Machine, Unit
from game.words.text import sentence


class GameOutcome(NamedTuple):
    """One game."""

    number: int
    seed: int
    result: Result
    rounds: int
    turns: int
    damage: int
    crashes: int
    decider: Decider


class Fate(NamedTuple):
    """How one unit fared."""

    name: str
    side: str | None
    is_machine: bool
    survival: Estimate
    """The share of games that it ends above 0 hit points and, for a machine, upright."""
    hp_left: float
    dealt: float
    taken: float
    troubles: dict[Trouble, float]
    malfunctions: dict[Condition, float]
    down: Estimate
    """The share of games in which a creature goes down, even if it is healed."""


class Crash(NamedTuple):
    kind: Trouble
    at: Point
    times: int
    """In the whole batch."""


@dataclass(frozen=True, eq=False)
class Report:
    """What `simulate` finds."""

    trial: Trial
    seed: int
    rows: NDArray[np.void]
    """A `tally.ROW` for each game, in order."""
    tally: Tally
    seconds: float
    """The wall time of the run that it came from."""

    def __repr__(self) -> str:
        figures = f"seed {self.seed}: wins {self.wins}, draws {self.draws}"
        caveat = f"; abilities left out of {list(self.left_out)}" if self.left_out else ""
        return f"<Report of {self.trial.name!r}, {figures}{caveat}>"

    @property
    def left_out(self) -> dict[str, tuple[str, ...]]:
        """What the games were played without, for each creature that has abilities left out."""
        creatures = self.trial.start.creatures
        return {name: notes for name, each in creatures.items() if (notes := _unplayed(each.stats))}

    @property
    def games(self) -> int:
        return len(self.rows)

    @cached_property
    def wins(self) -> dict[str, int]:
        return {side: int(self.won_by(side).sum()) for side in self.trial.sides}

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins.values())

    @property
    def rounds(self) -> Estimate:
        """The round in which a game ends."""
        return estimates.mean(self.rows["rounds"])

    @property
    def turns(self) -> int:
        """In the whole batch, by creatures that were not down."""
        return int(self.rows["turns"].sum(dtype=np.int64))

    def won_by(self, side: str | None) -> NDArray[np.bool_]:
        """For each game, whether that side won it. None stands for a draw."""
        sides = self.trial.sides
        number = NOBODY if side is None else sides.index(match_name("side", side, sides))
        return np.asarray(self.rows["winner"] == number)

    def rate(self, side: str | None) -> Estimate:
        """The share of all games, draws included, that a side won. None stands for a draw."""
        return estimates.share(int(self.won_by(side).sum()), self.games)

    @property
    def endings(self) -> dict[Result, int]:
        """How many games ended in each way, the commonest first."""
        found, counts = np.unique(self.rows[["winner", "ending"]], return_counts=True)
        results = (self._result(int(winner), int(ending)) for winner, ending in found)
        return dict(Counter(dict(zip(results, map(int, counts), strict=True))).most_common())

    def cost(self, cost: Toll) -> dict[str, Estimate]:
        """For each side, the share of games in which that befalls any of its creatures."""
        return {side: estimates.share(self.tally.costs[side, cost], self.games) for side in self.trial.sides}

    @property
    def any_down(self) -> dict[str, Estimate]:
        return self.cost(Toll.DOWN)

    @property
    def any_dead(self) -> dict[str, Estimate]:
        return self.cost(Toll.DEAD)

    @property
    def decided_by(self) -> dict[Decider, Estimate]:
        """The share of games that each thing decided, the commonest first."""
        counts = Counter(dict(zip(DECIDERS, np.bincount(self.rows["decider"]).tolist(), strict=False)))
        return {each: estimates.share(games, self.games) for each, games in counts.most_common() if games}

    def winners_by(self, decider: Decider) -> dict[str | None, int]:
        """Of the games that one thing decided, how many each side won. None stands for a draw."""
        decided = self.rows["decider"] == DECIDERS.index(decider)
        return {side: int((decided & self.won_by(side)).sum()) for side in (*self.trial.sides, None)}

    @property
    def damage(self) -> dict[str, dict[str | None, float]]:
        """What got past thresholds, by source and then by the side that took it. The worst is first."""
        totals: dict[str, Counter[str | None]] = {}
        sides = dict(self.tally.arrivals.keys()) | {unit.name: unit.side for unit in self.trial.start.units}
        for (source, _, victim), amount in sorted(self.tally.damage.items(), key=str):
            totals.setdefault(sentence(source), Counter())[sides[victim]] += amount
        return {
            source: {side: amount / self.games for side, amount in sides.items() if amount}
            for source, sides in sorted(totals.items(), key=lambda each: -each[1].total())
            if sides.total()
        }

    @property
    def fates(self) -> dict[str, Fate]:
        """By name, machines first. A unit goes with the side that it began on."""
        dealt, taken = Counter[str | None](), Counter[str]()
        for (_, dealer, victim), amount in self.tally.damage.items():
            if dealer != victim:
                dealt[dealer] += amount
            taken[victim] += amount
        return {
            unit.name: self._fate(unit, dealt[unit.name], taken[unit.name]) for unit in self.trial.start.units
        }

    @property
    def turns_at_speed(self) -> float:
        """The share of all rigs' turns that risked a control check."""
        turns = self.tally.rig_turns
        return (turns.total() - turns[TurnKind.CAREFUL]) / (turns.total() or 1)

    @property
    def mishaps(self) -> float:
        """Wobbles, skids and rollovers in one game, from any cause."""
        troubles = self.tally.troubles.items()
        return sum(times for (_, trouble), times in troubles if trouble in MISHAPS.values()) / self.games

    @property
    def crashes(self) -> list[Crash]:
        """The commonest first."""
        found = (Crash(kind, at, times) for (kind, at), times in self.tally.crashes.items())
        return sorted(found, key=lambda crash: (-crash.times, crash))

    def outcome(self, number: int) -> GameOutcome:
        """Games are numbered from 1."""
        if not 1 <= number <= self.games:
            raise FileError(f"there is no game {number}: they are numbered from 1 to {self.games}")
        winner, ending, decider, rounds, turns, damage, crashes = self.rows[number - 1].item()
        seed, result = game_seed(self.seed, number), self._result(winner, ending)
        return GameOutcome(number, seed, result, rounds, turns, damage, crashes, DECIDERS[decider])

    def replay(self, number: int) -> Game:
        """Play one of the games again, move for move."""
        return self.trial.play(self.seed, self.outcome(number).number)

    def _result(self, winner: int, ending: int) -> Result:
        return Result(None if winner == NOBODY else self.trial.sides[winner], ENDINGS[ending])

    def _fate(self, unit: Unit, dealt: int, taken: int) -> Fate:
        name, tally, games, is_machine = unit.name, self.tally, self.games, isinstance(unit, Machine)
        return Fate(
            name,
            unit.side,
            is_machine,
            estimates.share(tally.survivals[name], games),
            tally.hp_left[name] / games,
            dealt / games,
            taken / games,
            {each: tally.troubles[name, each] / games for each in Trouble if is_machine},
            {each: times / games for each in Condition if (times := tally.malfunctions[name, each])},
            estimates.share(tally.downs[name], games),
        )


def _unplayed(stats: StatBlock) -> tuple[str, ...]:
    """What its import left out, and any power that only a game master would play."""
    if not stats.powers:
        return stats.left_out
    # The computer is slow to import, and most reports never need it.
    from game.bot.crew.casting import is_ever_chosen

    names = [power.name for power in stats.powers if not is_ever_chosen(power)]
    unsaid = (name for name in names if not any(name in note for note in stats.left_out))
    return (*stats.left_out, *(f"{name}: a power that the computer does not use" for name in unsaid))
