"""Rolls and cover are called what they are."""

import pytest

from game.rules.events import Covering, Rule, Shelter
from game.rules.rolls.caller import Question
from game.rules.rolls.dice import Dice, Roll, RollKey
from game.rules.space.grid import Box
from game.rules.space.ruler import Measurement
from game.rules.units.stats import Cover
from game.words.real_dice import roll_name
from game.words.ruler import cover_text


@pytest.mark.parametrize(
    ("roll", "rule", "name"),
    [
        (Roll.SAVE, Rule.HAZARD, "Saving throw"),
        (Roll.CONTROL, Rule.HAZARD, "control check"),
        (Roll.SAVE, Rule.POWER, "Saving throw"),
        (Roll.CHECK, Rule.POWER, "Spellcasting check"),
    ],
)
def test_real_dice_are_asked_for_by_the_right_name(roll, rule, name):
    assert roll_name(Question(RollKey(roll, "Vex"), rule, Dice(1, 20))) == name


def test_the_ruler_gives_no_bonus_for_cover_that_cannot_be_shot_through():
    def said(cover):
        return cover_text(Measurement(Box(0, 0, 1, 1), Box(4, 0, 1, 1), 20, Covering(cover, Shelter.WALL)))

    assert said(Cover.THREE_QUARTERS) == "Three-quarters cover (+5) from a wall"
    assert said(Cover.TOTAL) == "Total cover from a wall"
