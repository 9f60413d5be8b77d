"""The house rules and other numbers by name, for forms, the lab and the rules sheet."""

import re
from typing import Any, NamedTuple

from game.rules.house_rules import USUAL_RULES, ControlCheck, HouseRules, RamOverturns, Wobble
from game.rules.space.grid import Diagonals
from game.rules.units.stats import Ability
from game.words.text import sentence


class Setting(NamedTuple):
    name: str
    line: str
    options: tuple[tuple[Any, str], ...] = ()
    """A number has none."""


_CAPITALS = {"dc", "ac", "hp", *Ability}
_YES_OR_NO = (True, "Yes"), (False, "No")
_DIAGONALS = tuple((each, each.value) for each in Diagonals)
_DEXTERITIES = (ControlCheck.HELMSMAN, "Helmsman"), (ControlCheck.RIG, "Rig")
_OVERTURNS = (
    (RamOverturns.FAILED_SAVE, "Always"),
    (RamOverturns.PAST_THRESHOLD, "If hurt"),
    (RamOverturns.NEVER, "Never"),
)
_WOBBLES = (Wobble.NEXT_TURN, "Next turn"), (Wobble.ONE_SEGMENT, "One segment")
SETTINGS = {
    "diagonals": Setting("Diagonals", "Whether every second one is 10 ft", _DIAGONALS),
    "turn_mid_segment": Setting("Turn mid-segment", "Unspent feet survive a turn", _YES_OR_NO),
    "control_check": Setting("Control check", "Whose DEX is added in a Fast turn", _DEXTERITIES),
    "ram_overturns": Setting("Rams overturn", "A machine that fails its save", _OVERTURNS),
    "machines_are_objects": Setting("Machines are objects", "The Hackworth deals them double", _YES_OR_NO),
    "wobble": Setting("A wobble takes", "All driving, or one segment", _WOBBLES),
    "fast_turn_dc": Setting("Fast turn DC", "The control check for a turn at Fast"),
    "mishap_dc": Setting("Mishap DC", "The rig's own check after a heavy hit"),
    "skid_margin": Setting("Skid margin", "A miss by this much is a skid"),
    "rollover_margin": Setting("Rollover margin", "A miss by this much is a rollover"),
    "ram_save_dc": Setting("Ram save DC", "The DEX save against a ram"),
    "ram_feet_per_die": Setting("Ram feet per die", "The run-up for each d6 of a ram"),
    "max_ram_dice": Setting("Max ram dice", "Ram Plate's die goes on top"),
    "crash_dice": Setting("Crash dice", "d6 at Cruising, Fast and Full Tilt"),
    "wreck_limit": Setting("Wreck limit", "The wreck points that destroy a rig"),
}


def value_text(value: object) -> str:
    """As a file gives it, but for yes and no."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(list(value) if isinstance(value, tuple) else value).removesuffix(".0")


def number_label(owner: str, key: str) -> str:
    """Such as "Vex pistol damage" for `attacks.pistol.damage`, or with no owner "Fast turn DC"."""
    words = re.split(r"[._]", re.sub(r"^slots\.", "slots_from_level_", key).removeprefix("attacks."))
    text = " ".join(word.upper() if word in _CAPITALS else word for word in words)
    return f"{owner} {text}" if owner else sentence(text)


def departures(rules: HouseRules) -> list[str]:
    """Each that is not as usual, such as "Fast turn DC 14"."""
    return [
        f"{setting.name} {value_text(getattr(rules, key))}"
        for key, setting in SETTINGS.items()
        if getattr(rules, key) != getattr(USUAL_RULES, key)
    ]
