"""Rig Rules' own numbers as settings, and the two gentler rules."""

from dataclasses import fields, replace

import pytest

from game.files.errors import FileError
from game.files.scenarios.rules_entry import RulesEntry
from game.rules import referee
from game.rules.house_rules import NUMBERS, USUAL_RULES, HouseRules
from game.rules.refusal import Reason
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Condition
from game.words.house_rules import SETTINGS
from tests.rules.table import Table, jackal, mule, thug, vex

FAST = "segment; segment"


def test_every_rule_can_be_read_from_a_file_and_has_a_name_and_its_values():
    keys = {field.name for field in fields(HouseRules)}
    assert keys == set(RulesEntry.model_fields) == set(SETTINGS)
    assert set(NUMBERS) == {key for key in keys if not SETTINGS[key].options}


@pytest.mark.parametrize(
    "table", [{"fast_turn_dc": 0}, {"ram_feet_per_die": 0}, {"crash_dice": [1, 3]}, {"wobble": "never"}]
)
def test_a_bad_value_is_refused_by_its_key(table):
    with pytest.raises(FileError, match=next(iter(table))):
        RulesEntry.read(table)


def test_the_odds_of_a_fast_turn_follow_its_dc_and_the_margins():
    table = Table(jackal(), vex(), fast_turn_dc=15, skid_margin=3, rollover_margin=7).play(FAST)
    odds = referee.odds(table.state, table.command("turn left 45"))
    assert odds.mishaps == pytest.approx((11 / 20, 2 / 20, 4 / 20, 3 / 20))


@pytest.mark.parametrize(
    ("die", "conditions"), [(10, set()), (8, {Condition.WOBBLING}), (3, {Condition.OVERTURNED})]
)
def test_so_does_the_roll(die, conditions):
    table = Table(jackal(), vex(), fast_turn_dc=15, skid_margin=3, rollover_margin=7)
    assert table.play(f"{FAST}; turn left 45 | control={die} crash=3").conditions("Jackal") == conditions


def test_crash_dice_go_by_band_and_none_are_rolled_for_a_zero():
    rolled = Table(jackal(), vex(), rollover_margin=1, crash_dice=(0, 9, 0))
    assert rolled.play(f"{FAST}; turn left 45 | control=1").roll("crash").dice == Dice(9, 6)
    unhurt = Table(jackal(), vex(), rollover_margin=1, crash_dice=(1, 0, 6))
    assert not unhurt.play(f"{FAST}; turn left 45 | control=1").rolls("crash")


def test_a_ram_has_its_own_dice_cap_and_save():
    table = Table(jackal(), vex(), thug(), ram_feet_per_die=20, ram_save_dc=17).play("ram 60")
    assert (table.roll("ram").dice, table.roll("save").dc) == (Dice(3, 6), 17)
    assert Table(jackal(), vex(), thug(), max_ram_dice=4).play("ram 60").roll("ram").dice == Dice(4, 6)
    assert Table(jackal(), vex(), mule(), ram_feet_per_die=65).refusal("ram 60") is Reason.NO_RUN_UP


def test_a_heavy_hit_is_checked_against_the_mishap_dc():
    table = Table(jackal(), vex(), mule(design="skirmisher"), mishap_dc=3).play("ram 60 | ram=30 save=1")
    assert {roll.dc for roll in table.rolls("mishap")} == {3}


def test_rams_may_overturn_nothing_but_still_floor_a_creature():
    table = Table(jackal(), vex(), mule(design="skirmisher"), ram_overturns="never")
    assert table.play("ram 60 | ram=12 save=1").conditions("Mule") == set()
    table = Table(jackal(), vex(), thug(), ram_overturns="never")
    assert table.play("ram 60 | save=1").conditions("Thug") == {Condition.PRONE}


def test_a_wobble_may_take_only_the_movement_segment():
    table = Table(jackal(), vex(), wobble="one-segment").play(f"{FAST}; turn left 90 | control=6; end")
    assert table.refusal("segment movement") is Reason.NO_MOVEMENT_SEGMENT
    assert table.play(FAST).refusal("segment") is Reason.NO_MOVEMENT_SEGMENT
    assert table.play("end").refusal("segment movement") is None


def test_the_wreck_limit_destroys_a_rig():
    table = Table(jackal(), vex(), mule(hp=0), wreck_limit=1).play("ram 60 | ram=30 save=1")
    assert table["Mule"].is_destroyed


def test_a_new_wreck_limit_neither_destroys_a_rig_nor_restores_one():
    hulk = mule(hp=0, wreck_points=3, conditions=["destroyed"])
    state = Table(jackal(wreck_points=2), vex(), hulk).state
    for limit, points in ((2, [1, 2]), (5, [2, 5])):
        machines = state.under(replace(USUAL_RULES, wreck_limit=limit)).machines.values()
        assert [each.wreck_points for each in machines] == points
