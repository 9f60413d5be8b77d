"""Thresholds, breakdowns, crashes and wrecks."""

import pytest

from game.rules.commands import GmCondition
from game.rules.refusal import Reason
from game.rules.units.stats import Condition, DamageType, Defences
from game.rules.units.unit import Band
from tests.rules.table import Table, apc, bram, jackal, machine, mule, pip, rider, thug, vex


@pytest.mark.parametrize(("amount", "hp", "checks"), [(14, 90, 0), (15, 75, 0), (19, 71, 0), (20, 70, 1)])
def test_both_thresholds_are_met_at_or_above(amount, hp, checks):
    table = Table(mule(), bram()).play(f"gm damage Mule {amount} | mishap=20")
    assert (table["Mule"].hp, len(table.rolls("mishap"))) == (hp, checks)


def test_the_mishap_check_is_the_rigs_own_dex_against_dc_10():
    check = Table(mule(), bram(dex=20)).play("gm damage Mule 20").roll("mishap")
    assert (check.by, check.dice.bonus, check.dc) == ("Mule", 1, 10)


@pytest.mark.parametrize("design", ["ruiner", "apc", "mk-iv-hackworth", "heavy-turret"])
@pytest.mark.parametrize("kind", ["poison", "psychic"])
def test_machines_are_immune_to_poison_and_psychic_damage(design, kind):
    table = Table(machine("It", design), thug()).play(f"gm damage It 99 {kind}")
    assert table["It"].hp == table["It"].max_hp
    assert not table.rolls()


def test_rigs_and_vehicles_each_have_their_condition_immunities():
    table = Table(mule(), apc(), bram())

    def immunities(name):
        return {each for each in Condition if table.refusal(GmCondition(name, each)) is Reason.IMMUNE}

    shared = {"charmed", "frightened", "paralyzed", "petrified", "poisoned", "stunned", "unconscious"}
    assert immunities("Mule") == shared | {"exhaustion"}
    assert immunities("Carrier") == shared | {"blinded", "deafened"}


@pytest.mark.parametrize(
    ("defences", "hp"),
    [("immunities", 100), ("resistances", 96), ("vulnerabilities", 82), ("resistances vulnerabilities", 92)],
)
def test_resistance_halves_and_then_vulnerability_doubles(defences, hp):
    against_fire = Defences(**dict.fromkeys(defences.split(), frozenset({DamageType.FIRE})))
    assert Table(thug(defences=against_fire)).play("gm damage Thug 9 fire")["Thug"].hp == hp


@pytest.mark.parametrize(("feet", "dice"), [(60, "1d6"), (120, "3d6"), (180, "6d6")])
def test_a_breakdown_crashes_every_rider_with_one_roll_by_band(feet, dice):
    table = Table(jackal(hp=10), vex(), pip()).play(f"drive {feet}; end; gm damage Jackal 10 | crash=6")
    assert str(table.roll("crash").dice) == dice
    assert (table["Vex"].hp, table["Pip"].hp, table["Jackal"].band) == (94, 94, Band.STOPPED)
    assert table.conditions("Jackal") == {"broken-down"}


def test_riders_save_against_dc_12_without_cover_even_when_stopped():
    table = Table(jackal(hp=10), vex(), pip()).play("gm damage Jackal 10 | save=9")
    assert (table.conditions("Vex"), table.conditions("Pip")) == (set(), {"prone"})
    assert [(roll.roll, roll.total, roll.dc) for roll in table.rolls()] == [("save", 12, 12), ("save", 9, 12)]


def test_a_rider_downed_by_the_crash_makes_no_save():
    table = Table(jackal(hp=10), vex(hp=3)).play("drive 5; gm damage Jackal 10 | crash=3")
    assert (table.conditions("Vex"), table.rolls("save")) == ({"down", "prone"}, [])


def test_a_broken_down_rig_neither_moves_nor_works_its_stations():
    table = Table(jackal("mounted-weapon", hp=0), vex(), pip(place="mounted-weapon"), thug())
    assert table.refusal("drive 5") is table.play("end").refusal("fire Thug") is Reason.BROKEN_DOWN


def test_the_blow_that_downs_a_rig_brings_its_mishap_before_the_breakdown():
    table = Table(jackal(), vex()).play("drive 65; gm damage Jackal 60 | mishap=1")
    assert [roll.roll for roll in table.rolls()] == ["mishap", "skid", "save", "crash", "save"]
    assert table["Jackal"].wreck_points == 0


def test_one_blow_causes_one_crash_and_no_wreck_point():
    table = Table(jackal(design="ruiner", hp=25), vex())
    table.play("drive 105; gm damage Jackal 25 | mishap=1 crash=30")
    assert [roll.roll for roll in table.rolls()] == ["mishap", "crash"]
    assert (table["Vex"].hp, table["Jackal"].wreck_points) == (70, 0)
    assert table.conditions("Jackal") == {"overturned", "broken-down"}


@pytest.mark.parametrize("rig", [mule(hp=0), mule(conditions=["overturned"])], ids=["at 0 HP", "overturned"])
def test_a_rig_that_is_already_down_makes_no_mishap_check(rig):
    assert not Table(rig, thug(at=(0, 0))).play("gm damage Mule 40").rolls()


def test_each_hit_at_the_threshold_gives_a_downed_rig_one_wreck_point():
    table = Table(mule(hp=0), bram()).play("gm damage Mule 14; gm damage Mule 15; gm damage Mule 99")
    assert (table["Mule"].wreck_points, table.conditions("Mule")) == (2, {"broken-down"})


def test_wreck_points_outlast_a_repair_and_a_second_breakdown():
    table = Table(mule(hp=15, wreck_points=2), bram()).play("gm damage Mule 15")
    assert table["Mule"].wreck_points == 2
    assert table.play("gm damage Mule 15").conditions("Mule") == {"destroyed"}


def test_a_destroyed_rig_puts_its_riders_out_and_stays_as_a_hulk():
    table = Table(jackal(), vex(), mule(hp=0, wreck_points=2), bram(), rider("Cal", "Mule"))
    table.play("gm damage Mule 15")
    for name in ("Bram", "Cal"):
        assert (table[name].aboard, table.state.distance(table[name], table["Mule"])) == (None, 5)
    assert table["Bram"].at != table["Cal"].at
    assert table.refusal("drive 100") is Reason.IN_THE_WAY
    assert table.play("end").refusal("board Mule") is Reason.DESTROYED


def test_a_machinist_at_hand_clears_one_wreck_point_with_an_action():
    table = Table(mule(hp=0, wreck_points=2), thug(at=(14, 10), proficiencies=["machinist"]), bram())
    assert table.play("clear")["Mule"].wreck_points == 1
    assert table.refusal("clear") is Reason.ACTION_SPENT
    assert table.play("end").refusal("clear") is Reason.NOT_A_MACHINIST
    assert table.play("end; clear; end; end").refusal("clear") is Reason.NO_WRECK_POINTS
    assert table.play("walk 10,10").refusal("clear") is Reason.NO_MACHINE_AT_HAND


def test_not_even_a_machinist_brings_back_a_destroyed_rig():
    table = Table(mule(hp=0, wreck_points=2), thug(at=(14, 10), proficiencies=["machinist"]))
    assert table.play("gm damage Mule 15").refusal("clear") is Reason.DESTROYED


def test_a_rig_never_heals_on_its_own():
    assert Table(mule(hp=40), bram()).play("end; end; end")["Mule"].hp == 40
