"""The distance and the cover between two places."""

from game.rules.events import Covering
from game.rules.space.cover import NO_COVER, at_best, covering, covering_between
from game.rules.space.grid import Box, Square
from game.rules.state import State
from game.rules.units.unit import Unit
from game.rules.values import frozen


@frozen
class Measurement:
    start: Box
    end: Box
    feet: int
    covering: Covering
    """What the end has against an attack from the start."""


def measure(state: State, start: Unit | Square, end: Unit | Square) -> Measurement:
    """A square with a unit on it stands for that unit."""
    near, far = ((state.unit_at(each) or each) if isinstance(each, tuple) else each for each in (start, end))
    a, b = (Box(*each, 1, 1) if isinstance(each, tuple) else state.box(each) for each in (near, far))
    if not isinstance(near, tuple) and not isinstance(far, tuple):
        return Measurement(a, b, state.feet(a, b), covering(state, near, far))
    ends = [state.body(each).name for each in (near, far) if not isinstance(each, tuple)]
    cover = NO_COVER if a == b else covering_between(state, a, b, ends)
    return Measurement(
        a, b, state.feet(a, b), cover if isinstance(far, tuple) else at_best(state, far, cover)
    )
