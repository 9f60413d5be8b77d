"""Between games: the rules, their notation, the fleet, and taking a machine into the next scenario."""

import json
from dataclasses import replace
from pathlib import Path

import icepool
import pytest
from typer.testing import CliRunner

from game.cli import app
from game.files.content.catalogue import Build
from game.files.errors import FileError
from game.files.notation.downtime_steps import take_steps
from game.files.saving.parties import party_path, read_party, write_party
from game.files.saving.saves import write_save
from game.files.scenarios.lineup import lined_up
from game.rules import downtime
from game.rules.downtime import Camp
from game.rules.game import Game
from game.rules.refusal import Reason, Refusal
from game.rules.rolls.dice import Cup
from game.rules.rolls.odds import chance
from game.rules.units.designs import Rarity
from game.rules.units.stats import Condition
from game.rules.units.unit import Band, StationState
from game.words.downtime import report
from tests.rules.table import CATALOGUE, Table, apc, jackal, machine, mule, open_ground, pip, rider, thug, vex

SMITH, TINKER = "smiths-tools", "tinkers-tools"
MAK = thug("Mak", proficiencies=["machinist"])
SAL = thug("Sal", dex=14, int=18, carries=[SMITH, TINKER], proficiencies=[SMITH])
WRECK = {"hp": 0, "wreck_points": 3, "conditions": ["destroyed"]}


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")


def camp(*machines, crew=(), parts=()):
    workers = {each.name: each for each in (MAK, SAL, thug(), *crew)}
    return Camp(
        {each.name: each for each in machines}, workers, tuple(CATALOGUE.components[id] for id in parts)
    )


def work(camp, steps, seed=1):
    done = take_steps(steps.replace("; ", "\n"), camp, CATALOGUE, seed)
    assert all(report(each) for each in done)
    return done


def after(camp, steps):
    return work(camp, steps)[-1].after


def reason(camp, steps):
    with pytest.raises(FileError) as caught:
        work(camp, steps)
    return caught.value.__cause__.reason


def ids(parts):
    return [part.id for part in parts]


def test_damage_outlasts_a_game_and_speed_heat_and_wobble_do_not():
    stations = {"turret": StationState(damaged=True, shots=3), "cannon": StationState(cooling=2, loaded=True)}
    state = Table(jackal(), apc(at=(8, 0)), vex(), thug(hp=0)).state.copy()
    state.machines["Jackal"] = jackal(
        hp=7, wreck_points=1, band=Band.FAST, conditions=["wobbling", "overturned"]
    )
    state.machines["Carrier"] = apc(fuel=3.5, ruptures=1, stations=stations, conditions=["engine-trouble"])
    rested = Camp.after(state)
    assert rested.machines["Jackal"] == jackal(hp=7, wreck_points=1, conditions=["overturned"])
    assert rested.machines["Carrier"] == replace(
        state.machines["Carrier"], stations={"turret": StationState(damaged=True)}
    )
    assert list(rested.workers) == ["Vex"]


@pytest.mark.parametrize(("hp", "hours"), [(59, 1), (50, 1), (49, 2), (15, 5), (0, 6)])
def test_a_rig_is_repaired_at_ten_hit_points_an_hour_rounded_up(hp, hours):
    assert downtime.repair_hours(jackal(hp=hp)) == hours
    repaired = after(camp(jackal(hp=hp)), "repair Jackal")
    assert (repaired.machines["Jackal"].hp, repaired.hours) == (60, hours)


def test_a_repair_can_be_made_in_part_and_stops_at_the_maximum():
    assert after(camp(jackal(hp=15)), "repair Jackal for 2 hours").machines["Jackal"].hp == 35
    assert after(camp(jackal(hp=55)), "repair Jackal for 9 hours").hours == 1
    assert reason(camp(jackal()), "repair Jackal") is Reason.UNDAMAGED


def test_wreck_points_go_first_and_only_a_machinist_clears_them():
    downed = camp(jackal(hp=0, wreck_points=2))
    assert reason(downed, "repair Jackal") is Reason.WRECK_POINTS_FIRST
    assert reason(downed, "clear Jackal by Sal") is Reason.NOT_A_MACHINIST
    assert after(downed, "clear Jackal by Mak; repair Jackal").machines["Jackal"] == jackal()
    assert reason(camp(jackal()), "clear Jackal by Mak") is Reason.NO_WRECK_POINTS


