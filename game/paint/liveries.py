"""Each side's colour and shape. Nothing is told by colour alone."""

from game.palette import NO_SIDE, SIDES, Colour
from game.rules.state import State

_SHAPES = ("circle", "diamond", "triangle", "square")


class Liveries:
    """A side that turns up later takes the next livery."""

    def __init__(self, state: State) -> None:
        named = state.side_names
        self.colours = _Colours(NO_SIDE if named else SIDES[0])
        for side in named:
            self.colour(side)

    def colour(self, side: str | None) -> Colour:
        return self.colours[side]

    def shape(self, side: str | None) -> str:
        if side is None:
            return "hexagon"
        number = self.colours.number(side)
        # Past the fourth side, shapes shift against colours, so that the pairs stay distinct.
        return _SHAPES[(number + number // len(SIDES)) % len(_SHAPES)]


class _Colours(dict[str | None, Colour]):
    def __init__(self, unsided: Colour) -> None:
        super().__init__({None: unsided})
        self._numbers: dict[str | None, int] = {None: 0} if unsided in SIDES else {}

    def number(self, side: str | None) -> int:
        return self._numbers.setdefault(side, len(self._numbers))

    def __missing__(self, side: str | None) -> Colour:
        return self.setdefault(side, SIDES[self.number(side) % len(SIDES)])
