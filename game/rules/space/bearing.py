"""A board as it looks to one who makes for an edge."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.rules.space.board import Board
from game.rules.space.grid import Box, Facing

Number = TypeVar("Number", int, float)
Item = TypeVar("Item", bound=np.generic)

EDGES = {"north": Facing.N, "east": Facing.E, "south": Facing.S, "west": Facing.W}
EDGE_NAMES = {edge: name for name, edge in EDGES.items()}


class Bearing(NamedTuple):
    """Seen so, x runs from the far end of the board to that edge, and y runs across."""

    edge: Facing
    length: int
    breadth: int

    @classmethod
    def of(cls, board: Board, edge: Facing) -> "Bearing":
        if edge in (Facing.E, Facing.W):
            return cls(edge, board.width, board.height)
        return cls(edge, board.height, board.width)

    def point(self, x: Number, y: Number) -> tuple[Number, Number]:
        """Where a point that is seen so lies on the board."""
        along = self.length - x if self._is_backwards else x
        return (y, along) if self._is_upright else (along, y)

    def box(self, seen: Box) -> Box:
        """Where a box that is seen so lies on the board."""
        return self._transposed(self._mirrored(seen))

    def seen(self, box: Box) -> Box:
        return self._mirrored(self._transposed(box))

    def facing(self, seen: Facing) -> Facing:
        """East is towards the edge."""
        return Facing.towards(self.point(0, 0), self.point(*seen.step))

    def array(self, seen: NDArray[Item]) -> NDArray[Item]:
        """An array by [y, x] that is seen so, as it lies on the board."""
        mirrored = seen[:, ::-1] if self._is_backwards else seen
        return mirrored.T if self._is_upright else mirrored

    @property
    def _is_backwards(self) -> bool:
        return self.edge in (Facing.W, Facing.N)

    @property
    def _is_upright(self) -> bool:
        return self.edge in (Facing.N, Facing.S)

    def _mirrored(self, box: Box) -> Box:
        return box._replace(x=self.length - box.x - box.width) if self._is_backwards else box

    def _transposed(self, box: Box) -> Box:
        return Box(box.y, box.x, box.height, box.width) if self._is_upright else box
