"""The turning sequence as a table, worked out by asking the helm."""

from dataclasses import dataclass
from itertools import groupby

from game.rules.driving import helm
from game.rules.driving.helm import Handling, Resource, Spent, Steering, Use
from game.rules.driving.mishaps import severity
from game.rules.events import Mishap
from game.rules.units.unit import Band
from game.words import terms
from game.words.text import listed, sentence

_WORST_MISS = 40


@dataclass(frozen=True, slots=True)
class BandRow:
    """A band, reached by paying in the usual order, and the turn that can be made at it."""

    band: Band
    spent: Spent
    """After the turn, if there is one."""
    can_turn: bool
    dc: int | None

    @property
    def cost(self) -> str:
        payers = [terms.RESOURCES[each] for each in Resource if self.spent.use_of(each) is Use.TURN]
        return sentence(listed(payers[::-1]) or "nothing") if self.can_turn else "No turn"


def band_rows(drift_dc: int | None = None) -> list[BandRow]:
    """From Cruising to Full Tilt."""
    handling, found = Handling(speed=1, drift_dc=drift_dc), []
    spent = helm.commit(Spent(), handling)
    while isinstance(spent, Spent):
        turn = helm.turn(spent, handling)
        if isinstance(turn, Steering):
            found.append(BandRow(spent.band, turn.spent, True, turn.dc))
        else:
            found.append(BandRow(spent.band, spent, False, None))
        spent = helm.commit(spent, handling)
    return found


def misses() -> dict[Mishap, str]:
    """By how much a check is missed for each mishap, such as 1 to 4."""
    spans = {Mishap(grade): list(by) for grade, by in groupby(range(1, _WORST_MISS + 1), severity)}
    return {
        mishap: f"{by[0]} or more" if by[-1] == _WORST_MISS else f"{by[0]} to {by[-1]}"
        for mishap, by in spans.items()
    }
