"""The strongest play: the turns that several tempers would take, each played on with dice of its own."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, log2
from statistics import fmean
from time import process_time
from typing import NamedTuple

from game.bot.judgement import judge
from game.bot.outlook import odds_of_winning
from game.bot.reactions import react
from game.bot.style import TEMPERS, Style, Temper
from game.bot.worth.prices import LIFE, forces_of
from game.garbage import uncollected
from game.rules import referee
from game.rules.commands import Command, End
from game.rules.driving.helm import Spent
from game.rules.rolls.dice import Cup
from game.rules.state import State, Turn
from game.rules.units.unit import Unit

MOVES = 2400
"""That it plays in thinking about a helm turn. Counting them gives the same answer on any machine."""
SECONDS = 0.65
"""Of the processor's time, after which it stops however few those have been."""
CREW_SHARE = 0.25
"""Of the moves, for any other turn."""
HORIZON = 2
"""The rounds for which a game is played on."""
DOUBT = 0.01
"""The chance of winning by which another turn must beat the one that it would take on sight."""

_FINE = 1 << 20
_STRIDES = 0.618034, 0.414214, 0.732051, 0.580179, 0.302776, 0.633975, 0.723607
"""The multiples of each spread evenly from 0 to 1."""
_FANCIES = 8
_BALANCED = TEMPERS[Style.BALANCED]


class _Choice(NamedTuple):
    temper: Temper
    after_free_moves: list[list[Unit]]
    """The units after each move that begins its turn and spends nothing, such as a vehicle's steering."""


_chosen: dict[tuple[int, str | None, Temper], _Choice] = {}
"""For the turn in progress alone, so that one search serves all its moves."""


def temper_for_the_turn(known: State, usual: Temper) -> Temper:
    """The one whose turn does best. `known` must hold nothing that is hidden from the acting creature."""
    key = known.round, known.turn.creature, usual
    choice = _chosen.get(key)
    if choice is None or (_is_unspent(known.turn) and known.units not in choice.after_free_moves):
        _chosen.clear()
        # A full collection can take a third of the second that it has.
        with uncollected():
            choice = _chosen[key] = _Search(known, usual).choice()
    return choice.temper


def _is_unspent(turn: Turn) -> bool:
    return turn.spent == Spent(wobbling=turn.spent.wobbling) and not turn.walked


class _EvenCup(Cup):
    """Over successive trials each die shows high and low faces alike, so that a few trials tell more."""

    def __init__(self, seed: int, trial: int) -> None:
        super().__init__(seed)
        self._trial = trial

    def throw(self, count: int, sides: int) -> tuple[int, ...]:
        starts = super().throw(count, _FINE)
        shares = (start / _FINE + self._trial * _STRIDES[start % len(_STRIDES)] for start in starts)
        return tuple([int(share % 1 * sides) + 1 for share in shares])


class _Search:
    def __init__(self, known: State, usual: Temper) -> None:
        self._start, self._usual = known.copy(), usual
        if known.endless:
            # The road to come follows from its seed.
            self._start.endless = replace(known.endless, seed=0)
        self._deadline, self._moves = process_time() + SECONDS, 0

    def choice(self) -> _Choice:
        temper, free = self._best(), []
        for command, state in self._turn(self._start, temper, 0):
            if isinstance(command, End) or not _is_unspent(state.turn):
                break
            free.append(state.units)
        return _Choice(temper, free)

    def _best(self) -> Temper:
        """Each stage gives all the same dice, and drops the worse half."""
        actor = self._start.actor
        if (
            actor is None
            or actor.side is None
            or len({each.side for each in self._start.creatures.values()}) < 2
        ):
            return self._usual
        chances: dict[Temper, list[float]] = {temper: [] for temper in self._distinct(actor.is_at_helm)}
        stages, dice = ceil(log2(len(chances))), 0
        for stage in range(1, stages + 1):
            budget = MOVES * (1 if actor.is_at_helm else CREW_SHARE) * stage / stages
            while self._moves < budget and self._has_time():
                dice += 1
                found = [self._played_on(temper, dice, actor.side) for temper in chances]
                if self._has_time():
                    for (temper, results), chance in zip(chances.items(), found, strict=True):
                        results.append(chance + DOUBT if temper is self._usual else chance)
            ranked = sorted(chances, key=lambda temper: -fmean(chances[temper] or [0]))
            chances = {temper: chances[temper] for temper in ranked[: ceil(len(ranked) / 2)]}
        return next(iter(chances))

    def _has_time(self) -> bool:
        return process_time() < self._deadline

    def _distinct(self, drives: bool) -> list[Temper]:
        """The first temper to make each different turn."""
        turns: dict[tuple[Command, ...], Temper] = {}
        for temper in _variations(self._usual, drives):
            turns.setdefault(tuple(command for command, _ in self._turn(self._start, temper, 0)), temper)
            if not self._has_time():
                break
        return list(turns.values())

    def _turn(self, state: State, temper: Temper, dice: int) -> Iterator[tuple[Command, State]]:
        """Each turn has its own dice, so that a roll more in one does not change the luck of all the rest."""
        cup = _EvenCup(state.round * 1009 + state.order.index(state.turn.creature or ""), dice)
        while not state.result:
            decision = judge(state, temper)
            state, _ = referee.play(state, decision.command, cup, plan=decision.plan, reactor=react)
            self._moves += 1
            yield decision.command, state
            if isinstance(decision.command, End):
                return

    def _played_on(self, temper: Temper, dice: int, side: str) -> float:
        start = state = self._start
        last = start.round + HORIZON, start.order.index(start.turn.creature or "")
        while not state.result and state.turn.creature and self._has_time():
            if (state.round, state.order.index(state.turn.creature)) >= last:
                break
            *_, (_, after) = self._turn(state, temper, dice)
            if after.endless != start.endless:
                break
            state, temper = after, _BALANCED
        return chance_of_winning(state, side)


def _variations(usual: Temper, drives: bool) -> Iterator[Temper]:
    weights = usual.weights
    yield usual
    yield usual._replace(weights=replace(weights, helm=0.2, guns=2.5))
    yield usual._replace(weights=replace(weights, helm=3.0, dodging=0.0))
    if drives:
        yield usual._replace(mishaps=0.3 * usual.mishaps, danger=0.0)
        yield usual._replace(mishaps=3 * usual.mishaps, danger=3 * usual.danger)
        yield usual._replace(weights=replace(weights, ramming=3.0, lining_up=0.6, boxing_in=100.0))
        yield usual._replace(weights=replace(weights, ramming=0.2, shots=3.0))
        yield usual._replace(weights=replace(weights, dodging=5.0))
        for fancy in range(_FANCIES):
            yield usual._replace(whim=10.0 + 5 * fancy, fancy=fancy)


def chance_of_winning(state: State, side: str) -> float:
    """A guess, from the rounds that each side needs and from what each has left. A draw is a half."""
    if state.result:
        return 0.5 if state.result.winner is None else float(state.result.winner == side)
    forces = forces_of(state)
    own = theirs = float(LIFE)
    for unit in state.units:
        left = forces.prices[unit.name].whole * unit.hp / unit.max_hp
        if unit.side == side:
            own += left
        elif unit.side is not None:
            theirs += left
    odds: float = odds_of_winning(state, forces, side) ** 1.2 * (own / theirs) ** (
        0.7 if forces.racing else 2
    )
    return odds / (1 + odds)
