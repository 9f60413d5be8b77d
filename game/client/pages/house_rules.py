"""The house rules, as set-up and the editor offer them."""

from typing import Any, NamedTuple

from game.rules.space.grid import Diagonals
from game.rules.state import ControlCheck, RamOverturns


class _HouseRule(NamedTuple):
    key: str
    name: str
    line: str
    options: tuple[tuple[Any, str], ...]


_YES_OR_NO = (True, "Yes"), (False, "No")
_DIAGONALS = tuple((each, each.value) for each in Diagonals)
_DEXTERITIES = (ControlCheck.HELMSMAN, "Helmsman"), (ControlCheck.RIG, "Rig")
_OVERTURNS = (RamOverturns.FAILED_SAVE, "Failed save"), (RamOverturns.PAST_THRESHOLD, "Damage")
HOUSE_RULES = (
    _HouseRule("diagonals", "Diagonals", "Whether every second diagonal step is 10 ft", _DIAGONALS),
    _HouseRule("turn_mid_segment", "Turn mid-segment", "A segment's unspent feet survive a turn", _YES_OR_NO),
    _HouseRule("control_check", "Control check", "Whose DEX is added in a Fast turn", _DEXTERITIES),
    _HouseRule(
        "ram_overturns", "Rams overturn on", "A failed save, or only one that does damage", _OVERTURNS
    ),
    _HouseRule(
        "machines_are_objects", "Machines are objects", "The Hackworth's cannon deals them double", _YES_OR_NO
    ),
)
