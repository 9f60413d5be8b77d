"""How well the computer plays: against other players, in its other styles, and at its other strengths."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import cycle
from time import process_time

from benchmarks.figure import Figure, Options
from benchmarks.lookahead import Lookahead
from benchmarks.matches import FIGHTS, HAULERS, KINDS, Player, board, both_ways, finish, share, with_interval
from game.bot import Decision, Strength, Style, baseline, decide, prepare
from game.files.library import bundled_scenarios
from game.processes import Pool, cores
from game.rules.state import State

Deal = tuple[str, int, int]
"""A board's kind, its seed, and the seed of the dice."""

OTHER_STYLES = Style.CAUTIOUS, Style.RECKLESS
LOT = 10
"""The quick games that a process takes at a time."""


def deals(kinds: Sequence[str], first: int, count: int) -> list[Deal]:
    """Each on a board of its own."""
    return [(kind, seed, seed) for kind, seed in zip(cycle(kinds), range(first, first + count))]


def _wins(name: str, shares: Sequence[float]) -> Figure:
    """Each board was played from both sides on the same dice. A draw counts as a half."""
    mean, error = with_interval(shares)
    return Figure(f"{name}: wins of {2 * len(shares)} (± {100 * error:.1f})", 100 * mean, "%")


def _share(player: Player, others: Player, deal: Deal) -> float:
    kind, seed, dice = deal
    return both_ways(board(kind, seed), dice, player, others)


def match(pool: Executor, name: str, player: Player, others: Player, games: Sequence[Deal]) -> Figure:
    return _wins(name, list(pool.map(partial(_share, player, others), games)))


def _gains(deal: Deal) -> dict[tuple[str, Style], float]:
    kind, seed, dice = deal
    start = board(kind, seed)
    usual = finish(start, dice, {}, decide)
    return {
        (side, style): share(finish(start, dice, {side: partial(decide, style=style)}, decide), side)
        - share(usual, side)
        for side in start.side_names
        for style in OTHER_STYLES
    }


def style_gains(pool: Executor, name: str, games: Sequence[Deal]) -> Iterator[Figure]:
    """For each side, what its better other style gains over the same dice played in the balanced one."""
    found = list(pool.map(_gains, games, chunksize=LOT))
    for side in dict.fromkeys(side for side, _ in found[0]):
        gains = {style: with_interval([each[side, style] for each in found]) for style in OTHER_STYLES}
        best = max(gains, key=gains.__getitem__)
        mean, error = gains[best]
        yield Figure(f"{name}, {side}: the gain if {best} (± {100 * error:.1f})", 100 * mean, "points", 5)


def _hard_share(deal: Deal) -> tuple[float, float]:
    """With the seconds of its longest turn."""
    kind, seed, dice = deal
    start, shares, longest = board(kind, seed), [], 0.0
    prepare(start)
    for side in start.sides:
        turns: dict[object, float] = defaultdict(float)
        end = finish(start, dice, {side.name: partial(_timed_hard, turns)}, decide)
        shares.append(share(end, side.name))
        longest = max([longest, *turns.values()])
    return sum(shares) / len(shares), longest


def _timed_hard(turns: dict[object, float], state: State) -> Decision:
    began = process_time()
    decision = decide(state, strength=Strength.HARD)
    turns[state.round, state.turn.creature] += process_time() - began
    return decision


def strongest(pool: Executor, games: Sequence[Deal]) -> Iterator[Figure]:
    shares, seconds = zip(*pool.map(_hard_share, games), strict=True)
    yield _wins("Hard against normal", shares)._replace(goal=62, at_least=True)
    yield Figure("Hard: the longest thought about a turn", max(seconds), "s", 1)


def figures(options: Options) -> Iterator[Figure]:
    first, scale = options.seed, 5 if options.thorough else 1
    dice = range(first, first + 200 * scale)
    with Pool(cores()) as pool:
        for kind in FIGHTS:
            games = deals([kind], first, 200 * scale)
            found = match(pool, f"Against the baseline, {kind}", decide, baseline.decide, games)
            yield found._replace(goal=85, at_least=True)
        for name in bundled_scenarios():
            yield from style_gains(pool, name, [(name, 0, each) for each in dice])
        chases = [("chase", first + number // 50, each) for number, each in enumerate(dice)]
        yield from style_gains(pool, "Generated chases", chases)
        games = deals(KINDS, first, 40 * scale)
        yield match(pool, "Easy against normal", partial(decide, strength=Strength.EASY), decide, games)
        duels = [(HAULERS, 0, each) for each in dice[: 100 * scale]]
        for where, each in ("the Haulers' duel", duels), ("generated boards", games):
            yield match(pool, f"A one-turn lookahead, {where}", Lookahead(), decide, each)._replace(goal=55)
        yield from strongest(pool, games)
