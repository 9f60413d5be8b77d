"""Each side's colour and shape. Nothing is told by colour alone."""

from game.palette import NO_SIDE, SIDES, Colour
from game.rules.state import State

_SHAPES = ("circle", "diamond", "triangle", "square")


class Liveries:
    def __init__(self, state: State) -> None:
        named = [side.name for side in state.sides] + [unit.side for unit in state.units if unit.side]
        order = list(dict.fromkeys(named))
        self.colours: dict[str | None, Colour] = {side: SIDES[n % len(SIDES)] for n, side in enumerate(order)}
        # Past the fourth side, shapes shift against colours, so that the pairs stay distinct.
        self._shapes: dict[str | None, str] = {
            side: _SHAPES[(n + n // len(SIDES)) % len(_SHAPES)] for n, side in enumerate(order)
        }
        self.colours[None] = NO_SIDE if order else SIDES[0]

    def colour(self, side: str | None) -> Colour:
        return self.colours[side]

    def shape(self, side: str | None) -> str:
        return self._shapes.get(side, "hexagon")
