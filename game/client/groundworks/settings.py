"""What the ground tools are set to."""

from dataclasses import dataclass

from game.files.content.catalogue import Catalogue
from game.files.content.powers import hazards_in
from game.rules.powers.vocabulary import Hazard
from game.rules.space.terrain import Terrain

WIDTHS = range(1, 16)
TERRAIN_KEYS = dict(zip(Terrain, "1234567890", strict=True))


@dataclass(kw_only=True)
class GroundSettings:
    hazard: Hazard
    terrain: Terrain = Terrain.WALL
    width: int = 3
    rounds: int = 0
    """How long a hazard lasts. 0 is until it is cleared."""
    hides: bool = False

    def widen(self, step: int) -> None:
        if self.width + step in WIDTHS:
            self.width += step


def usual_hazard(catalogue: Catalogue) -> Hazard:
    return hazards_in(catalogue.powers)["oil"]
