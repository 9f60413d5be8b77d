"""Rams, collisions and Spikes."""

import pytest

from game.rules.refusal import Reason
from game.rules.space.grid import Size
from game.rules.units.unit import Band
from tests.rules.table import Table, apc, bram, dee, jackal, machine, mule, open_ground, pip, tank, thug, vex

WALL = open_ground(("#", 27, 0, 1, 30))


def test_ramming_is_a_choice_and_costs_no_action():
    table = Table(jackal(), vex(), thug())
    assert table.refusal("drive 60") is Reason.IN_THE_WAY
    assert table.play("ram 60").state.turn.spent.action is None


@pytest.mark.parametrize(("save", "hp", "conditions"), [(9, 79, {"prone"}), (10, 90, set())])
def test_a_dc_10_save_halves_the_damage_and_keeps_the_target_up(save, hp, conditions):
    table = Table(jackal(), vex(), thug()).play(f"ram 80 | ram=21 save={save}")
    assert (table["Thug"].hp, table.conditions("Thug")) == (hp, conditions)
    assert (table["Jackal"].at, table["Jackal"].hp) == ((18, 10), 60)


@pytest.mark.parametrize(("x", "dice"), [(5, "1d6"), (6, "1d6"), (7, "2d6"), (43, "20d6"), (45, "20d6")])
def test_the_dice_are_one_for_each_full_10_ft_up_to_20(x, dice):
    table = Table(jackal("overdrive-engine"), vex(), thug(at=(x, 10))).play("ram 210")
    assert str(table.roll("ram").dice) == dice


def test_there_is_no_collision_under_10_ft():
    assert Table(jackal(), vex(), mule(at=(4, 10))).refusal("ram 60") is Reason.NO_RUN_UP
    assert Table(jackal(), vex(), board=open_ground(("#", 4, 10, 1, 1))).refusal("ram 5") is Reason.NO_RUN_UP


def test_under_10_ft_a_creature_meets_no_dice_but_saves_against_falling_and_spikes():
    table = Table(jackal("ram-plate", "spikes"), vex(), thug(at=(4, 10))).play("ram 60 | save=1 spikes=7")
    assert (table["Jackal"].at, table.hits("Thug"), table.conditions("Thug")) == ((14, 10), [7], {"prone"})
    assert [each.roll for each in table.rolls()] == ["save", "spikes"]


def test_under_10_ft_a_machine_is_only_pushed_aside():
    table = Table(mule("ram-plate", "spikes", at=(2, 10)), bram(), jackal(at=(5, 10)), vex()).play("ram 5")
    assert (table["Jackal"].at, table["Jackal"].hp, table.conditions("Jackal")) == ((5, 8), 60, set())
    assert table.rolls() == []


def test_the_riders_of_a_machine_that_is_rammed_or_crushed_over_fall_prone_unhurt():
    rammed = Table(jackal(), vex(), mule(design="skirmisher"), bram()).play("ram 60 | ram=9 save=1")
    crushed = Table(tank(), dee("Tank"), mule(design="skirmisher"), bram()).play("ram 80 | damage=3 save=1")
    for table in (rammed, crushed):
        assert (table.conditions("Mule"), table.conditions("Bram"), table["Bram"].hp) == (
            {"overturned"},
            {"prone"},
            100,
        )


def test_with_no_room_beside_the_lane_it_goes_behind_the_rig():
    alley = open_ground(("#", 0, 9, 60, 1), ("#", 0, 12, 60, 1))
    assert Table(jackal(), vex(), thug(), board=alley).play("ram 60")["Thug"].at == (13, 10)


def test_it_is_pushed_beside_a_slanting_lane_too():
    table = Table(jackal(facing="SE"), vex(), thug(at=(8, 16))).play("ram 25")
    assert (table["Jackal"].at, table["Thug"].at) == ((7, 15), (7, 17))
    assert table.refusal("drive 30") is None


def test_feet_on_any_facing_count_but_not_last_turns_or_difficult_ground():
    table = Table(jackal(), vex(), thug(at=(8, 15)), board=open_ground(("m", 8, 10, 2, 1)))
    table.play("drive 20; end; end; drive 10; turn right 90; ram 20")
    assert str(table.roll("ram").dice) == "3d6"


