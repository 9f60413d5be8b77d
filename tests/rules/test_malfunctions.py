"""The malfunction table, handling checks and fixes."""

import pytest

from game.rules.refusal import Reason
from tests.rules.table import Table, apc, bram, dee, mule, rider, tank, thug

SMITH, TINKER = "smiths-tools", "tinkers-tools"


def struck(face, *crew, vehicle=None, dice=""):
    vehicle = vehicle or apc(mount="heavy-turret")
    return Table(vehicle, *crew).play(f"gm damage {vehicle.name} 30 | malfunction={face} {dice}")


@pytest.mark.parametrize(("amount", "hp", "rolls"), [(14, 150, 0), (15, 135, 0), (29, 121, 0), (30, 120, 1)])
def test_a_hit_at_the_malfunction_score_rolls_on_the_table(amount, hp, rolls):
    table = Table(apc(), dee()).play(f"gm damage Carrier {amount} | malfunction=2")
    assert (table["Carrier"].hp, [str(roll.dice) for roll in table.rolls()]) == (hp, ["1d12"] * rolls)


@pytest.mark.parametrize(
    ("faces", "malfunction", "dc", "ability"),
    [
        ([1], "engine-trouble", 15, "dex"),
        ([2, 3, 4], "steering-locked", 15, "str"),
        ([5, 6], "damaged-weapon", 15, "wis"),
        ([7], "blown-console", 20, "int"),
        ([8, 9, 10, 11], "ruptured-armor", 20, "str"),
    ],
)
def test_each_malfunction_has_its_faces_and_its_fix(faces, malfunction, dc, ability):
    for face in faces:
        table = struck(face, rider("Gus", "Carrier", carries=[SMITH], **{ability: 18}))
        assert table.play(f"fix {malfunction} | fix={dc - 5}").conditions("Carrier") == {malfunction}
        assert table.refusal(f"fix {malfunction}") is Reason.ACTION_SPENT
        assert not table.play(f"end; fix {malfunction} | fix={dc - 4}").conditions("Carrier")


def test_engine_trouble_is_rolled_as_each_helm_turn_starts():
    table = struck(1, dee())
    assert table.refusal("drive 100") is None
    assert table.play("end | engine=10").refusal("drive 5") is Reason.STALLED
    assert table.play("end | engine=11; drive 50").refusal("drive 5") is Reason.SPEED_SPENT


def test_engine_trouble_is_rolled_for_someone_who_takes_the_helm():
    assert (
        struck(1, rider("Gus", "Carrier")).play("take helm | engine=3").refusal("drive 5") is Reason.STALLED
    )


def test_locked_steering_drives_straight_and_fails_dex_saves():
    table = struck(2, dee(), rider("Gus", "Carrier", "siege-weapon"))
    assert (table.refusal("drive 100"), table.refusal("turn left 45")) == (None, Reason.STEERING_LOCKED)
    assert table.play("end; fire 2,12 | damage=16 save=20").hits("Carrier") == [30, 16]


def test_each_damaged_weapon_takes_a_working_one_and_a_fix_mends_one():
    gunner = rider("Gus", "Tank", "cannon", carries=[SMITH])
    table = struck(5, gunner, thug(), vehicle=tank(), dice="weapon=1")
    assert table.refusal("fire Thug") is None
    assert table.play("gm damage Tank 30 | malfunction=6").refusal("fire Thug") is Reason.WEAPON_DAMAGED
    assert table.play("fix damaged-weapon | fix=20; end; end").refusal("fire Thug") is None
    assert table.conditions("Tank") == {"damaged-weapon"}


def test_with_no_weapon_to_damage_nothing_happens_and_nothing_is_rerolled():
    table = struck(5, dee(), vehicle=apc())
    assert (table.conditions("Carrier"), len(table.rolls())) == (set(), 1)


def test_a_blown_console_blinds_all_but_clingers_and_the_driver_drives_on():
    table = struck(7, dee(), rider("Gus", "Carrier", "siege-weapon"), rider("Ida", "Carrier", "clinging"))
    assert [table.conditions(name) for name in ("Dee", "Gus", "Ida")] == [{"blinded"}, {"blinded"}, set()]
    assert table.refusal("drive 100") is None
    assert not table.play("leave").conditions("Dee")


def test_ruptures_add_up_until_no_threshold_is_left_and_a_fix_mends_one():
    table, thresholds = Table(tank(), dee("Tank", carries=[SMITH])), []
    for _ in range(4):
        thresholds.append(table.play("gm damage Tank 30 | malfunction=8")["Tank"].damage_threshold)
    assert thresholds == [10, 5, 0, 0]
    assert table.play("fix ruptured-armor | fix=20")["Tank"].damage_threshold == 5


