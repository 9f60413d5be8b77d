"""The lab, set-up and the editor seat a changed machine's crew by one rule."""

from dataclasses import replace

import pytest

from game import lab
from game.client.editor import unit_edits
from game.files.content.catalogue import Build
from game.files.content.loading import load_catalogue
from game.files.library import load_scenario, locate
from game.files.scenarios.lineup import lined_up
from game.rules.units import refits
from game.rules.units.building import mount
from game.rules.units.unit import StationState
from tests.rules.table import CATALOGUE, Table, jackal, machine, pip, rider, vex

MULE, DAMAGED = "Iron Mule", StationState(damaged=True)
PASSENGER = """
[[creatures]]
name = "{}"
side = "{}"
statblock = "raider"
aboard = "Iron Mule"
"""


@pytest.fixture
def bend(tmp_path):
    """Dead Man's Bend, with Iron Mule at a cannon's level and three passengers, of whom Spy is an enemy."""
    text = locate("dead-mans-bend").read_text("utf-8")
    gun = 'level = 5\ncomponents = ["mounted-weapon", "all-terrain-treads"'
    assert text.count(gun) == 1
    passengers = (("Spy", "Runners"), ("Rook", "Raiders"), ("Bo", "Raiders"))
    text = text.replace(gun, gun.replace("5", "9")) + "".join(PASSENGER.format(*each) for each in passengers)
    (tmp_path / "bend.toml").write_text(text, "utf-8")
    return load_scenario(tmp_path / "bend.toml").start


def in_the_lab(start, parts):
    return lab.refitted(lab.open_trial(start), MULE, add=parts[-1:], remove=["mounted-weapon"]).start


def in_set_up(start, parts):
    return lined_up(start, {MULE: Build(MULE, "hauler", 9, parts)}, load_catalogue())


def in_the_editor(start, parts):
    """It takes the old part out with one click, and puts the new one in with another."""
    for fitted in (parts[:-1], parts):
        start = unit_edits.refitted(start, start.machines[MULE], load_catalogue().rig("hauler", 9, fitted))
    return start


def places(state, name):
    return {each.name: each.place for each in state.riders(state.machines[name])}


@pytest.mark.parametrize("refit", [in_the_lab, in_set_up, in_the_editor])
def test_iron_mules_gunner_takes_the_cannon_and_a_passenger_its_second_seat(bend, refit):
    state = refit(bend, ("all-terrain-treads", "overdrive-engine", "heavy-cannon"))
    assert places(state, MULE) == {
        "Brakka": "helm",
        "Skiv": "heavy-cannon",
        "Spy": "passenger",
        "Rook": "heavy-cannon",
        "Bo": "passenger",
    }


def test_a_gunner_has_a_new_station_before_a_passenger_and_a_weapon_before_an_arm():
    state = Table(jackal("mounted-weapon"), rider("Pax", "Jackal"), pip("mounted-weapon"), vex()).state
    design = CATALOGUE.rig("hauler", 5, ["salvage-arm", "grapple-rig"])
    state = refits.refitted(state, state.machines["Jackal"], design)
    assert places(state, "Jackal") == {"Pax": "salvage-arm", "Pip": "grapple-rig", "Vex": "helm"}


def test_a_passenger_leaves_alone_a_station_that_was_empty_already():
    state = Table(jackal("mounted-weapon"), vex(), pip()).state
    design = CATALOGUE.rig("skirmisher", 5, ["mounted-weapon", "spikes"])
    assert places(refits.refitted(state, state.machines["Jackal"], design), "Jackal")["Pip"] == "passenger"


def test_a_new_siege_weapon_is_undamaged():
    apc = CATALOGUE.vehicles["apc"]
    turret, other = (mount(apc, CATALOGUE.siege_weapons[id]) for id in ("heavy-turret", "energy-cannon"))
    bus = replace(machine("Bus", "apc", at=(9, 0)), design=turret, stations={"siege-weapon": DAMAGED})
    assert refits.with_design(bus, turret).stations == {"siege-weapon": DAMAGED}
    assert refits.with_design(bus, other).stations == {}
