"""A rival to measure against. At the helm it tries a few turns, and plays each out to the end of the game."""

from benchmarks.matches import play_on, play_turn, share
from game.bot import Decision, decide
from game.bot.judgement import judge
from game.bot.style import TEMPERS, Style, Temper
from game.rules.rolls.dice import Cup
from game.rules.state import State

PLAYOUTS = 6
_USUAL = TEMPERS[Style.BALANCED]
CANDIDATES = (
    _USUAL,
    TEMPERS[Style.CAUTIOUS],
    TEMPERS[Style.RECKLESS],
    *(_USUAL._replace(whim=25.0, fancy=fancy) for fancy in range(3)),
)
"""The styles, and three turns that look nearly as good. A tie goes to the first."""

OTHER_DICE = 10**7
"""No match is played on a seed this high."""


class Lookahead:
    def __init__(self) -> None:
        self._turn: object = None
        self._temper = _USUAL

    def __call__(self, state: State) -> Decision:
        if not (state.actor and state.actor.is_at_helm and state.actor.side):
            return decide(state)
        if self._turn != (turn := (state.round, state.actor.name)):
            self._turn, self._temper = turn, _best(state, state.actor.side)
        return judge(state, self._temper)


def _best(state: State, side: str) -> Temper:
    def after(temper: Temper, seed: int) -> State:
        return play_turn(state, Cup(seed), lambda now: judge(now, temper))

    def wins(temper: Temper) -> float:
        seeds = range(OTHER_DICE, OTHER_DICE + PLAYOUTS)
        return sum(share(play_on(after(temper, seed), seed, {}, decide), side) for seed in seeds)

    ends = [after(temper, OTHER_DICE) for temper in CANDIDATES]
    distinct = [temper for number, temper in enumerate(CANDIDATES) if ends.index(ends[number]) == number]
    return max(distinct, key=wins) if len(distinct) > 1 else _USUAL
