"""The turning sequence as a table, worked out by asking the helm."""

from dataclasses import dataclass

from game.rules.driving import helm
from game.rules.driving.helm import Handling, Resource, Spent, Steering, Use
from game.rules.events import Mishap
from game.rules.house_rules import HouseRules
from game.rules.units.unit import Band
from game.words import terms
from game.words.text import listed, sentence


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


def band_rows(rules: HouseRules, drift_dc: int | None = None) -> list[BandRow]:
    """From Cruising to Full Tilt."""
    handling, found = Handling(speed=1, drift_dc=drift_dc, fast_turn_dc=rules.fast_turn_dc), []
    spent = helm.commit(Spent(), handling)
    while isinstance(spent, Spent):
        turn = helm.turn(spent, handling)
        if isinstance(turn, Steering):
            found.append(BandRow(spent.band, turn.spent, True, turn.dc))
        else:
            found.append(BandRow(spent.band, spent, False, None))
        spent = helm.commit(spent, handling)
    return found


def misses(rules: HouseRules) -> dict[Mishap, str]:
    """By how much a check is missed for each mishap that can come about, such as 1 to 4."""
    skid, rollover = rules.margins
    spans = {Mishap.WOBBLE: range(1, skid), Mishap.SKID: range(skid, rollover)}
    lesser = {
        mishap: f"{by[0]} to {by[-1]}" if len(by) > 1 else str(by[0]) for mishap, by in spans.items() if by
    }
    return lesser | {Mishap.ROLLOVER: f"{rollover} or more"}
