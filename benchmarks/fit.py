"""Fit the computer's weights by self-play, and judge the result on boards that it was not fitted to.

Every weight is nudged up or down at once, and that player meets the one with the opposite nudges, from both
sides of a board and on the same dice. The weights then move towards the winner's. This is SPSA.
"""

import argparse
import random
import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from math import exp, log
from pathlib import Path
from statistics import fmean

from benchmarks.matches import FIGHTS, KINDS, Player, board, both_ways, with_interval
from game.bot import weights
from game.bot.judgement import judge
from game.bot.style import TEMPERS, Style
from game.bot.weights import FITTED, Weights
from game.garbage import collecting_seldom

NUDGE = log(1.7)
RATE = 0.03
"""How far a logarithm moves for each pair of games that one player wins outright, doubled."""
NUDGES = {"chase": 60} | dict.fromkeys(FIGHTS, 8)
"""On each board. A fight takes as long to get to know as several games do to play, and a chase far longer."""

BY_HAND = ("patience", "restless")
"""These keep a game from dragging on, which a player who only wants to win would not mind."""
FOR_FIGHTS = ("fight_", "closing", "lining_up", "threat", "leaning")
FOR_CHASES = ("run_", "chase_", "heading_off", "blocking", "boxing_in", "haste", "ground")

FIRST_BOARD, FIRST_UNSEEN = 10_000, 5_000
"""The benchmark's boards come before both."""

Logarithms = dict[str, float]


def fit(kinds: Sequence[str], boards: int, seed: int) -> Weights:
    """The mean of the weights over the later half of the boards."""
    rng, logs = random.Random(seed), {name: log(value) for name, value in asdict(FITTED).items()}
    history = []
    for number in range(boards):
        kind = kinds[number % len(kinds)]
        start = board(kind, FIRST_BOARD + 1000 * seed + number)
        idle = BY_HAND + (FOR_FIGHTS if kind == "chase" else FOR_CHASES)
        for _ in range(NUDGES[kind]):
            signs = {name: 0 if name.startswith(idle) else rng.choice([-1, 1]) for name in logs}
            up, down = (_player(_weights(_moved(logs, signs, way))) for way in (NUDGE, -NUDGE))
            lead = both_ways(start, rng.randrange(10**6), up, down) - 0.5
            logs = _moved(logs, signs, RATE * lead)
        history.append(logs)
        if number % 10 == 9:
            print(f"After {number + 1} boards: {_weights(logs)}", flush=True)
    return _weights({name: fmean(each[name] for each in history[boards // 2 :]) for name in logs})


def _moved(logs: Logarithms, signs: dict[str, int], step: float) -> Logarithms:
    return {name: value + step * signs[name] for name, value in logs.items()}


def _weights(logs: Logarithms) -> Weights:
    return Weights(**{name: float(f"{exp(value):.2g}") for name, value in logs.items()})


def _player(chosen: Weights) -> Player:
    return partial(judge, temper=TEMPERS[Style.BALANCED]._replace(weights=chosen))


def write(fitted: Weights) -> None:
    """Make them the defaults, in the source."""
    path = Path(weights.__file__)
    text = path.read_text(encoding="utf-8")
    for name, value in asdict(fitted).items():
        text = re.sub(rf"(?m)^(    {name}: float = ).*", rf"\g<1>{value}", text)
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fit", description=__doc__)
    parser.add_argument("--boards", type=int, default=400, help="to fit on")
    parser.add_argument("--unseen", type=int, default=100, help="boards to judge on, with 10 games on each")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--seed", type=int, default=0, help="another gives other boards and nudges")
    parser.add_argument("--write", action="store_true", help="keep the weights, if they win that match")
    asked = parser.parse_args()
    if asked.boards < 1 or asked.unseen < 1:
        parser.error("--boards and --unseen must be 1 or more")
    fitted = fit(asked.kinds, asked.boards, asked.seed)
    print(fitted, flush=True)
    new, old, shares = _player(fitted), _player(FITTED), []
    for number in range(asked.unseen):
        start = board(asked.kinds[number % len(asked.kinds)], FIRST_UNSEEN + number)
        shares.append(fmean(both_ways(start, 5 * number + pair, new, old) for pair in range(5)))
    mean, error = with_interval(shares)
    print(f"Against the present weights, on unseen boards: {mean:.1%} ± {error:.1%}")
    if asked.write and mean > 0.5:
        write(fitted)


if __name__ == "__main__":
    with collecting_seldom():
        main()
