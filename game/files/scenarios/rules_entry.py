"""A scenario's `[rules]`."""

from typing import Annotated

from pydantic import BeforeValidator

from game.files.errors import quoted
from game.files.schema.entry import Entry
from game.files.schema.fields import Flag, member, whole
from game.files.schema.spelling import FEET
from game.rules.house_rules import NUMBERS, USUAL_RULES, ControlCheck, RamOverturns, Wobble
from game.rules.space.grid import Diagonals


def _bounded(key: str, unit: str = "") -> BeforeValidator:
    return whole(NUMBERS[key][0], NUMBERS[key][-1], unit)


def _by_band(value: object) -> object:
    parts = value.strip().strip("()[]").split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != len(USUAL_RULES.crash_dice):
        raise ValueError(
            f"must be the d6 at Cruising, Fast and Full Tilt, such as [1, 3, 6], not {quoted(value)}"
        )
    return parts


_CrashDice = Annotated[int, _bounded("crash_dice", "d6")]


class RulesEntry(Entry):
    diagonals: Annotated[Diagonals, member("rule", Diagonals)] = USUAL_RULES.diagonals
    turn_mid_segment: Flag = USUAL_RULES.turn_mid_segment
    control_check: Annotated[ControlCheck, member("rule", ControlCheck)] = USUAL_RULES.control_check
    ram_overturns: Annotated[RamOverturns, member("rule", RamOverturns)] = USUAL_RULES.ram_overturns
    machines_are_objects: Flag = USUAL_RULES.machines_are_objects
    wobble: Annotated[Wobble, member("rule", Wobble)] = USUAL_RULES.wobble
    fast_turn_dc: Annotated[int, _bounded("fast_turn_dc")] = USUAL_RULES.fast_turn_dc
    mishap_dc: Annotated[int, _bounded("mishap_dc")] = USUAL_RULES.mishap_dc
    skid_margin: Annotated[int, _bounded("skid_margin")] = USUAL_RULES.skid_margin
    rollover_margin: Annotated[int, _bounded("rollover_margin")] = USUAL_RULES.rollover_margin
    ram_save_dc: Annotated[int, _bounded("ram_save_dc")] = USUAL_RULES.ram_save_dc
    ram_feet_per_die: Annotated[int, _bounded("ram_feet_per_die", FEET)] = USUAL_RULES.ram_feet_per_die
    max_ram_dice: Annotated[int, _bounded("max_ram_dice", "d6")] = USUAL_RULES.max_ram_dice
    wreck_limit: Annotated[int, _bounded("wreck_limit")] = USUAL_RULES.wreck_limit
    crash_dice: Annotated[tuple[_CrashDice, _CrashDice, _CrashDice], BeforeValidator(_by_band)] = (
        USUAL_RULES.crash_dice
    )