def test_the_step_that_makes_contact_may_commit_a_segment():
    table = Table(jackal(), vex(), mule(at=(16, 10))).play("ram 180 | ram=6")
    assert (table["Jackal"].at, table["Jackal"].band) == ((14, 10), Band.FAST)


def test_each_target_is_rammed_in_the_order_met_with_its_own_roll():
    table = Table(jackal(), vex(), thug("Far"), thug("Near", at=(9, 11))).play("ram 90")
    assert [save.by for save in table.rolls("save")] == ["Near", "Far"]
    assert [str(roll.dice) for roll in table.rolls("ram")] == ["3d6", "6d6"]


def test_a_target_is_rammed_once_a_turn():
    table = Table(jackal(), vex(), thug()).play("ram 60 | ram=6 save=1; ram 30")
    assert table["Thug"].hp == 94
    assert len(table.rolls("ram")) == 1


def test_riders_take_no_ram_damage():
    table = Table(jackal(), vex(), mule(), bram()).play("ram 60 | ram=19 save=1")
    assert (table["Mule"].hp, table["Bram"].hp) == (71, 100)


@pytest.mark.parametrize(
    "target",
    [mule(conditions=["overturned"]), mule(hp=0), machine("Mule", "heavy-turret", at=(15, 10))],
    ids=["overturned", "broken down", "siege weapon"],
)
def test_a_machine_that_cannot_swerve_fails_without_a_roll(target):
    table = Table(jackal(), vex(), target).play("ram 60 | ram=18 save=20")
    assert not table.rolls("save")
    assert table.hits("Mule") == [18]


@pytest.mark.parametrize(
    ("facing", "at", "target", "pushed_to"),
    [
        ("E", (2, 9), (8, 10), (8, 12)),
        ("W", (12, 9), (8, 10), (8, 8)),
        ("S", (7, 4), (8, 10), (6, 10)),
        ("E", (2, 9), (8, 9), (8, 8)),
        ("E", (2, 9), (9, 10), (9, 12)),
    ],
)
def test_what_the_rig_ends_on_goes_to_the_nearest_space_with_ties_to_its_right(facing, at, target, pushed_to):
    table = Table(mule(at=at, facing=facing), bram(), thug(at=target)).play("ram 25")
    assert table["Thug"].at == pushed_to


def test_nothing_is_pushed_through_a_wall():
    for wall in ([(0, 12), (60, 12)], [(8, 12), (9, 12)]):
        table = Table(mule(at=(2, 9)), bram(), thug(at=(8, 11)), board=open_ground(walls=[wall])).play(
            "ram 25"
        )
        assert table["Thug"].at != (8, 12)
        assert table["Thug"].at == (8, 8) or wall[0] == (8, 12)


def test_a_smaller_rig_is_overturned_and_pushed_aside_with_its_riders():
    table = Table(mule(at=(2, 10)), bram(), jackal(at=(10, 11)), vex()).play("ram 35 | ram=3 save=1")
    assert not table["Mule"].box.overlaps(table["Jackal"].box)
    assert (table.conditions("Jackal"), table["Vex"].aboard) == ({"overturned"}, "Jackal")
    assert not table.hits("Mule")


@pytest.mark.parametrize(
    ("size", "conditions", "hp", "at"),
    [(Size.MEDIUM, {"prone"}, 60, 22), (Size.LARGE, {"prone"}, 49, 13), (Size.HUGE, set(), 49, 13)],
)
def test_size_decides_prone_self_damage_and_whether_the_rig_drives_on(size, conditions, hp, at):
    table = Table(jackal(), vex(), thug(size=size)).play("ram 100 | ram=23 save=1")
    assert (table.conditions("Thug"), table["Jackal"].hp, table["Jackal"].at) == (conditions, hp, (at, 10))


def test_after_a_collision_the_rig_may_turn_but_not_drive():
    table = Table(jackal(), vex(), mule()).play("ram 180 | ram=6")
    assert table["Jackal"].band is Band.CRUISING
    assert table.play("turn left 90").refusal("drive 5") is table.refusal("segment") is Reason.COLLIDED


def test_self_damage_ignores_the_targets_save():
    table = Table(jackal(), vex(), mule()).play("ram 60 | ram=23 save=20")
    assert (table["Jackal"].hp, table["Mule"].hp) == (49, 90)


