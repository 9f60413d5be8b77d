"""Matches between two players, on boards that are made from seeds."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import inf, sqrt
from statistics import fmean, stdev

from benchmarks.games import catalogue, hauler_duel, mirrored_fight
from game.bot import Decision, react
from game.chases.generator import make_chase
from game.chases.order import ChaseOrder
from game.files.library import load_scenario
from game.rules import referee
from game.rules.commands import End
from game.rules.game import Game
from game.rules.rolls.dice import Cup
from game.rules.state import State

Player = Callable[[State], Decision]

FIGHTS = ("rigs", "vehicles", "mixed")
KINDS = (*FIGHTS, "chase")
HAULERS = "haulers"


@lru_cache(maxsize=64)
def board(kind: str, seed: int) -> State:
    """A mirrored fight of that kind, a generated chase, the Haulers' duel or a bundled scenario."""
    if kind in FIGHTS:
        return mirrored_fight(seed, kind)
    if kind == "chase":
        return make_chase(ChaseOrder(seed), catalogue()).scenario.start
    return hauler_duel() if kind == HAULERS else load_scenario(kind).start


def finish(start: State, seed: int, players: Mapping[str, Player], others: Player) -> State:
    """Play a game to its end, with `players` for the sides that it names."""
    return play_on(Game(start, seed).state, seed, players, others)


def play_on(state: State, seed: int, players: Mapping[str, Player], others: Player) -> State:
    """Every turn has dice of its own, so that two games on one seed keep the same luck after they part."""
    while not state.result:
        actor = state.actor
        assert actor
        player = players.get(actor.side or "", others)
        cup = Cup((seed * 1009 + state.round) * 1009 + list(state.creatures).index(actor.name))
        state = play_turn(state, cup, player)
    return state


def play_turn(state: State, cup: Cup, player: Player) -> State:
    while not state.result:
        decision = player(state)
        state, _ = referee.play(state, decision.command, cup, plan=decision.plan, reactor=react)
        if isinstance(decision.command, End):
            break
    return state


def share(end: State, side: str) -> float:
    """Of the win. A draw is a half."""
    assert end.result
    return 0.5 if end.result.winner is None else float(end.result.winner == side)


def both_ways(start: State, seed: int, player: Player, others: Player) -> float:
    """A player's share of the wins when it takes each side in turn. Against itself, that is just a half."""
    return fmean(share(finish(start, seed, {side.name: player}, others), side.name) for side in start.sides)


def with_interval(samples: Sequence[float]) -> tuple[float, float]:
    """The mean of independent samples, and half the width of its 95% interval."""
    return fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples)) if len(samples) > 1 else inf