def test_a_running_rig_keeps_its_wreck_points_through_a_repair():
    assert after(camp(jackal(hp=5, wreck_points=1)), "repair Jackal").machines["Jackal"].wreck_points == 1


@pytest.mark.parametrize(
    "step",
    ["repair Jackal", "clear Jackal by Mak", "right Jackal", "dismantle Jackal", "remove spikes from Jackal"],
)
def test_a_destroyed_rig_is_never_brought_back(step):
    assert reason(camp(jackal("spikes", **WRECK)), step) is Reason.DESTROYED


def test_righting_takes_an_hour():
    righted = after(camp(apc(conditions=["overturned"])), "right Carrier")
    assert (righted.machines["Carrier"], righted.hours) == (apc(), 1)
    assert reason(righted, "right Carrier") is Reason.NOT_OVERTURNED


def test_only_a_broken_down_rig_is_dismantled():
    assert after(camp(jackal(hp=0)), "dismantle Jackal").machines["Jackal"].is_destroyed
    assert reason(camp(jackal(hp=1)), "dismantle Jackal") is Reason.STILL_RUNNING
    assert reason(camp(apc(hp=0)), "dismantle Carrier") is Reason.NOT_A_RIG


def test_a_wreck_gives_up_its_components_once():
    stripped = after(camp(jackal("spikes", "ram-plate", **WRECK)), "strip Jackal")
    assert (stripped.machines, ids(stripped.parts)) == ({}, ["spikes", "ram-plate"])
    assert reason(camp(jackal(hp=0)), "strip Jackal") is Reason.NOT_A_WRECK


@pytest.mark.parametrize(("rarity", "dc"), list(zip(Rarity, (15, 15, 20, 25), strict=True)))
def test_a_resources_check_goes_by_rarity_and_has_no_natural_twenty(rarity, dc):
    for bonus in (-2, 0, 7):
        expected = (icepool.d20 + bonus >= dc).probability(True)
        assert chance(downtime.resources_check(rarity, "Mak", bonus)) == pytest.approx(float(expected))


def test_only_a_machinist_sources_parts():
    assert ids(after(camp(), "source drift rig by Mak bonus +5 | check=15").parts) == ["drift-rig"]
    assert not after(camp(), "source spikes by Mak bonus -1 | check=15").parts
    assert reason(camp(), "source spikes by Sal") is Reason.NO_RESOURCES


def test_a_failed_check_is_tried_again_only_after_time_or_at_a_new_source():
    failed = after(camp(), "source spikes by Mak | check=14")
    assert reason(failed, "source spikes by Mak") is Reason.SOLD_OUT
    assert after(failed, "source ram-plate by Mak | check=15").parts
    assert after(failed, "wait; source spikes by Mak | check=15").parts


def test_installing_needs_the_part_and_no_roll():
    (done,) = work(camp(jackal(), parts=["armor-plating"] * 2), "install armor plating on Jackal")
    assert (done.after.machines["Jackal"].ac, len(done.after.parts), done.rolls) == (17, 1, ())
    assert reason(camp(jackal()), "install spikes on Jackal") is Reason.NO_SUCH_PART


def test_slots_level_and_frame_cap_what_is_installed():
    full = jackal("spikes", "ram-plate", "armor-plating", level=3)
    yard = camp(full, mule(), parts=["expanded-cabin", "drift-rig"])
    assert reason(yard, "install expanded-cabin on Jackal") is Reason.TOO_FEW_SLOTS
    assert reason(yard, "remove spikes from Jackal; install drift-rig on Jackal") is Reason.LEVEL_TOO_LOW
    assert reason(yard, "install drift-rig on Mule") is Reason.WRONG_FRAME
    assert reason(yard, "remove spikes from Mule") is Reason.NOT_FITTED
    assert (
        after(yard, "level Jackal to 5; install drift-rig on Jackal").machines["Jackal"].design.drift_dc == 18
    )


def test_refitting_heals_nothing():
    yard = camp(jackal("reinforced-chassis"))
    rig = after(yard, "remove reinforced-chassis from Jackal; install reinforced-chassis on Jackal").machines[
        "Jackal"
    ]
    assert (rig.hp, rig.max_hp) == (60, 85)


