"""All that can break into a drive or a walk at one of its steps."""

from collections.abc import Sequence

from game.rules.powers.readying import first_spring, spring
from game.rules.resolution import Resolution
from game.rules.road.secrets import first_sighting, reveal_those_seen
from game.rules.road.triggers import fire_for_those_who_entered, first_entry
from game.rules.space.grid import Square, footprint


def first_interruption(
    play: Resolution, mover: str, path: Sequence[Square], hazard: int | None
) -> int | None:
    """The number of its step. `hazard` is the first at which one calls for a check or a save."""
    state, steps = play.state, [hazard, first_spring(play, mover, path)]
    if play.has_secrets:
        steps.append(first_sighting(state, mover, path))
    if state.triggers:
        steps.append(first_entry(play, mover, path))
    if state.board.as_known is not state.board and not (moving := state.unit(mover)).is_aloft:
        traps = [each for each in state.board.patches if each.hidden]
        boxes = (footprint(at, moving.size) for at in path)
        steps.append(
            next((n for n, box in enumerate(boxes) if any(each.touches(box) for each in traps)), None)
        )
    return min((step for step in steps if step is not None), default=None)


def interrupt(play: Resolution, mover: str) -> bool:
    """See to whatever is due where the mover now is. Says whether its move may go on."""
    turn = play.state.round, play.state.turn.creature
    has_halted = reveal_those_seen(play, mover)
    fire_for_those_who_entered(play)
    if play.reactor:
        spring(play)
    state = play.state
    is_there = state.find(mover) is not None
    return is_there and not has_halted and turn == (state.round, state.turn.creature)
