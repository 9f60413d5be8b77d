"""Hazards, and a board that changes in play."""

import pytest

from game.rules import commands, referee
from game.rules.events import Mishap, PatchMet
from game.rules.refusal import Reason
from game.rules.space.board import Door
from game.rules.space.grid import Box, boxes_of
from game.rules.space.terrain import Terrain
from game.words.log import whole_log
from game.words.odds import describe
from tests.rules.table import Table, apc, archer, bram, caster, dee, jackal, mule, open_ground, pip, thug, vex

OIL = "gm hazard oil 20,8 2 6"


def hazards(table):
    return [each.hazard.id for each in table.state.board.patches]


def test_oil_calls_for_nothing_at_cruising():
    assert not Table(jackal(), vex()).play("gm hazard oil 8,8 2 6; drive 120").rolls("control")


def test_oil_calls_for_one_check_in_a_turn_at_the_step_that_first_covers_it():
    table = Table(jackal(), vex()).play(f"{OIL}; drive 120 | control=7")
    assert (table.roll("control").dc, table.roll("control").passed, table["Jackal"].at) == (
        12,
        True,
        (26, 10),
    )
    table = Table(jackal(), vex()).play(f"{OIL}; drive 120 | control=2 skid=5 save=20")
    assert table["Jackal"].at == (19, 10) and table.refusal("drive 5") is Reason.SKIDDED


def test_a_rig_that_reaches_fast_in_the_middle_of_it_checks_there():
    table = Table(jackal(), vex()).play("gm hazard oil 10,8 20 6; drive 120 | control=2 skid=5 save=20")
    assert table["Jackal"].at == (15, 10)


def test_after_a_wobble_the_rig_may_still_commit_segments():
    table = Table(jackal(), vex()).play(f"{OIL}; drive 180 | control=6")
    assert table["Jackal"].at == (38, 10) and "wobbling" in table.conditions("Jackal")


def test_two_hazards_are_two_checks_and_the_odds_chain_them():
    table = Table(jackal(), vex()).play(f"{OIL}; gm hazard caltrops 24,8 1 6")
    odds = referee.odds(table.state, commands.Drive(120))
    # Oil is 0.7, 0.2, 0.1 at +5; caltrops are 0.8, 0.2.
    assert odds.mishaps == pytest.approx((0.56, 0.34, 0.1, 0))
    assert [each.dc for each in table.play("drive 120 | control=20").rolls("control")] == [12, 10]


def test_a_ram_beyond_oil_counts_by_the_chance_of_getting_there():
    table = Table(jackal(), vex(), mule(at=(30, 10)), bram())
    clear = referee.odds(table.state, commands.Ram(140))
    oiled = referee.odds(table.play(OIL).state, commands.Ram(140))
    assert oiled.damage["Mule"] == pytest.approx(0.9 * clear.damage["Mule"])
    assert oiled.mishaps[Mishap.SKID] == pytest.approx(0.1 + 0.9 * clear.mishaps[Mishap.SKID])
    assert "Oil at 85 ft" in str(describe(table.state, commands.Ram(140)))


def test_a_vehicle_makes_a_handling_check_at_any_speed():
    table = Table(apc(), dee()).play("gm hazard oil 6,8 2 6")
    assert referee.odds(table.state, commands.Drive(30)).stakes[0].malfunction > 0
    table.play("drive 30 | check=1 malfunction=8")
    assert table.roll("check").dc == 12 and "ruptured-armor" in table.conditions("Carrier")


def test_a_hidden_hazard_is_in_no_odds_and_works_when_it_is_found():
    table = Table(jackal(), vex()).play(f"{OIL} hidden")
    assert not referee.odds(table.state, commands.Drive(120)).rolls_dice
    table.play("drive 120 | control=2 skid=5 save=20")
    assert table["Jackal"].at == (19, 10) and not table.state.board.patches[0].hidden


def test_a_walker_goes_round_fire_if_it_can_and_is_burnt_once_if_it_cannot():
    table = Table(thug()).play("gm hazard fire 17,10; walk 19,10")
    assert not table.events(PatchMet)
    table = Table(thug()).play("gm hazard fire 17,0 2 30")
    assert referee.odds(table.state, commands.Walk((20, 10))).damage["Thug"] == pytest.approx(
        0.55 * 7 + 0.45 * 3.25
    )
    assert table.play("walk 20,10 | damage=9 save=1").hits("Thug") == [9]


def test_starting_a_turn_in_it_or_being_pushed_in_counts_but_flying_over_does_not():
    table = Table(thug(), thug("Other", at=(16, 10)), thug("Bat", at=(17, 12), fly=30))
    table.play("gm hazard fire 17,8 2 6; shove Other | check:Thug=20 check:Other=1 damage=4 save=1")
    table.play("end | damage=5 save=1; end")
    assert (table.hits("Other"), table.hits("Bat")) == ([4, 5], [])


