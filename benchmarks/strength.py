"""How well the computer plays: against other players, in its other styles, and at its other strengths."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from time import process_time

from benchmarks.figure import Figure, Options
from benchmarks.lookahead import Lookahead
from benchmarks.matches import FIGHTS, KINDS, Player, board, both_ways, finish, share, with_interval
from game.bot import Decision, Strength, Style, baseline, decide
from game.files.library import bundled_scenarios, load_scenario
from game.rules.state import State


def wins(name: str, player: Player, others: Player, boards: Sequence[tuple[str, int]]) -> Figure:
    """Each board is played from both sides on the same dice. A draw counts as a half."""
    mean, error = with_interval([both_ways(board(*each), each[1], player, others) for each in boards])
    return Figure(f"{name}: wins of {2 * len(boards)} (± {100 * error:.1f})", 100 * mean, "%")


def boards_of(kinds: Sequence[str], first: int, count: int) -> list[tuple[str, int]]:
    return list(zip(cycle(kinds), range(first, first + count)))


def style_gains(name: str, starts: Sequence[State], first: int, games: int) -> Iterator[Figure]:
    """For each side, what its better other style gains over the same dice played in the balanced one."""
    deals = [(start, first + game) for start in starts for game in range(games)]
    usual = [finish(start, seed, {}, decide) for start, seed in deals]
    for side in starts[0].side_names:
        gains = {}
        for style in Style.CAUTIOUS, Style.RECKLESS:
            player = {side: partial(decide, style=style)}
            ends = (finish(start, seed, player, decide) for start, seed in deals)
            gains[style] = with_interval(
                [share(end, side) - share(was, side) for end, was in zip(ends, usual, strict=True)]
            )
        best = max(gains, key=gains.__getitem__)
        mean, error = gains[best]
        yield Figure(f"{name}, {side}: the gain if {best} (± {100 * error:.1f})", 100 * mean, "points", 5)


def strongest(boards: Sequence[tuple[str, int]]) -> Iterator[Figure]:
    seconds = []

    def timed(state: State) -> Decision:
        began = process_time()
        decision = decide(state, strength=Strength.HARD)
        seconds.append(process_time() - began)
        return decision

    yield wins("Hard against normal", timed, decide, boards)._replace(goal=62, at_least=True)
    yield Figure("Hard: the longest thought about a turn", max(seconds), "s", 1)


def figures(options: Options) -> Iterator[Figure]:
    first, scale = options.seed, 5 if options.thorough else 1
    for kind in FIGHTS:
        found = wins(
            f"Against the baseline, {kind}", decide, baseline.decide, boards_of([kind], first, 200 * scale)
        )
        yield found._replace(goal=85, at_least=True)
    for name in bundled_scenarios():
        yield from style_gains(name, [load_scenario(name).start], first, 200 * scale)
    chases = [board(*each) for each in boards_of(["chase"], first, 4 * scale)]
    yield from style_gains("Generated chases", chases, first, 50)
    easy = partial(decide, strength=Strength.EASY)
    yield wins("Easy against normal", easy, decide, boards_of(KINDS, first, 20 * scale))
    boards = boards_of(KINDS, first, 12 * scale)
    yield wins("A one-turn lookahead against normal", Lookahead(), decide, boards)._replace(goal=55)
    yield from strongest(boards)
