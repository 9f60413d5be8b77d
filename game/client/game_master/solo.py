"""Solo play: one who plays a side against the computer is not shown what is hidden from that side."""

from dataclasses import replace

from game.match.seats import GAME_MASTER, Seat
from game.rules.game import Game
from game.rules.road.knowledge import known_to
from game.rules.state import State


def persons_sides(state: State) -> frozenset[str | None]:
    return frozenset(each.side for each in state.creatures.values() if state.style_of(each) is None)


def players_seat(state: State) -> Seat:
    """It keeps the game master's powers and everyone's numbers, but none of the secrets."""
    return replace(GAME_MASTER, eyes=persons_sides(state))


def opening_seat(game: Game) -> Seat:
    """The game master's, unless persons play only one side, and something is kept from it."""
    state = game.state
    sides = persons_sides(state)
    is_solo = len(sides) == 1 and any(map(state.style_of, state.creatures.values()))
    return players_seat(state) if is_solo and known_to(state, sides) is not state else GAME_MASTER
