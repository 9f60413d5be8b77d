"""Driving, fuel, Slam and Crushing Tracks."""

from itertools import product

import pytest

from game.rules.events import Rule
from game.rules.refusal import Reason
from game.rules.rolls.checks import ability_check, saving_throw
from game.rules.space.cover import place_cover
from game.rules.space.grid import Facing, Size
from game.rules.units.stats import Ability, Cover
from game.rules.units.unit import Band
from tests.rules.table import AXE, BOW, Table, apc, dee, mule, open_ground, rider, tank, thug


def test_a_vehicle_drives_its_speed_with_free_turns_and_no_proficiency():
    table = Table(apc(), dee()).play(
        "drive 40; turn right 90; drive 30; turn left 90; turn left 45; drive 30"
    )
    assert (table["Carrier"].at, table["Carrier"].facing, table.rolls()) == ((14, 10), Facing.NE, [])
    assert (table.refusal("drive 5"), table.refusal("turn left 45")) == (Reason.SPEED_SPENT, None)


@pytest.mark.parametrize("first", ["drive 5", "turn left 45"])
def test_the_first_step_or_turn_spends_the_action(first):
    assert Table(apc(), dee()).play(first).refusal("dash") is Reason.ACTION_SPENT


def test_a_vehicle_has_no_segments_and_no_dash():
    table = Table(apc(), dee())
    assert table.refusal("segment") is Reason.NO_SEGMENTS
    assert table.play("dash").refusal("drive 5") is Reason.ACTION_SPENT


def test_difficult_ground_slows_a_vehicle():
    table = Table(apc(), dee(), board=open_ground(("s", 0, 0, 60, 30)))
    assert (table.refusal("drive 50"), table.refusal("drive 55")) == (None, Reason.SPEED_SPENT)


def test_vehicles_do_not_ram():
    assert Table(apc(), dee(), board=open_ground(("#", 9, 0, 1, 30))).refusal("ram 50") is Reason.SOLID
    assert Table(apc(), dee(), thug(size=Size.LARGE)).refusal("ram 100") is Reason.CANNOT_SLAM
    assert Table(tank(), dee("Tank"), mule()).refusal("ram 100") is Reason.CANNOT_SLAM


@pytest.mark.parametrize(("vehicle", "left"), [(apc(), 100 - 100 / 5280 / 5), (tank(), 240 - 100 / 5280)])
def test_driving_burns_fuel_by_the_mileage(vehicle, left):
    table = Table(vehicle, dee(vehicle.name)).play("drive 60; drive 40")
    assert table[vehicle.name].fuel == pytest.approx(left, abs=1e-9)


def test_a_vehicle_goes_no_further_than_its_fuel():
    table = Table(tank(fuel=50 / 5280), dee("Tank")).play("drive 20")
    assert table.refusal("drive 35") is Reason.NO_FUEL
    assert table.play("drive 30; end").refusal("drive 5") is Reason.NO_FUEL


def test_an_action_from_outside_adds_a_gallon_up_to_the_tank():
    table = Table(apc(fuel=98.5), thug(at=(4, 10)), dee())
    assert table.play("refuel")["Carrier"].fuel == 99.5
    assert table.play("end").refusal("refuel") is Reason.NOT_ON_FOOT
    assert table.play("end; refuel")["Carrier"].fuel == 100
    assert table.play("end; end").refusal("refuel") is Reason.TANK_FULL


@pytest.mark.parametrize(
    ("vehicle", "conditions", "dice"),
    [(apc(), [], "2d12"), (apc(), ["prone"], "4d12"), (tank(), [], "3d12"), (tank(), ["prone"], "6d12")],
)
def test_a_failed_dc_12_save_is_damage_and_prone_with_twice_the_dice_if_prone_already(
    vehicle, conditions, dice
):
    table = Table(vehicle, dee(vehicle.name), thug(at=(4, 10), conditions=conditions))
    assert table.refusal("drive 30") is Reason.IN_THE_WAY
    table.play("ram 30 | save=11 damage=13")
    assert (str(table.roll("damage").dice), table["Thug"].hp, table.conditions("Thug")) == (
        dice,
        87,
        {"prone"},
    )


def test_a_save_avoids_a_slam_altogether_even_when_prone():
    table = Table(apc(), dee(), thug(conditions=["prone"])).play("ram 100 | save=12")
    assert (table["Thug"].hp, table["Carrier"].at) == (100, (20, 10))


def test_each_pass_of_a_slam_calls_for_a_save_and_the_prone_take_double():
    table = Table(apc(), dee(), thug(at=(4, 10)))
    about = "turn left 90; turn left 90"
    table.play(f"ram 25 | save=20; {about}; ram 25 | save=1 damage=5; {about}; ram 25 | save=1 damage=9")
    assert (table.hits("Thug"), [str(each.dice) for each in table.rolls("damage")]) == (
        [5, 9],
        ["2d12", "4d12"],
    )


def test_anyone_may_use_the_helm_which_then_waits_for_that_users_next_turn():
    table = Table(apc(), dee(), rider("Gus", "Carrier")).play("take passenger; end; take helm; drive 20; end")
    assert table.play("gm seat Gus Carrier passenger; take helm").refusal("drive 5") is Reason.STATION_USED
    assert table.refusal("turn left 45") is Reason.STATION_USED
    assert table.play("end; end").refusal("drive 5") is None


def test_any_turn_at_the_helm_is_a_helm_turn():
    table = Table(apc(conditions=["engine-trouble"]), rider("Dee", "Carrier"), rider("Gus", "Carrier"))
    table.play("take helm | engine=20; drive 20; gm seat Dee Carrier passenger; end")
    assert table["Carrier"].pace is Band.FAST
    assert len(table.play("take helm").rolls("engine")) == 2
    assert table["Carrier"].pace is Band.STOPPED