@pytest.mark.parametrize(("dice", "hp"), [("check=11 repair=9", 109), ("check=10 repair=9", 100)])
def test_a_vehicle_takes_an_hour_and_a_dc_15_check_for_3d6(dice, hp):
    repaired = after(camp(apc(hp=100)), f"repair Carrier by Sal with smith's tools | {dice}")
    assert (repaired.machines["Carrier"].hp, repaired.hours) == (hp, 1)


def test_a_vehicles_repair_stops_at_the_maximum_and_may_start_from_nothing():
    assert after(camp(apc(hp=149)), "repair Carrier by Sal | check=20").machines["Carrier"].hp == 150
    assert after(camp(apc(hp=0)), "repair Carrier by Sal | check=20 repair=3").machines["Carrier"].hp == 3
    assert reason(camp(apc(hp=0)), "repair Carrier by Sal | check=20 repair=19") is Reason.IMPOSSIBLE_ROLL


def test_smiths_tools_use_dex_and_tinkers_int_with_proficiency_if_any():
    genius = thug("Ada", dex=8, int=20, carries=[SMITH, TINKER], proficiencies=[SMITH])
    yard = camp(apc(hp=1), crew=[genius])
    modifiers = [
        downtime.RepairVehicle("Carrier", "Ada", tools).check(yard).modifier
        for tools in (SMITH, TINKER, None)
    ]
    assert modifiers == [-1 + 2, 5, 5]


def test_a_vehicles_repair_needs_tools_in_hand():
    yard = camp(apc(hp=1), crew=[thug("Tin", carries=[TINKER], proficiencies=[SMITH])])
    assert reason(yard, "repair Carrier by Thug") is Reason.NO_TOOLS
    assert reason(yard, "repair Carrier by Tin with smiths-tools") is Reason.NOT_THOSE_TOOLS


def test_a_vehicle_is_repaired_from_off_station():
    crew = [rider("Dee", "Carrier", "helm", carries=[SMITH]), rider("Pax", "Carrier", carries=[SMITH])]
    yard = camp(apc(hp=1), crew=crew)
    assert reason(yard, "repair Carrier by Dee") is Reason.ON_STATION
    assert after(yard, "leave Dee; repair Carrier by Dee; repair Carrier by Pax").hours == 2


def test_a_siege_weapon_is_repaired_as_a_vehicle_is():
    yard = camp(machine("Gun", "heavy-turret", hp=10))
    assert after(yard, "repair Gun by Sal | check=20 repair=7").machines["Gun"].hp == 17


def test_the_expected_hours_are_those_of_the_dice():
    vehicle = apc(hp=125)
    check = downtime.RepairVehicle("Carrier", "Sal").check(camp(vehicle))
    hour = (icepool.d20 + check.modifier >= 15).if_else(3 @ icepool.d6, 0)
    hours = hour.mean_time_to_sum(25)
    assert downtime.expected_hours(vehicle, check) == pytest.approx(float(hours))


def test_a_malfunction_is_fixed_as_in_a_fight_but_with_no_disadvantage():
    yard = camp(downtime.at_rest(apc(ruptures=2, moved_round=1, conditions=["engine-trouble"])))
    failed, passed = work(
        yard, "fix engine trouble on Carrier by Sal | fix=10; fix ruptured-armor on Carrier by Sal | fix=18"
    )
    assert (failed.rolls[0].total, failed.rolls[0].edge) == (14, None)
    assert downtime.conditions(passed.after.machines["Carrier"]) == [
        Condition.ENGINE_TROUBLE,
        Condition.RUPTURED_ARMOR,
    ]
    assert passed.after.machines["Carrier"].ruptures == 1


def test_range_is_fuel_times_mileage():
    assert [each.miles_left for each in (apc(), apc(fuel=2.5), jackal())] == [500, 12.5, None]
    assert downtime.gallons_for(machine("Tank", "mk-iv-hackworth"), 30) == 30


def test_a_journey_burns_fuel_and_may_empty_the_tank():
    assert after(camp(apc()), "travel Carrier for 60 miles").machines["Carrier"].fuel == 88
    assert after(camp(apc(fuel=0.6)), "; ".join(["travel Carrier for 1"] * 3)).machines["Carrier"].fuel == 0
    assert reason(camp(apc()), "travel Carrier for 501 miles") is Reason.TOO_FAR
    assert reason(camp(apc(hp=0)), "travel Carrier for 1 mile") is Reason.BROKEN_DOWN


