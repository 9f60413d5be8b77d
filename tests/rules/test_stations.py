"""The weapons of rigs, vehicles and siege engines."""

import pytest

from game.rules.refusal import Reason
from tests.rules.table import Table, apc, jackal, machine, mule, pip, rider, tank, thug, vex


def gus(aboard="Carrier", place="siege-weapon", **options):
    return rider("Gus", aboard, place, **options)


def test_the_mounted_weapon_takes_an_action_and_no_proficiency_for_2d8():
    table = Table(jackal("mounted-weapon", facing="W"), pip(place="mounted-weapon"), thug())
    table.play("fire Thug | attack=4 damage=9")
    assert (table.roll("attack").dice.bonus, str(table.roll("damage").dice), table["Thug"].hp) == (
        8,
        "2d8",
        91,
    )
    assert table.refusal("dodge") is Reason.ACTION_SPENT


@pytest.mark.parametrize(("feet", "edge"), [(80, None), (85, "disadvantage"), (240, "disadvantage")])
def test_the_mounted_weapon_ranges_80_and_240_ft(feet, edge):
    crew = jackal("mounted-weapon"), pip(place="mounted-weapon")
    table = Table(*crew, thug(at=(3 + feet // 5, 10)), thug("Far", at=(52, 20)))
    assert table.refusal("fire Far") is Reason.OUT_OF_RANGE
    assert table.play("fire Thug").roll("attack").edge == edge


def test_a_rigs_station_is_used_once_a_round_whoever_uses_it():
    table = Table(jackal("mounted-weapon"), pip(place="mounted-weapon"), vex(), thug())
    table.play("fire Thug; take passenger; end; take mounted-weapon")
    assert table.refusal("fire Thug") is Reason.STATION_USED
    assert table.play("end; end; end").refusal("fire Thug") is None


def test_two_weapons_of_a_kind_fire_separately():
    gunners = [rider(name, "Mule", "mounted-weapon") for name in ("Cal", "Gus")]
    table = Table(mule("mounted-weapon", "mounted-weapon"), *gunners, thug(at=(0, 0)))
    assert len(table.play("fire Thug; end; fire Thug").rolls("attack")) == 2


def test_a_station_without_a_weapon_does_not_fire_and_a_gun_spares_its_own_hull():
    table = Table(jackal("mounted-weapon"), vex(), pip(place="mounted-weapon"), thug())
    assert table.refusal("fire Thug") is table.refusal("load") is Reason.NO_WEAPON
    assert table.play("end").refusal("fire Jackal") is Reason.NOT_A_TARGET
    assert (table.refusal("load"), table.refusal("fire 9,9")) == (
        Reason.NEEDS_NO_LOADING,
        Reason.NEEDS_A_TARGET,
    )


def test_one_crew_loads_the_heavy_cannon_in_one_turn_and_fires_in_a_later_one():
    table = Table(jackal("heavy-cannon"), pip(place="heavy-cannon"), thug(initiative=0))
    assert table.refusal("fire 15,10") is Reason.NOT_LOADED
    assert table.play("load").refusal("fire 15,10") is Reason.ACTION_SPENT
    assert table.play("end; end; end; end").refusal("load") is Reason.ALREADY_LOADED
    assert table.refusal("fire Thug") is Reason.NEEDS_A_CORNER
    table.play("fire 15,10 | damage=21 save=16")
    assert (str(table.roll("damage").dice), table.roll("save").dc, table["Thug"].hp) == ("4d10", 16, 90)
    assert table.play("end; end").refusal("fire 15,10") is Reason.NOT_LOADED


def test_loading_and_firing_are_each_done_once_a_round():
    crew = [rider(name, "Mule", "heavy-cannon") for name in ("Cal", "Gus")]
    table = Table(mule("heavy-cannon"), *crew, rider("Ida", "Mule"))
    table.play("load; end; fire 30,10; take passenger; end; take heavy-cannon")
    assert table.refusal("load") is Reason.STATION_USED


@pytest.mark.parametrize("leaving", ["take passenger", "gm damage Gus 100"])
def test_a_vehicles_station_waits_for_its_last_users_place_in_the_order(leaving):
    table = Table(apc(mount="energy-cannon"), rider("Dee", "Carrier"), gus(), rider("Ida", "Carrier"))
    table.play(f"end; fire 16,11; {leaving}; end; end; take siege-weapon")
    assert (table.state.round, table.refusal("fire 16,11")) == (2, Reason.STATION_USED)
    table.play("end; gm seat Dee Carrier passenger")
    if table.state.turn.creature == "Gus":
        table.play("end")
    assert table.play("take siege-weapon").refusal("fire 16,11") is None


@pytest.mark.parametrize(
    ("weapon", "farthest", "dice", "caught"),
    [
        ("heavy-turret", 120, "4d12", ["Thug"]),
        ("energy-cannon", 120, "3d12", ["Thug"]),
        ("rocket-launcher", 150, "8d10", ["Thug", "Near"]),
    ],
)
def test_each_siege_weapon_has_its_range_area_and_damage(weapon, farthest, dice, caught):
    table = Table(machine("Gun", weapon), gus("Gun"), thug(), thug("Near", at=(17, 10)))
    edge = 4 + farthest // 5
    assert (table.refusal(f"fire {edge},10"), table.refusal(f"fire {edge + 1},10")) == (
        None,
        Reason.OUT_OF_RANGE,
    )
    table.play("fire 16,11 | damage=27 save=15")
    assert [(save.by, save.dc) for save in table.rolls("save")] == [(name, 15) for name in caught]
    assert (str(table.roll("damage").dice), table["Thug"].hp) == (dice, 87)


@pytest.mark.parametrize(
    ("rolls", "overheated"), [([1], True), ([2], False), ([2, 2], True), ([2, 3, 4], False)]
)
def test_the_heavy_turret_must_roll_above_its_streak(rolls, overheated):
    table = Table(apc(mount="heavy-turret"), gus())
    for roll in rolls:
        table.play(f"fire 16,11; end | overheat={roll}")
    assert ("overheated" in table.conditions("Carrier")) == overheated


def test_an_overheated_turret_misses_three_whole_rounds():
    table = Table(apc(mount="heavy-turret"), gus()).play("fire 16,11; end | overheat=1")
    for _ in range(3):
        assert table.refusal("fire 16,11") is Reason.OVERHEATED
        table.play("end")
    assert not table.play("fire 16,11; end | overheat=2").conditions("Carrier")


def test_a_round_unfired_resets_the_streak_and_rolls_nothing():
    table = Table(apc(mount="heavy-turret"), gus())
    table.play("fire 16,11; end | overheat=6; end; fire 16,11; end | overheat=2")
    assert (len(table.rolls("overheat")), table.conditions("Carrier")) == (2, set())


def test_the_energy_cannon_neither_overheats_nor_is_damaged():
    table = Table(apc(mount="energy-cannon"), gus())
    table.play("fire 16,11; end | overheat=1; gm damage Carrier 30 | malfunction=5")
    assert table.refusal("fire 16,11") is None


def test_the_rocket_launcher_has_two_rockets():
    table = Table(apc(mount="rocket-launcher"), gus()).play("fire 16,11; end; fire 16,11; end")
    assert table.refusal("fire 16,11") is Reason.NO_AMMUNITION


def test_a_grounded_siege_weapon_does_not_move_and_gives_no_cover():
    table = Table(machine("Gun", "heavy-turret"), gus("Gun"))
    assert table.refusal("drive 5") is Reason.NOT_AT_HELM
    assert table.play("fire 3,11").roll("save").dice.bonus == 0


@pytest.mark.parametrize(
    ("place", "dice", "near", "far"), [("turret", "2d12+4", 80, 240), ("cannon", "5d12+4", 100, 300)]
)
def test_the_hackworths_guns_are_9_to_hit(place, dice, near, far):
    table = Table(tank(), gus("Tank", place), thug()).play("fire Thug | attack=3")
    assert (table.roll("attack").dice.bonus, str(table.roll("damage").dice)) == (9, dice)
    assert table["Tank"].design.station(place).weapon.range == (near, far)


@pytest.mark.parametrize(("x", "edge"), [(6, "disadvantage"), (7, None)])
def test_the_cannon_is_awkward_at_15_ft_or_nearer(x, edge):
    assert (
        Table(tank(), gus("Tank", "cannon"), thug(at=(x, 10))).play("fire Thug").roll("attack").edge == edge
    )


@pytest.mark.parametrize(
    ("design", "objects", "dealt"),
    [
        ("hauler", True, 18),
        ("hauler", False, 9),
        ("apc", True, 18),
        ("apc", False, 9),
        ("heavy-turret", False, 18),
    ],
)
def test_the_cannon_doubles_against_objects_before_their_threshold(design, objects, dealt):
    table = Table(tank(), gus("Tank", "cannon"), mule(design=design), machines_are_objects=objects)
    table.play("fire Mule | attack=19 damage=5")
    assert table.hits("Mule") == [dealt]
    assert (table["Mule"].hp < table["Mule"].max_hp) == (dealt == 18)


@pytest.mark.parametrize(
    ("place", "hp", "conditions"),
    [("cannon", 9, {"down", "prone", "destroyed"}), ("cannon", 10, set()), ("turret", 9, {"down", "prone"})],
)
def test_the_cannon_destroys_a_creature_that_it_fells(place, hp, conditions):
    table = Table(tank(), gus("Tank", place), thug(hp=hp)).play("fire Thug | attack=19 damage=5")
    assert table.conditions("Thug") == conditions
