"""The racing line and the computer under other numbers than the book's."""

from dataclasses import replace

import pytest

from game import lab
from game.bot.racing_line import best_line
from game.rules.driving.helm import TurnKind
from game.rules.house_rules import USUAL_RULES, RamOverturns, Wobble
from tests.bot.test_racing_line import CORNER, alone

EXTREMES = [
    {"fast_turn_dc": 19, "wobble": Wobble.ONE_SEGMENT, "mishap_dc": 18, "rollover_margin": 30},
    {"ram_feet_per_die": 45, "max_ram_dice": 0, "ram_overturns": RamOverturns.NEVER, "crash_dice": (0, 0, 0)},
    {"ram_feet_per_die": 3, "max_ram_dice": 40, "skid_margin": 12, "rollover_margin": 2, "wreck_limit": 1},
]


def at_the_corner(**rules):
    return best_line(alone(board=CORNER, at=(10, 3), **rules).state)


def test_the_racing_line_gives_up_a_fast_turn_that_has_become_too_hard():
    assert at_the_corner(fast_turn_dc=8).turn is TurnKind.FAST
    assert at_the_corner(fast_turn_dc=20).turn is not TurnKind.FAST


def test_a_gentler_wobble_makes_the_same_turn_cheaper():
    assert at_the_corner(wobble="one-segment").rounds < at_the_corner().rounds


@pytest.mark.parametrize("scenario", ["dead-mans-bend", "the-crucible"])
@pytest.mark.parametrize("changes", EXTREMES)
def test_the_computer_plays_whole_games_with_no_move_refused(scenario, changes):
    trial = lab.open_trial(scenario)
    trial = replace(trial, start=trial.start.under(replace(USUAL_RULES, **changes)))
    assert all(trial.play(1, number).state.result for number in range(1, 4))