def test_refuelling_stops_at_the_top_of_the_tank():
    fuel = [
        after(camp(apc(fuel=90)), f"refuel Carrier {more}").machines["Carrier"].fuel
        for more in ("add 4 gallons", "add 40", "")
    ]
    assert fuel == [94, 100, 100]
    assert reason(camp(apc()), "refuel Carrier") is Reason.TANK_FULL
    assert reason(camp(jackal()), "refuel Jackal") is Reason.NOT_A_VEHICLE


def test_the_seed_gives_the_dice_in_turn_and_a_refusal_throws_none():
    done = work(camp(), "; ".join(["source spikes by Mak; wait"] * 5), seed=7)
    assert tuple(roll.natural for each in done for roll in each.rolls) == Cup(7).throw(5, 20)
    with pytest.raises(Refusal):
        downtime.RepairVehicle("Carrier", "Thug").take(camp(apc(hp=1)), cup := Cup(7))
    assert cup.position == 0


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("repiar Jackal", 'did you mean "repair"'),
        ("repair Jakal", 'did you mean "Jackal"'),
        ("clear Jackal", 'expected "by"'),
        ("repair Jackal for ever", "expected a whole number"),
        ("repair Carrier", 'add "by"'),
        ("repair Carrier by Sal for 3 hours", "a line for each hour"),
        ("repair Carrier by Sal | chek=3", 'did you mean "check"'),
    ],
)
def test_a_malformed_step_is_named_by_its_line(step, message):
    with pytest.raises(FileError, match=f"line 2.*{message}"):
        work(camp(jackal(hp=1), apc(hp=1)), f"# After the chase; {step}")


def test_the_fleet_keeps_machines_as_they_stand():
    worn = [
        jackal("heavy-cannon", hp=3, wreck_points=1, at=(0, 0)),
        apc(fuel=2.25, ruptures=1, mount="heavy-turret", at=(0, 0)),
    ]
    fleet = replace(camp(*worn, parts=["spikes"]), crew={}, sold_out=frozenset({"drift-rig"}))
    assert read_party() == Camp()
    write_party(fleet)
    assert read_party() == fleet


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.update(format=99), "newer Full Tilt"),
        (lambda data: data.update(kind="other"), "not a Full Tilt party"),
        (lambda data: data["machines"][0].update(hp=61), "61 of 60"),
        (lambda data: data["machines"][0].pop("design"), "is missing"),
        (lambda data: data["machines"].append(data["machines"][0]), "same name"),
    ],
)
def test_a_spoilt_fleet_is_refused(spoil, message):
    write_party(camp(jackal()))
    data = json.loads(party_path().read_text())
    spoil(data)
    party_path().write_text(json.dumps(data))
    with pytest.raises(FileError, match=message):
        read_party()


def swapped(table, **swaps):
    state = lined_up(table.game.start, swaps, CATALOGUE)
    return Game(state, 1).state


def misfit(table, **swaps):
    with pytest.raises(Refusal) as caught:
        swapped(table, **swaps)
    return caught.value.reason


def test_a_machine_brings_its_damage_and_takes_the_place_side_and_crew():
    table = Table(jackal("mounted-weapon", side="Ours"), vex(side="Ours"), pip("mounted-weapon"))
    state = swapped(table, Jackal=mule("grapple-rig", hp=11, wreck_points=1, facing="N"))
    assert state.machines["Mule"].hp == 11
    assert (state.machines["Mule"].at, state.machines["Mule"].side) == ((2, 10), "Ours")
    assert [(each.aboard, each.place) for each in state.creatures.values()] == [
        ("Mule", "helm"),
        ("Mule", "grapple-rig"),
    ]


def test_a_larger_machine_grows_into_whatever_room_there_is():
    lane = open_ground(("#", 0, 12, 60, 1), ("#", 0, 8, 60, 1))
    table = Table(jackal(), vex(), board=lane)
    assert swapped(table, Jackal=mule()).machines["Mule"].at == (2, 9)
    assert misfit(table, Jackal=mule(design="ruiner")) is Reason.NO_FOOTING


