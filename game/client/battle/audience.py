"""Which sides are the players' own, whose numbers the player window shows."""

from game.files.settings import Preferences
from game.match.seats import Seat
from game.rules.state import State
from game.rules.units.players import Player


def every_side(state: State) -> list[str | None]:
    """With None last, if some unit has no side."""
    has_unsided = any(unit.side is None for unit in state.units)
    return [*state.side_names, None] if has_unsided else [*state.side_names]


def players_sides(preferences: Preferences, start: State) -> tuple[str | None, ...]:
    """Until the game master says otherwise it is one side only, since the rest may be the enemy."""
    chosen = dict(preferences.player_sides).get(start.name)
    if chosen is not None:
        return tuple(side or None for side in chosen)
    if start.party_side:
        return (start.party_side.name,)
    if start.sides:
        return tuple(side.name for side in start.sides if side.player is Player.HUMAN)[:1]
    return tuple(every_side(start)[:1])


def audience_seat(preferences: Preferences, start: State) -> Seat:
    """It knows what the players' sides know, and plays nothing."""
    return Seat(sides=frozenset(players_sides(preferences, start)))


def switch_side(preferences: Preferences, start: State, side: str | None) -> None:
    """Make a side the players', or no longer theirs."""
    theirs = players_sides(preferences, start)
    sides = [each for each in theirs if each != side] if side in theirs else [*theirs, side]
    preferences.set_player_sides(start.name, tuple(each or "" for each in sides))