def boarded(**boarder):
    units = (
        tank(),
        thug(at=(4, 10), side="Red", attacks=[AXE], **boarder),
        dee("Tank", side="Blue", attacks=[AXE]),
    )
    return Table(*units).play("board Tank")


def test_an_enemy_clings_while_anyone_inside_is_up_and_the_hull_parts_them():
    table = boarded()
    assert (table["Thug"].place, table.refusal("attack Dee")) == ("clinging", Reason.TOTAL_COVER)
    assert table.play("end").refusal("attack Thug") is Reason.TOTAL_COVER
    assert table.play("take turret").refusal("fire Thug") is Reason.NOT_A_TARGET


def test_the_hatch_takes_an_action_and_a_dc_20_str_check():
    held = boarded(str=14).play("take cannon | check=17")
    assert (held["Thug"].place, held.refusal("take cannon")) == ("clinging", Reason.ACTION_SPENT)
    assert boarded(str=14).play("take cannon | check=18")["Thug"].place == "cannon"


def test_the_hatch_is_open_to_friends_and_once_all_inside_are_down():
    table = boarded().play("gm damage Dee 100; take helm")
    assert (table["Thug"].place, table.rolls("check"), table.refusal("drive 5")) == ("helm", [], None)
    friend = Table(tank(), thug(at=(4, 10), side="Blue"), dee("Tank", side="Blue")).play("board Tank")
    assert friend["Thug"].place == "passenger"


def test_a_clinger_outside_does_not_crowd_the_gunner_inside_and_can_refuel():
    crew = rider("Ida", "Tank", "turret", side="Blue"), rider("Limpet", "Tank", "clinging", side="Red")
    table = Table(tank(fuel=0), *crew, thug(side="Red")).play("fire Thug; end; refuel")
    assert (table.roll("attack").edge, table["Tank"].fuel) == (None, 1)


def test_a_turret_is_not_aimed_at_its_own_hull_to_catch_a_clinger():
    crew = rider("Gus", "Carrier", "siege-weapon", side="Blue"), rider("Limpet", "Carrier", "clinging")
    table = Table(apc(mount="heavy-turret"), *crew)
    box = table["Carrier"].box
    for x, y in product(range(box.x, box.x + 5), range(box.y, box.y + 5)):
        assert table.refusal(f"fire {x},{y}") is Reason.NOT_A_TARGET
    assert table.refusal(f"fire {box.x + 5},{box.y}") is None
    assert table.play("gm remove Limpet").refusal(f"fire {box.x + 4},{box.y}") is None


def test_a_rocket_that_bursts_beside_the_hull_catches_a_clinger():
    crew = rider("Gus", "Carrier", "siege-weapon", side="Blue"), rider("Limpet", "Carrier", "clinging")
    table = Table(apc(mount="rocket-launcher"), *crew).play("fire 5,12 | damage=20 save=1")
    assert table["Limpet"].hp == 80


@pytest.mark.parametrize(("rule", "overturned"), [("failed-save", True), ("past-threshold", False)])
def test_crushing_tracks_treat_a_large_machine_as_a_creature(rule, overturned):
    table = Table(tank(), dee("Tank"), mule(design="skirmisher"), ram_overturns=rule)
    table.play("ram 65 | save=8 damage=9")
    assert (table["Mule"].hp, table["Mule"].is_overturned) == (60, overturned)
    assert not table["Tank"].box.overlaps(table["Mule"].box)


def test_a_score_of_0_fails_its_checks_and_saves():
    for ability in Ability:
        mindless = ability in (Ability.INT, Ability.WIS, Ability.CHA)
        assert ability_check(apc(), ability, 1, Rule.HANDLING).fails == mindless
        assert saving_throw(apc(), ability, 1, Rule.AREA).fails == mindless


@pytest.mark.parametrize(
    ("vehicle", "place", "cover"),
    [
        (apc(), "helm", Cover.TOTAL),
        (apc(), "passenger", Cover.TOTAL),
        (apc(), "clinging", Cover.NONE),
        (apc(mount="heavy-turret"), "siege-weapon", Cover.HALF),
        (tank(), "helm", Cover.TOTAL),
        (tank(), "turret", Cover.TOTAL),
        (tank(), "cannon", Cover.TOTAL),
        (tank(hp=0), "cannon", Cover.HALF),
        (tank(hp=0), "clinging", Cover.NONE),
    ],
)
def test_each_place_has_its_cover_and_only_those_not_sealed_in_shoot_out(vehicle, place, cover):
    table = Table(vehicle, rider("Gus", vehicle.name, place, attacks=[BOW]), thug())
    assert place_cover(table.state, table["Gus"]) is cover
    assert table.refusal("attack Thug") is (Reason.SEALED_IN if cover is Cover.TOTAL else None)


@pytest.mark.parametrize(
    ("how", "reason"), [({"conditions": ["overturned"]}, Reason.OVERTURNED), ({"hp": 0}, Reason.BROKEN_DOWN)]
)
def test_a_turtled_or_broken_vehicle_neither_drives_nor_fires(how, reason):
    table = Table(tank(**how), dee("Tank"), rider("Gus", "Tank", "turret"), thug())
    assert table.refusal("drive 5") is table.play("end").refusal("fire Thug") is reason


def test_a_vehicle_breaks_down_with_no_crash_wreck_points_or_further_malfunctions():
    table = Table(apc(hp=30), dee()).play("drive 100; gm damage Carrier 30 | malfunction=2")
    table.play("gm damage Carrier 99; gm handling Carrier 30")
    assert [roll.roll for roll in table.rolls()] == ["malfunction", "check"]
    assert (table["Carrier"].wreck_points, table["Dee"].hp) == (0, 100)