def test_other_malfunctions_apply_once():
    table = struck(2, dee(carries=[SMITH])).play("gm damage Carrier 30 | malfunction=3")
    assert not table.play("fix steering-locked | fix=20").conditions("Carrier")


def test_rolled_spares_the_hull_and_tumbles_those_inside_who_fail_dc_15():
    table = struck(12, dee(), rider("Gus", "Carrier", str=12), dice="save=14 damage=10")
    assert (table["Carrier"].hp, table.conditions("Carrier")) == (120, {"overturned"})
    assert (str(table.roll("damage").dice), table["Dee"].hp, table.conditions("Dee")) == (
        "3d6",
        90,
        {"prone"},
    )
    assert (table["Gus"].hp, table.conditions("Gus")) == (100, set())


def test_rolled_throws_off_clingers_who_fail_dc_20_and_halves_it_for_the_rest():
    clingers = rider("Gus", "Carrier", "clinging"), rider("Ida", "Carrier", "clinging", str=12)
    table = struck(12, *clingers, dice="save=19 damage=21")
    assert (str(table.roll("damage").dice), table["Gus"].hp, table.conditions("Gus")) == (
        "6d6",
        79,
        {"prone"},
    )
    assert table["Gus"].aboard is None
    assert table.state.distance(table["Gus"], table["Carrier"]) <= 30
    assert (table["Ida"].hp, table["Ida"].place, table.conditions("Ida")) == (90, "clinging", set())


@pytest.mark.parametrize(("landing", "feet"), [(1, 5), (100, 30)])
def test_a_d100_picks_where_a_clinger_lands(landing, feet):
    table = struck(12, rider("Gus", "Carrier", "clinging"), dice=f"save=1 landing={landing}")
    assert table.state.distance(table["Gus"], table["Carrier"]) == feet


@pytest.mark.parametrize(("check", "conditions"), [(10, set()), (9, {"steering-locked"})])
def test_a_handling_check_missed_by_6_is_a_malfunction(check, conditions):
    table = Table(apc(), dee()).play(f"gm handling Carrier 15 | check={check} malfunction=2")
    assert table.conditions("Carrier") == conditions


@pytest.mark.parametrize(("proficiencies", "bonus"), [([], 0), (["land-vehicles"], 2)])
def test_handling_is_the_vehicles_dex_and_the_drivers_proficiency(proficiencies, bonus):
    table = Table(apc(), dee(dex=20, proficiencies=proficiencies)).play("gm handling Carrier 5")
    assert table.roll("check").dice.bonus == bonus


def test_locked_steering_fails_a_handling_check_but_rolls_for_the_margin():
    table = struck(2, dee()).play("gm handling Carrier 10 | check=20 malfunction=7")
    assert (table.roll("check").passed, table.conditions("Carrier")) == (False, {"steering-locked"})
    assert "blown-console" in table.play("gm handling Carrier 10 | check=4 malfunction=7").conditions(
        "Carrier"
    )


def test_rigs_make_no_handling_checks_and_never_malfunction():
    table = Table(mule(), bram())
    assert table.refusal("gm handling Mule 10") is Reason.NOT_A_VEHICLE
    assert not table.play("gm damage Mule 50").rolls("malfunction")


@pytest.mark.parametrize(
    ("proficiencies", "bonus"), [([], 0), ([TINKER], 0), ([SMITH], 2), ([SMITH, TINKER], 4)]
)
def test_a_fix_adds_proficiency_with_the_set_in_hand_and_doubles_it_for_both(proficiencies, bonus):
    table = struck(2, dee(carries=[SMITH], proficiencies=proficiencies)).play("fix steering-locked")
    assert table.roll("fix").dice.bonus == bonus


def test_a_fix_needs_tools_a_malfunction_and_a_place_aboard_or_beside():
    table = struck(2, dee(), thug(at=(5, 10), carries=[TINKER]))
    assert table.refusal("fix steering-locked") is Reason.NO_TOOLS
    assert table.play("end").refusal("fix steering-locked") is Reason.NO_MACHINE_AT_HAND
    assert table.play("walk 4,10").refusal("fix steering-locked") is None
    assert table.refusal("fix blown-console") is Reason.NO_SUCH_MALFUNCTION


def test_a_fix_has_disadvantage_only_in_a_round_in_which_the_vehicle_has_moved():
    table = struck(2, dee(), rider("Gus", "Carrier", carries=[SMITH]))
    table.play("drive 5; end; fix steering-locked | fix=1; end; end; fix steering-locked")
    assert [roll.edge for roll in table.rolls("fix")] == ["disadvantage", None]
