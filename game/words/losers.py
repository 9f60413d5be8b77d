"""Which of the people at a game have lost it."""

from collections.abc import Callable

from game.rules.state import Ending, State

Plays = Callable[[str], bool]
"""Whether a creature is one of the reader's."""


def played_sides(state: State, plays: Plays = lambda _: True) -> set[str]:
    """Those of which a person plays a creature."""
    return {
        each.side
        for each in state.creatures.values()
        if each.side and state.style_of(each) is None and plays(each.name)
    }


def beaten_sides(state: State, plays: Plays = lambda _: True) -> set[str]:
    """The played sides that have lost, or have run out of rounds."""
    result = state.result
    if result is None or result.ending is Ending.TIE:
        return set()
    return {side for side in played_sides(state, plays) if side != result.winner}
