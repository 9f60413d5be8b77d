from dataclasses import replace
from pathlib import Path

import pytest

from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.library import bundled_scenarios, load_scenario
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import scenario_text, write_scenario

STORED = Path(__file__).parent / "stored"

EVERYTHING = '''
name = "Everything"
seed = 0
rules = { turn_mid_segment = false, control_check = "rig", ram_overturns = "past-threshold" }
sides = [
    { name = "A", player = "computer", style = "reckless", goal = { lead = 300, survive = 8 } },
    { name = "B" },
]
machines = [
    { name = "Wreck", design = "skirmisher", at = [0, 0], wreck_points = 3, conditions = "overturned" },
    { name = "Twin", design = "hauler", at = [2, 0], hp = 0, overloaded = true, components = [
        "mounted-weapon", "mounted-weapon"] },
    { name = "Bus", design = "apc", mount = "rocket-launcher", at = [6, 0], fuel = 0, conditions = [
        "ruptured-armor", "damaged-weapon", "engine-trouble"] },
    { name = "Gun", side = "B", design = "heavy-turret", at = [12, 0], facing = "SW" },
]
creatures = [
    { name = "Second", statblock = "gunner", aboard = "Twin", station = "mounted-weapon-2", hp = 0 },
    { name = "Limpet", statblock = "raider", aboard = "Bus", station = "clinging", portrait = "orc" },
    { name = "Layer", side = "B", statblock = "ace", aboard = "Gun", hp = 3, max_hp = 52, initiative = 0 },
    { name = "Odd", side = "A", at = [15, 3], ac = 0, hp = 2, max_hp = 9, size = "tiny", speed = 0, saves = [
        "dex"], conditions = ["prone", "poisoned"], immunities = ["fire"], attacks = [
        { name = "spear", damage = "1d6-1", reach = 5, range = [20, 60] }, { name = "nip", damage = 1 }] },
]

[map]
theme = "ruins"
walls = [[[15, 0], [15, 1.125], [16, 2]]]
doors = [{ from = [0, 5], to = [1, 5] }, { from = [2, 5], to = [3.5, 5], closed = false }]
zones = { "Süd tor" = [0, 4, 2, 1], "a.b" = [1, 1, 1, 1] }
grid = """
................
................
................
................
=srlm~o#v.......
"""
'''


def round_trip(scenario, folder):
    catalogue, path = load_catalogue(), folder / "written.toml"
    write_scenario(scenario, path, catalogue)
    again = read_scenario(path, catalogue)
    assert again == scenario
    assert [unit.name for unit in again.start.units] == [unit.name for unit in scenario.start.units]
    assert scenario_text(again, catalogue).encode() == path.read_bytes()
    return path.read_text(encoding="utf-8")


@pytest.fixture
def everything(tmp_path):
    (tmp_path / "everything.toml").write_text(EVERYTHING, encoding="utf-8")
    return read_scenario(tmp_path / "everything.toml")


@pytest.mark.parametrize("name", [*bundled_scenarios(), STORED / "scenario.toml"], ids=lambda n: Path(n).stem)
def test_a_scenario_reads_back_unchanged(name, tmp_path):
    round_trip(load_scenario(name), tmp_path)


def test_every_key_reads_back_unchanged(everything, tmp_path):
    round_trip(everything, tmp_path)


@pytest.mark.parametrize("name", ['"Quoted"', "back\\slash", "'''", '"""', "# = [x]", "Ünï 🚗 שלום", "12"])
def test_awkward_names_read_back_unchanged(everything, name, tmp_path):
    state = everything.start
    state.name, state.board = name, replace(state.board, name=name)
    state.sides = (replace(state.sides[0], name=name), state.sides[1])
    state.creatures[name] = replace(state.creatures.pop("Odd"), name=name, side=name)
    round_trip(replace(everything, blurb=name), tmp_path)


def test_it_is_written_as_a_person_would(tmp_path):
    text = round_trip(load_scenario(STORED / "scenario.toml"), tmp_path)
    assert '[[sides]]\nname = "Runners"\ngoal = { reach = "exit" }\n' in text
    assert 'components = ["ram-plate", "mounted-weapon"]\nat = [0, 2]\n' in text
    assert 'statblock = "gunner"\n' in text
    assert 'grid = """\n' in text
    assert "wis" not in text and "overloaded" not in text


def test_the_file_does_not_need_the_garage(everything, tmp_path):
    garage.save_creature("Oddity", everything.start.creatures["Odd"].stats)
    assert "oddity" not in round_trip(everything, tmp_path)


def test_a_file_with_nowhere_to_go_is_refused(everything, tmp_path):
    with pytest.raises(FileError, match="cannot be written"):
        write_scenario(everything, tmp_path / "nowhere" / "out.toml", load_catalogue())
