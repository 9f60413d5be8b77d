"""The blanks in a lesson's text, such as `{fast_turn_dc}`, which its own house rules fill in."""

import re
from dataclasses import asdict

from game.rules.driving.control import control_modifier
from game.rules.events import Mishap
from game.rules.state import State
from game.rules.units.unit import Band
from game.words import terms
from game.words.house_rules import value_text
from game.words.rules_sheet import crash_text
from game.words.text import percent
from game.words.turning_sequence import misses

_BLANK = re.compile(r"\{(\w+)}")


def filled(text: str, state: State) -> str:
    """Braces round any other word are text."""
    return _BLANK.sub(lambda found: _blanks(state).get(found[1], found[0]), text)


def _blanks(state: State) -> dict[str, str]:
    rules, missed = state.rules, misses(state.rules)
    blanks = {key: value_text(value) for key, value in asdict(rules).items()}
    blanks |= {f"{each.name.lower()}_miss": missed.get(each, "no amount") for each in Mishap if each}
    blanks |= {f"{band.name.lower()}_crash": crash_text(rules, band) for band in Band if band}
    blanks["wobble_effect"] = terms.WOBBLES[rules.wobble]
    if helmsman := next((each for each in state.creatures.values() if each.is_at_helm), None):
        die = max(1, rules.fast_turn_dc - control_modifier(state, helmsman))
        blanks |= {"fast_turn_die": str(die), "fast_turn_chance": percent(max(0, 21 - die) / 20)}
    return blanks