def test_a_web_holds_a_walker_where_it_enters_and_goes_with_its_casters_concentration():
    table = Table(thug("Wyn", at=(5, 10), **caster("web", spell_modifier=5)), thug(at=(14, 10)))
    table.play("use web at 10,10; end; walk 10,10 | save=1")
    assert table["Thug"].at == (11, 10) and "restrained" in table.conditions("Thug")
    assert table["Thug"].effects[0].effect.escape_dc == table.roll("save").dc == 15
    table.play("gm damage Wyn 5 | concentration=1")
    assert not hazards(table) and "restrained" not in table.conditions("Thug")


def test_a_difficult_hazard_costs_double_even_with_treads():
    table = Table(jackal("all-terrain-treads"), vex()).play("gm hazard web 4,8 2 6; drive 20")
    assert table.state.turn.spent.feet == 30


def test_a_crew_drops_what_it_carries_until_it_has_no_more():
    table = Table(jackal(at=(10, 10)), pip(powers=["oil"]))
    table.play("use oil at 7,11; end; use oil at 7,15; end")
    assert table.state.board.patches[0].areas == (Box(6, 10, 3, 3),)
    assert table.refusal("use oil at 7,8") is Reason.NO_USES


def test_smoke_stops_shots_through_it_until_it_clears():
    table = Table(archer(powers=["smoke"]), thug(at=(20, 20))).play("use smoke at 15,20; end; end")
    assert table.refusal("attack Thug") is Reason.TOTAL_COVER
    assert table.play("end; end; end; end").state.round == 4
    assert not hazards(table) and table.refusal("attack Thug") is None


def test_clearing_takes_only_the_squares_named():
    table = Table(thug()).play(f"{OIL}; gm clear 20,8 2 5")
    assert table.state.board.patches[0].areas == (Box(20, 13, 2, 1),)
    assert table.refusal("gm clear 20,8") is Reason.NOTHING_TO_CLEAR
    assert not hazards(table.play("gm paint chasm 19,13 5 1"))


def test_a_unit_with_no_ground_left_falls_with_its_riders():
    table = Table(jackal(), vex(), thug(at=(0, 8))).play("gm paint chasm 0,8 6 6 | crash=21")
    assert [table[name].hp for name in ("Jackal", "Vex", "Thug")] == [39, 79, 79]
    assert "overturned" in table.conditions("Jackal") and "prone" in table.conditions("Thug")
    assert "prone" in table.conditions("Vex")
    assert table["Thug"].at == (0, 7)


def test_one_with_a_square_left_is_only_moved():
    table = Table(jackal(), vex()).play("gm paint wall 3,0 4 30")
    assert (table["Jackal"].at, table["Jackal"].hp, table.conditions("Jackal")) == ((1, 10), 60, set())


def test_painted_ground_counts_at_once_and_an_undo_brings_the_old_back():
    table = Table(jackal(), vex()).play("gm paint low obstacle 10,0 1 30")
    assert table.refusal("drive 60") is Reason.SOLID
    table.game.undo()
    assert table.state.board.terrain((10, 10)) is Terrain.GROUND and table.refusal("drive 60") is None


def test_walls_and_doors_go_up_and_are_broken():
    table = Table(jackal(), vex()).play("gm wall 10,0 10,30")
    assert table.refusal("drive 60") is Reason.SOLID
    assert table.play("gm break 10,10 10,12").refusal("drive 60") is None
    assert table.play("gm door 10,10 10,12").state.board.doors == (Door((10, 10), (10, 12)),)
    assert not table.play("gm break 10,10 10,12").state.board.doors
    assert table.refusal("gm break 20,0 20,5") is Reason.NOTHING_TO_BREAK


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("gm paint mud 58,0 3 1", Reason.OFF_THE_MAP),
        ("gm hazard oil 5,5 0 1", Reason.OFF_THE_MAP),
        ("gm wall 3,3 3,3", Reason.NO_LENGTH),
        ("gm hazard oil" + " 0,0 60 30" * 6, Reason.PAST_A_LIMIT),
    ],
)
def test_what_cannot_be_put_on_the_board_is_refused(move, reason):
    assert Table(thug()).refusal(move) is reason


def test_a_re_roll_takes_back_the_ground_too():
    table = Table(jackal(), vex(), board=open_ground()).play(
        "gm paint chasm 0,8 6 6 | crash=36; gm reroll crash"
    )
    assert table["Jackal"].hp == 60 - table.rolls("crash")[-1].total > 24
    assert "turns 36 squares at 0,8 into chasm" in "".join(map(str, whole_log(table.game)))


def test_squares_become_few_rectangles_that_hold_just_them():
    squares = {*Box(2, 2, 3, 4).squares(), (9, 3), (5, 5)}
    assert boxes_of(squares) == (Box(2, 2, 3, 3), Box(9, 3, 1, 1), Box(2, 5, 4, 1))
