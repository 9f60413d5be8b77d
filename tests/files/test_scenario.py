import codecs
import shutil
import tomllib

import pytest
import tomli_w

from game.files.boards.maps import MapEntry, read_map
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.library import bundled_scenarios, load_scenario, open_game
from game.files.scenarios.scenario import ScenarioEntry, read_scenario
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Condition
from tests.files.samples import STORED, stored

OPEN = {"grid": "\n".join(["#" + "." * 19] * 12)}
RIG = {"name": "Jackal", "design": "skirmisher", "at": [2, 2]}
APC = {"name": "Mo", "design": "apc", "at": [8, 2]}
THUG = {"name": "Thug", "ac": 12, "hp": 10, "at": [15, 9]}
RIDER = {"name": "Vex", "ac": 12, "hp": 10, "aboard": "Jackal"}


@pytest.fixture
def path(tmp_path):
    for name in ("map.toml", "creature.toml"):
        shutil.copy(STORED / name, tmp_path)
    return tmp_path / "trial.toml"


@pytest.fixture
def start(path):
    def read(**keys):
        path.write_text(tomli_w.dumps({"map": OPEN, **keys}), encoding="utf-8")
        return read_scenario(path).start

    return read


def test_the_stored_scenario_opens():
    scenario = read_scenario(STORED / "scenario.toml")
    state = scenario.start
    assert (state.name, scenario.seed, state.board.theme) == ("Yard Run", 7, "quarry")
    assert state.machines["Jackal"].side == "Runners"
    assert state.machines["Big Mo"].fuel == 12.5
    assert state.creatures["Pip"].place == "mounted-weapon"
    assert state.creatures["Yard Dog"].stats.speed == 40
    assert state.creatures["Vex"].stats.attacks[0].damage == Dice(1, 10, 3)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("ram-plate", "Ram Plate"),
        ("mounted-weapon", " MOUNTED_WEAPON "),
        ("round_limit", "Round-Limit"),
        ("[[machines]]", "[[Machines]]"),
        ('"E"', '"east"'),
        ("computer", "ｃｏｍｐｕｔｅｒ"),
        ("1d10+3", "1D10 + 3"),
        ("[30, 90]", '["30 ft", "90 feet"]'),
        ("[30, 90]", '"30/90 ft."'),
        ("[0, 2]", '"0, 2"'),
        ("hp = 24", 'HP = "24"'),
        ('side = "Runners"', 'side = "runners "'),
        ('aboard = "Big Mo"', 'aboard = "big  mo"'),
        ('["land-vehicles"]', '"Land Vehicles"'),
        ('"map.toml"', "'.\\map.toml'"),
    ],
)
def test_a_file_as_people_type_it_reads_as_a_clean_one(path, clean, typed):
    assert clean in stored("scenario.toml")
    path.write_bytes(codecs.BOM_UTF8 + stored("scenario.toml").replace(clean, typed).encode())
    assert read_scenario(path) == read_scenario(STORED / "scenario.toml")


