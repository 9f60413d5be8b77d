"""What a table may settle for itself: where the rulebooks are silent, and Rig Rules' own numbers."""

from enum import StrEnum

from game import limits
from game.rules.rolls.dice import Dice
from game.rules.space.grid import Diagonals
from game.rules.units.unit import Band
from game.rules.values import frozen


class ControlCheck(StrEnum):
    HELMSMAN = "helmsman"
    RIG = "rig"


class RamOverturns(StrEnum):
    FAILED_SAVE = "failed-save"
    PAST_THRESHOLD = "past-threshold"
    NEVER = "never"


class Wobble(StrEnum):
    """What a wobble or a skid takes from the next helm turn."""

    NEXT_TURN = "next-turn"
    ONE_SEGMENT = "one-segment"


@frozen
class HouseRules:
    diagonals: Diagonals = Diagonals.EVEN
    turn_mid_segment: bool = True
    control_check: ControlCheck = ControlCheck.HELMSMAN
    ram_overturns: RamOverturns = RamOverturns.FAILED_SAVE
    machines_are_objects: bool = True
    wobble: Wobble = Wobble.NEXT_TURN

    fast_turn_dc: int = 12
    mishap_dc: int = 10
    skid_margin: int = 5
    rollover_margin: int = 10
    ram_save_dc: int = 10
    ram_feet_per_die: int = 10
    """It is also the least run-up that harms a machine, or may end in a collision."""
    max_ram_dice: int = 20
    crash_dice: tuple[int, int, int] = (1, 3, 6)
    """How many d6 at Cruising, Fast and Full Tilt."""
    wreck_limit: int = 3

    @property
    def margins(self) -> tuple[int, int]:
        """The least misses for a skid and a rollover. A miss that meets both is a rollover."""
        return min(self.skid_margin, self.rollover_margin), self.rollover_margin

    @property
    def wobble_takes_the_turn(self) -> bool:
        return self.wobble is Wobble.NEXT_TURN

    def ram_dice(self, feet: int) -> Dice:
        """For so many feet travelled this turn, without Ram Plate's die."""
        return Dice(min(feet // self.ram_feet_per_die, self.max_ram_dice), 6)

    def crash(self, band: Band) -> Dice:
        return Dice((0, *self.crash_dice)[band], 6)


USUAL_RULES = HouseRules()

_SOME = range(1, limits.BONUS + 1)
_DICE = range(limits.DICE + 1)
NUMBERS = {
    "fast_turn_dc": _SOME,
    "mishap_dc": _SOME,
    "skid_margin": _SOME,
    "rollover_margin": _SOME,
    "ram_save_dc": _SOME,
    "ram_feet_per_die": range(1, limits.SPEED + 1),
    "max_ram_dice": _DICE,
    "crash_dice": _DICE,
    "wreck_limit": _SOME,
}
"""What each may be, or each of its parts."""
