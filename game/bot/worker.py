"""The computer player as a worker process calls it, on states that arrive as copies."""

from game.bot.decision import Decision
from game.bot.player import decide, prepare
from game.rules.space.board import Board
from game.rules.state import State
from game.rules.units.players import Style

_boards: list[Board] = []


def decide_in_worker(state: State, style: Style) -> Decision:
    """`decide`, for a state that is the worker's own to change."""
    return decide(_on_known_board(state), style)


def prepare_in_worker(state: State) -> None:
    """`prepare`, likewise."""
    prepare(_on_known_board(state))


def _on_known_board(state: State) -> State:
    """A copied board has lost all that was worked out from it, so the last equal one stands in."""
    if state.board not in _boards:
        _boards[:] = [state.board]
    state.board = _boards[0]
    return state