@pytest.mark.parametrize(("rolled", "hp", "checks"), [(19, 60, 0), (20, 50, 0), (30, 45, 1)])
def test_self_damage_meets_the_rigs_own_thresholds(rolled, hp, checks):
    table = Table(jackal(), vex(), board=WALL).play(f"ram 120 | ram={rolled} mishap=20")
    assert (table["Jackal"].hp, len(table.rolls("mishap"))) == (hp, checks)


def test_hitting_two_things_at_once_is_one_collision():
    table = Table(jackal(), vex(), mule(at=(15, 8)), machine("Ox", "hauler", at=(15, 11)))
    table.play("ram 60 | save=20 mishap=20")
    first, _ = table.rolls("ram")
    assert table.hits("Jackal") == [first.natural // 2]


def test_a_wall_shields_whoever_stands_behind_it():
    table = Table(jackal(), vex(), thug(), board=open_ground(walls=[[(15, 0), (15, 30)]])).play("ram 60")
    assert not table.hits("Thug")


def test_ram_plate_adds_a_die_for_the_target_and_halves_self_damage_again():
    table = Table(jackal("ram-plate"), vex(), mule(at=(27, 10)))
    table.play("ram 120 | ram=43 ram-plate=6 save=1 mishap=20")
    assert (table.hits("Mule"), table.hits("Jackal")) == ([49], [10])


def test_a_collision_that_breaks_the_rig_crashes_it_at_its_band():
    table = Table(jackal(hp=10), vex(), board=WALL).play("ram 120 | ram=20 crash=7")
    assert (str(table.roll("crash").dice), table["Vex"].hp) == ("3d6", 93)


def test_the_rams_mishap_check_comes_before_the_overturning_which_is_no_crash():
    table = Table(mule(design="skirmisher"), bram(), jackal(), vex())
    table.play("segment; end; ram 60 | ram=16 save=1 mishap=20")
    assert [roll.roll for roll in table.rolls()] == ["ram", "save", "mishap"]
    assert (table.conditions("Mule"), table["Mule"].band) == ({"overturned"}, Band.STOPPED)


@pytest.mark.parametrize(
    ("rule", "rolled", "overturned"),
    [("failed-save", 9, True), ("past-threshold", 9, False), ("past-threshold", 10, True)],
)
def test_by_house_rule_only_a_ram_that_damages_overturns(rule, rolled, overturned):
    table = Table(jackal(), vex(), mule(design="skirmisher"), ram_overturns=rule)
    assert table.play(f"ram 60 | ram={rolled} save=1")["Mule"].is_overturned == overturned


def test_a_rammed_vehicle_malfunctions_and_never_mishaps():
    table = Table(jackal(), vex(), apc(at=(15, 10))).play("ram 60 | ram=30 save=1 malfunction=2 mishap=20")
    assert table.conditions("Carrier") == {"steering-locked"}
    assert [roll.by for roll in table.rolls("mishap")] == ["Jackal"]


def test_the_downed_are_not_in_the_way():
    assert Table(jackal(), vex(), thug(hp=0)).play("drive 60")["Thug"].at == (15, 10)


def test_spikes_are_a_separate_hit_on_a_failed_save():
    def hits(save):
        table = Table(jackal("spikes"), vex(), mule()).play(f"ram 60 | ram=14 spikes=12 save={save}")
        return table.hits("Mule"), table["Mule"].hp

    assert hits(1) == ([14, 12], 90)
    assert hits(20) == ([7], 90)


def test_spikes_cut_friends_who_end_a_turn_beside_them_but_never_riders():
    table = Table(jackal("spikes", side="A"), thug(at=(4, 9), side="A"), pip(), mule(at=(4, 10)), bram())
    table.play("end | spikes=7; end | spikes=7; end | spikes=7")
    assert [table[name].hp for name in ("Thug", "Pip", "Bram")] == [93, 100, 100]


def test_spikes_do_not_reach_through_a_wall_or_to_someone_who_has_walked_away():
    walled = Table(jackal("spikes"), thug(at=(4, 10)), board=open_ground(walls=[[(4, 0), (4, 30)]]))
    assert walled.play("end")["Thug"].hp == 100
    assert Table(jackal("spikes"), thug(at=(4, 10))).play("walk 5,10; end")["Thug"].hp == 100