def test_a_swap_needs_seats_a_driver_a_free_name_and_a_machine_that_runs():
    table = Table(jackal(design="hauler"), mule(), vex(), pip(), rider("Pax", "Jackal"))
    assert misfit(table, Jackal=Build("Dart", "skirmisher", 3, ())) is Reason.TOO_FEW_SEATS
    assert swapped(table, Jackal=Build("Dart", "skirmisher", 3, ("expanded-cabin",)))
    assert misfit(table, Vex=CATALOGUE.creatures["gunner"]) is Reason.NOT_PROFICIENT
    assert misfit(table, Pip=CATALOGUE.creatures["dune-worm"]) is Reason.TOO_BIG_TO_RIDE
    assert misfit(table, Jackal=mule()) is Reason.NAME_TAKEN
    assert misfit(table, Mule=mule(hp=0)) is Reason.BROKEN_DOWN
    assert misfit(table, Mule=mule(conditions=["overturned"])) is Reason.OVERTURNED


def test_twins_are_numbered():
    ace = CATALOGUE.creatures["ace"]
    assert list(swapped(Table(jackal(), vex(), pip()), Vex=ace, Pip=ace).creatures) == ["Ace", "Ace 2"]


def command(*arguments, steps=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=steps, catch_exceptions=False)


@pytest.fixture
def save(tmp_path):
    wick = rider("Wick", "Bus", "helm", carries=[SMITH], dex=16)
    table = Table(jackal(hp=0, wreck_points=1), machine("Bus", "apc", at=(9, 0), hp=100, fuel=10), wick)
    write_save(table.game, tmp_path / "game.json")
    return tmp_path / "game.json"


def test_the_command_prints_hours_odds_and_range(save):
    text = command("downtime", save, "--miles", 30, "--bonus", 4).stdout
    for fact in (
        "6 hours to repair",
        "Wick with smith's tools (DEX), d20+3 vs DC 15: 45%",
        "50 miles",
        "6 gallons",
    ):
        assert fact in text
    assert "Rare, from level 5: d20+4 vs DC 20: 25%" in text
    assert not party_path().exists()


def test_the_manuals_steps_play_and_what_is_kept_carries_over(save, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    (tmp_path / "steps.txt").write_text(manual.partition("```steps")[2].partition("```")[0])
    told = json.loads(command("downtime", save, tmp_path / "steps.txt", "--keep", "jackal", "--json").stdout)
    assert (told["hours"], told["machines"]["Bus"]["hp"], told["parts"]) == (3, 109, ["overdrive-engine"])
    steps = "level Jackal to 5\ninstall overdrive-engine on Jackal"
    assert command("downtime", "fleet", "-", "--save", steps=steps).exit_code == 0
    (kept,) = read_party().machines.values()
    assert (kept.hp, kept.design.speed, read_party().parts) == (20, 70, ())
    assert "5 downtime steps" in command("check", tmp_path / "steps.txt").stdout
    assert "a fleet of 1 machine" in command("check", party_path()).stdout


def test_a_refused_step_exits_2_and_writes_nothing(save):
    result = command("downtime", save, "-", "--keep", "Bus", steps="refuel Bus\nrepair Jackal")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 2" in result.stderr and "Machinist" in result.stderr
    assert not party_path().exists()


def test_a_repair_and_a_fix_have_dice_of_their_own():
    yard = camp(apc(hp=100))
    assert after(yard, "repair Carrier by Sal | check=20 fix=20 repair=3").machines["Carrier"].hp == 103


def chores_done(camp, *members):
    cup = Cup(1)
    while chore := downtime.next_chore(camp, members):
        camp = chore.take(camp, cup).after
    return camp


def test_a_party_mends_and_fills_its_vehicle_with_its_own_best_hand():
    battered = apc(hp=20, fuel=1, conditions=["overturned", "engine-trouble"])
    name, driver = battered.name, replace(SAL, at=None, aboard=battered.name, place="helm")
    done = chores_done(camp(battered, jackal(hp=5), crew=[driver]), name, "Sal", "Thug")
    mended = done.machines[name]
    assert (mended.hp, mended.fuel, mended.conditions) == (mended.max_hp, mended.design.tank, frozenset())
    assert done.machines["Jackal"].hp == 5


def test_chores_end_where_a_party_has_no_tools_or_no_chance():
    battered = apc(hp=20, fuel=1, conditions=["blown-console"])
    start = camp(battered, crew=[thug("Oaf", int=3, dex=3, carries=[TINKER])])
    left = chores_done(start, battered.name, "Thug").machines[battered.name]
    assert (left.hp, left.fuel) == (20, left.design.tank)
    left = chores_done(start, battered.name, "Oaf").machines[battered.name]
    assert (left.hp, left.conditions) == (left.max_hp, {Condition.BLOWN_CONSOLE})
