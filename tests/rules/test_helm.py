"""Segments, speed bands and turns."""

import pytest

from game.rules.commands import Drive, Steer
from game.rules.driving.helm import Resource, Use
from game.rules.refusal import Reason
from game.rules.space.grid import Facing
from game.rules.units.unit import Band
from tests.rules.table import Table, driver, jackal, mule, open_ground, pip, rider, thug, vex


@pytest.mark.parametrize(
    ("feet", "band"),
    [(5, Band.CRUISING), (60, Band.CRUISING), (65, Band.FAST), (120, Band.FAST), (180, Band.FULL_TILT)],
)
def test_the_band_is_the_number_of_segments_committed(feet, band):
    rig = Table(jackal(), vex()).play(f"drive {feet}")["Jackal"]
    assert (rig.at, rig.band) == ((2 + feet // 5, 10), band)


def test_movement_pays_first_then_the_bonus_action_then_the_action():
    table = Table(jackal(), vex()).play("drive 180")
    spent = table.state.turn.spent
    assert (spent.movement, spent.bonus, spent.action) == ("segment 1", "segment 2", "segment 3")
    assert table.refusal("drive 5") is table.refusal("segment") is Reason.NO_FOURTH_SEGMENT


def test_the_resources_may_be_spent_in_any_order_but_each_only_once():
    table = Table(jackal(), vex()).play("segment action; segment bonus")
    assert table.refusal("segment action") is Reason.RESOURCE_SPENT
    assert table.play("segment movement")["Jackal"].band is Band.FULL_TILT


def test_a_drive_may_name_what_pays_for_its_next_segment():
    spent = Table(jackal(), vex()).play(Drive(65, Resource.ACTION)).state.turn.spent
    assert (spent.action, spent.movement, spent.bonus) == (Use.FIRST_SEGMENT, Use.SECOND_SEGMENT, None)


def test_committing_a_segment_loses_what_was_left_of_the_last():
    table = Table(jackal(), vex()).play("drive 10; segment; segment")
    assert table.refusal("drive 60") is None
    assert table.refusal("drive 65") is Reason.NO_FOURTH_SEGMENT


def test_feet_too_few_for_the_next_step_are_lost():
    table = Table(jackal(), vex(), board=open_ground(("m", 15, 10, 1, 1))).play("drive 60")
    assert (table["Jackal"].band, table.state.turn.spent.feet) == (Band.FAST, 50)


def test_a_drive_is_refused_unless_it_can_go_the_whole_way():
    assert Table(jackal(), vex()).refusal("drive 185") is Reason.NO_FOURTH_SEGMENT


def test_a_drive_is_a_whole_number_of_steps():
    table = Table(jackal(facing="SE"), vex(), diagonals="5-10-5")
    assert table.refusal(Drive(7)) is table.refusal(Drive(0)) is Reason.UNEVEN_DISTANCE
    assert table.refusal("drive 10") is Reason.UNEVEN_DISTANCE


def test_alternating_diagonals_are_counted_across_a_whole_turn():
    table = Table(jackal(facing="SE"), vex(), diagonals="5-10-5")
    assert table.play("drive 5; turn left 90; drive 10")["Jackal"].at == (4, 10)
    assert table.play("drive 5; end; drive 5")["Jackal"].at == (6, 8)


def test_only_a_proficient_creature_at_the_helm_drives():
    table = Table(jackal(), vex(proficiencies=[]), pip())
    assert table.refusal("drive 5") is table.refusal("turn left 45") is Reason.NOT_PROFICIENT
    assert table.play("end").refusal("drive 5") is Reason.NOT_AT_HELM


def test_a_careful_turn_takes_the_action_and_bonus_action_and_no_check():
    table = Table(jackal(), vex()).play("drive 20; turn right 90; drive 40")
    assert (table["Jackal"].at, table["Jackal"].band) == ((6, 18), Band.CRUISING)
    assert not table.rolls()
    assert table.refusal("drive 5") is Reason.CAREFUL_TURN_MADE


def test_a_turn_before_any_segment_is_careful_and_the_movement_segment_follows():
    table = Table(jackal(), vex()).play("turn right 90")
    assert table["Jackal"].band is Band.STOPPED
    assert table.play("drive 60").refusal("drive 5") is Reason.CAREFUL_TURN_MADE


@pytest.mark.parametrize("first", ["segment bonus", "segment action", "dodge"])
def test_a_careful_turn_needs_both_its_resources(first):
    assert Table(jackal(), vex()).play(first).refusal("turn left 45") is Reason.CAREFUL_TURN_UNPAID


def test_a_fast_turn_takes_the_action_and_a_dc_12_check():
    table = Table(jackal(), vex()).play("drive 65; turn right 90 | control=7; drive 55")
    check = table.roll("control")
    assert (check.by, check.dice.bonus, check.dc, check.passed) == ("Vex", 5, 12, True)
    assert table["Jackal"].at == (15, 21)
    assert table.refusal("drive 5") is Reason.NO_SEGMENT_LEFT


def test_a_fast_turn_needs_the_action():
    table = Table(jackal(), vex()).play("segment movement; segment action")
    assert table.refusal("turn left 45") is Reason.FAST_TURN_UNPAID


def test_only_a_drift_rig_turns_at_full_tilt_and_against_dc_18():
    assert Table(jackal(), vex()).play("drive 125").refusal("turn left 45") is Reason.NO_TURN_AT_FULL_TILT
    table = Table(jackal("drift-rig"), vex()).play("drive 125; turn right 90 | control=13; drive 55")
    assert (table.roll("control").dc, table["Jackal"].at) == (18, (27, 21))


@pytest.mark.parametrize("feet", [5, 65, 125])
def test_there_is_one_turn_in_a_helm_turn(feet):
    table = Table(jackal("drift-rig"), vex()).play(f"drive {feet}; turn left 45 | control=20")
    assert table.refusal("turn left 45") is Reason.ALREADY_TURNED


@pytest.mark.parametrize("degrees", [0, 30, 135, 180])
def test_a_turn_is_45_or_90_degrees(degrees):
    assert Table(jackal(), vex()).refusal(Steer(degrees)) is Reason.BAD_ANGLE


def test_by_house_rule_a_turn_ends_the_open_segment():
    def table():
        return Table(jackal(), vex(), turn_mid_segment=False)

    assert table().play("drive 20; turn right 90").refusal("drive 5") is Reason.CAREFUL_TURN_MADE
    assert table().play("turn right 90").refusal("drive 60") is None


def test_by_house_rule_the_rigs_dex_steers_with_the_helmsmans_proficiency():
    table = Table(jackal(design="ruiner"), vex(), control_check="rig").play("drive 40; turn left 45")
    assert table.roll("control").dice.bonus == -1 + 2


def test_a_check_has_no_natural_1_or_20():
    ace = Table(jackal(), vex(dex=20, proficiency_bonus=6)).play("drive 65; turn left 45 | control=1")
    oaf = Table(jackal("drift-rig"), vex(dex=1)).play("drive 125; turn left 45 | control=20")
    assert ace.roll("control").passed
    assert not oaf.roll("control").passed


def test_the_band_lasts_until_the_next_helm_turn_starts():
    table = Table(thug(at=(0, 0)), jackal(), vex()).play("end; drive 65; end")
    assert (table.state.round, table["Jackal"].band) == (2, Band.FAST)
    assert table.play("end")["Jackal"].band is Band.STOPPED


def test_a_round_without_a_helm_turn_stops_the_rig():
    table = Table(jackal(), vex(), pip()).play("drive 65; gm damage Vex 100; end; end")
    assert (table.state.round, table["Jackal"].band) == (2, Band.FAST)
    assert table.play("end")["Jackal"].band is Band.STOPPED


def test_a_machine_has_one_helm_turn_a_round_whoever_sits_there():
    table = Table(jackal(), vex(), driver("Pip", "Jackal", place="passenger"))
    table.play("drive 60; end; gm damage Vex 100; take helm")
    assert table.refusal("drive 5") is Reason.HELM_TURN_TAKEN
    assert table["Jackal"].band is Band.CRUISING
    assert table.play("end").refusal("drive 180") is None


def test_taking_the_helm_begins_its_turn_but_spends_the_movement():
    table = Table(jackal(), vex(place="passenger")).play("take helm")
    assert table.refusal("segment movement") is Reason.RESOURCE_SPENT
    assert table.play("drive 120").refusal("drive 5") is Reason.NO_SEGMENT_LEFT


def test_a_helmsman_who_changes_rigs_keeps_only_what_it_has_not_spent():
    table = Table(jackal(), mule(at=(4, 10)), vex()).play("segment bonus; board Mule; take helm; drive 45")
    assert (table["Mule"].at, table["Mule"].band) == ((13, 10), Band.CRUISING)
    assert table.game.moves[-1].events[0].resource is Resource.ACTION


def test_a_segment_paid_by_movement_leaves_none_for_changing_place():
    assert Table(jackal(), vex()).play("drive 5").refusal("take passenger") is Reason.NOT_ENOUGH_MOVEMENT


def test_dash_adds_no_segment():
    assert Table(jackal(), vex()).play("dash; drive 120").refusal("drive 5") is Reason.NO_SEGMENT_LEFT


def test_a_prone_helmsman_may_drive():
    table = Table(jackal(), vex(conditions=["prone"])).play("drive 65; turn left 90 | control=7")
    assert (table["Jackal"].facing, table.roll("control").edge) == (Facing.N, None)


@pytest.mark.parametrize(
    "load", [(jackal(), pip(), rider("Wren", "Jackal")), (jackal(overloaded=True),)], ids=["riders", "flag"]
)
def test_an_overloaded_rig_gets_no_segment_from_the_bonus_action(load):
    table = Table(vex(), *load)
    assert table.refusal("segment bonus") is table.refusal("drive 125") is Reason.OVERLOADED
    assert table.refusal("turn left 90") is None
    assert table.play("drive 120").refusal("turn left 90") is Reason.FAST_TURN_UNPAID


def test_riders_at_stations_are_not_passengers():
    gunner = rider("Wren", "Jackal", "mounted-weapon")
    assert Table(jackal("mounted-weapon"), vex(), pip(), gunner).refusal("drive 180") is None