@pytest.mark.parametrize("grid", ["\n    .S#\n\t=v~  \n\n", ". s #\n= V ~", [".s#", "=v~"]])
def test_a_grid_may_be_indented_spaced_or_listed(grid):
    assert MapEntry.read({"grid": grid}).board().rows == (".s#", "=v~")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"round_limt": 3}, 'unknown key "round_limt"; did you mean "round_limit"'),
        ({"format": 2, "weather": "hail"}, "format 2 needs a newer Full Tilt"),
        ({"map": "nowhere.toml"}, 'map: there is no file "nowhere.toml"'),
        ({"map": {"grid": "...\n.x."}}, 'grid row 2, column 2: "x" is not a terrain letter'),
        ({"map": {"grid": ".. .\n...."}}, "grid row 1, column 3"),
        ({"map": {"grid": "..\n...\n..."}}, "grid row 1: has 2 squares, but row 2 has 3"),
        ({"map": {"grid": "." * 1001}}, "the limit is 1,000"),
        ({"map": OPEN | {"zones": {"exit": [19, 0, 2, 2]}}}, "zones, exit: .* is not within the map"),
        ({"map": OPEN | {"doors": [{"from": [1, 1], "to": [1, 1]}]}}, "doors #1: needs at least two"),
        ({"map": OPEN | {"walls": [[[1, 1], [1, float("nan")]]]}}, "walls #1"),
        ({"sides": [{"name": "A", "goal": {"reach": "exit"}}]}, 'sides "A", goal: unknown zone "exit"'),
        ({"sides": [{"name": "Red"}], "creatures": [THUG | {"side": "Rad"}]}, 'did you mean "Red"'),
        ({"sides": [{"name": "Draw"}]}, "no winner"),
        ({"machines": [RIG | {"design": "skirmsher"}]}, 'machines "Jackal": .*did you mean "skirmisher"'),
        ({"machines": [RIG | {"components": ["ram-plat"]}]}, 'did you mean "ram-plate"'),
        ({"machines": [RIG | {"components": ["armor-plating"] * 4}]}, "slot"),
        ({"machines": [RIG | {"components": ["heavy-cannon"]}]}, "level"),
        ({"machines": [RIG | {"hp": 61}]}, "hp: 61 is more than its maximum of 60"),
        ({"machines": [RIG | {"hp": True}]}, "hp: must be a number, not true"),
        ({"machines": [RIG | {"hp": "1.000"}]}, "whole number"),
        ({"machines": [RIG | {"HP": 5, "hp": 6}]}, "given twice"),
        ({"machines": [RIG | {"picture": "art\new.png"}]}, "write / for each backslash"),
        ({"map": {"grid": ".", "zones": {"a\0": [0, 0, 1, 1]}}}, "control characters"),
        ({"machines": [RIG | {"fuel": 3}]}, "fuel: only a vehicle has this"),
        ({"machines": [APC | {"level": 5}]}, "level: only a rig has this"),
        ({"machines": [APC | {"fuel": 101}]}, "more than its tank's 100"),
        ({"machines": [APC | {"conditions": ["wobbling"]}]}, 'cannot start with "wobbling"'),
        ({"machines": [RIG | {"conditions": ["poisoned"]}]}, "immune"),
        ({"machines": [RIG | {"wreck_points": 3, "hp": 5}]}, "is destroyed"),
        ({"machines": [RIG | {"at": [19, 2]}]}, "footprint of 2 by 2 is not within the map"),
        ({"machines": [RIG | {"at": [0, 2]}]}, r"on the wall at \[0, 2\]"),
        ({"map": OPEN | {"walls": [[[3, 0], [3, 9]]]}, "machines": [RIG]}, "across a thin wall"),
        ({"machines": [RIG], "creatures": [THUG | {"at": [3, 3]}]}, '"Thug", at: .*overlaps Jackal'),
        ({"machines": [RIG], "creatures": [THUG | {"name": "JACKAL"}]}, "two units are named"),
        ({"machines": [RIG], "creatures": [THUG | {"aboard": "Jackal"}]}, "not both"),
        ({"machines": [RIG], "creatures": [RIDER | {"station": "hellm"}]}, 'did you mean "helm"'),
        ({"machines": [RIG], "creatures": [RIDER | {"size": "large"}]}, 'creatures "Vex": '),
        ({"creatures": [RIDER]}, 'aboard: unknown machine "Jackal"'),
        ({"creatures": [{"name": "Thug", "hp": 3, "at": [2, 2]}]}, 'the key "ac" is missing'),
        ({"creatures": [THUG | {"name": "x" * 61}]}, "limit of 60 characters"),
        ({"creatures": [THUG | {"name": "a\x1b[2J"}]}, "control characters"),
        ({"creatures": [THUG | {"speed": "9 m"}]}, 'speed: must be a number, not "9 m"'),
        ({"creatures": [THUG | {"attacks": [{"name": "x", "damage": "999d6"}]}]}, "outside the limits"),
        ({"creatures": [THUG] * 1001}, "limit of 1,000"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(start, keys, said):
    with pytest.raises(FileError, match=said) as caught:
        start(**keys)
    assert "trial.toml: " in str(caught.value)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b'name = "a"\nspeed = 30 ft', "line 2, column 12: not valid TOML"),
        ('\nname = "é"'.encode("cp1252"), "line 2: this is not UTF-8"),
        (b" " * 4_000_001, "limit of 4 MB"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b"a." * 100_000 + b"a = 1", "nested"),
        (b"a = " + b"9" * 5_000, "digits"),
        (b"a = 1\rb = 2", "CR alone"),
        ("a =\N{NO-BREAK SPACE}1".encode(), "non-breaking"),
        ("a = “b”".encode(), "curly quotes"),
    ],
    ids=["syntax", "encoding", "size", "lists", "keys", "digits", "cr", "space", "quotes"],
)
def test_unreadable_bytes_get_a_message(path, data, said):
    path.write_bytes(data)
    with pytest.raises(FileError, match=said):
        read_scenario(path)


