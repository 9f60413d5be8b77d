"""A scenario's endless road, from its key and back."""

from typing import Annotated

from pydantic import BeforeValidator

from game import limits
from game.files.content.powers import hazards_in, stock_book
from game.files.schema.entry import Entry
from game.files.schema.fields import whole
from game.files.schema.spelling import as_id, pick
from game.rules.powers.vocabulary import Hazard
from game.rules.space.bearing import EDGE_NAMES, EDGES
from game.rules.space.grid import Facing
from game.rules.state import Endless

_USUAL = Endless(Facing.E)
_KINDS = ("oil", "caltrops", "smoke")


def road_hazards() -> tuple[Hazard, ...]:
    """The game's own, so that a road is the same whatever content its reader has."""
    known = hazards_in(stock_book())
    return tuple(known[id] for id in _KINDS)


def read_edge(given: object) -> Facing:
    """By its name or its initial."""
    initials = {name[0]: name for name in EDGES}
    return pick("edge", initials.get(as_id(str(given)), str(given)), EDGES)


class EndlessEntry(Entry):
    edge: Annotated[Facing, BeforeValidator(read_edge)] = _USUAL.edge
    seed: Annotated[int, whole(0, limits.ROAD_SEED)] = _USUAL.seed
    hazard_gap: Annotated[int, whole(10, 200)] = _USUAL.hazard_gap

    def road(self) -> Endless:
        return Endless(self.edge, self.seed, self.hazard_gap, road_hazards())


def as_endless_table(value: object) -> object:
    """An edge alone stands for a table, and so does true."""
    if isinstance(value, bool):
        return {} if value else None
    return {"edge": value} if isinstance(value, str) else value


def endless_keys(road: Endless) -> dict[str, object]:
    gap = None if road.hazard_gap == _USUAL.hazard_gap else road.hazard_gap
    return {"edge": EDGE_NAMES[road.edge], "seed": road.seed, "hazard_gap": gap}