def test_a_bad_map_file_is_the_one_named(start, path):
    path.with_name("map.toml").write_text('grid = "?"')
    with pytest.raises(FileError, match=r"map\.toml: grid row 1"):
        start(map="map.toml")


def test_what_is_left_out_has_a_default(start):
    state = start(machines=[RIG, APC])
    assert state.name == "trial"
    assert state.machines["Jackal"].design.level == 3
    assert state.machines["Mo"].fuel == 100


def test_free_play_takes_any_side_in_its_first_spelling(start):
    state = start(machines=[RIG | {"side": "Red"}], creatures=[THUG | {"side": "RED"}])
    assert state.creatures["Thug"].side == "Red"


def test_the_downed_block_nothing(start):
    state = start(machines=[RIG], creatures=[THUG | {"at": [2, 2], "hp": 0, "max_hp": 9}])
    assert state.creatures["Thug"].is_down


def test_keys_override_a_stat_block(start):
    ace = {"statblock": "Ace", "name": "A", "at": [2, 2], "dex": 8}
    state = start(creatures=[ace, ace | {"name": "B", "at": [3, 2], "hp": 5, "max_hp": 40}])
    a, b = state.creatures.values()
    ready = load_catalogue().creatures["ace"].stats
    assert (a.abilities.dexterity, a.hp, a.stats.attacks) == (8, ready.hp, ready.attacks)
    assert (b.hp, b.max_hp) == (5, 40)


def test_an_attack_has_reach_or_range_or_both(start):
    keys = [{}, {"range": 60}, {"reach": 5, "range": [20, 60]}]
    attacks = [{"name": f"a{n}", "damage": "d6", **each} for n, each in enumerate(keys)]
    read = start(creatures=[THUG | {"attacks": attacks}]).creatures["Thug"].stats.attacks
    assert [(each.reach, each.range) for each in read] == [(5, None), (0, (60, 60)), (5, (20, 60))]


def test_machines_can_start_damaged(start):
    faults = ["ruptured-armor", "Ruptured Armor", "damaged-weapon", "prone"]
    state = start(machines=[RIG | {"wreck_points": 3}, APC | {"mount": "heavy-turret", "conditions": faults}])
    wreck, apc = state.machines.values()
    assert (wreck.is_destroyed, wreck.hp) == (True, 0)
    assert (apc.damage_threshold, apc.is_overturned) == (5, True)
    assert Condition.DAMAGED_WEAPON in state.conditions(apc)


def test_a_users_design_can_be_overridden(start, content):
    content("mine.toml", stored("content.toml"))
    firefly = RIG | {"design": "Firefly"}
    assert start(machines=[firefly]).machines["Jackal"].design.speed == 80
    assert start(machines=[firefly | {"components": []}]).machines["Jackal"].design.speed == 70


def test_the_models_write_what_they_read(path):
    data = tomllib.loads(stored("scenario.toml")) | {"map": tomllib.loads(stored("map.toml"))}
    del data["format"], data["map"]["format"]
    path.write_text(tomli_w.dumps(ScenarioEntry.read(data).written()), encoding="utf-8")
    scenario = read_scenario(path)
    assert scenario == read_scenario(STORED / "scenario.toml")
    assert scenario.start.board == read_map(STORED / "map.toml")


def test_ten_times_the_usual_size_opens(start):
    machines = [RIG | {"name": f"M{n}", "at": [5 * n, 0]} for n in range(20)]
    creatures = [THUG | {"name": f"C{n}", "at": [n, 9]} for n in range(100)]
    state = start(map={"grid": "\n".join(["." * 500] * 500)}, machines=machines, creatures=creatures)
    assert len(state.units) == 120


def test_a_bundled_scenario_goes_by_its_name():
    assert bundled_scenarios()[0] == "dead-mans-bend"
    assert load_scenario("Dead Man's Bend") == load_scenario("dead-mans-bend")
    with pytest.raises(FileError, match='did you mean "dead-mans-bend"'):
        load_scenario("dead-man-bend")


def test_a_seed_given_beats_the_scenarios():
    assert [open_game(STORED / "scenario.toml", seed).seed for seed in (None, 0)] == [7, 0]
