"""Hazards and triggers in scenarios, moves and saves."""

import json

import pytest

from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.move_writing import write_move
from game.files.moves import parse_move
from game.files.saving.saves import read_save, write_save
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import scenario_text
from game.rules.game import Game
from game.rules.space.grid import Box

START = """
map.grid = ["............", "............", "............", "............"]
map.zones = { pass = [6, 0, 1, 4] }
creatures = [{ name = "Vex", side = "Red", statblock = "driver", at = [0, 0], hidden = true }]
"""
ROAD = """
hazards = [
    { kind = "Oil", area = [2, 0, 2, 2], hidden = true },
    { kind = "web", dc = 17, rounds = 2, area = [[4, 0, 1, 1], [4, 2, 1, 2]] },
    { name = "Acid pool", damage = "1d6", type = "acid", area = [8, 0, 1, 1] },
]
triggers = [
    { round = 3, moves = ["GM add Fox as raider at 9,3", "gm damage fox 2"] },
    { name = "Rocks", zone = "Pass", side = "red", moves = "gm paint low obstacle 7,0 1 4" },
]
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "road.toml").write_text(text, encoding="utf-8")
        return read_scenario(tmp_path / "road.toml")

    return read


def test_a_scenario_has_hazards_and_triggers(read):
    start = read(START + ROAD).start
    oil, web, acid = start.board.patches
    assert (oil.hidden, oil.hazard.control_dc, oil.last_round) == (True, 12, None)
    assert (web.hazard.payload.dc, web.hazard.difficult, web.last_round) == (17, True, 2)
    assert (acid.hazard.name, acid.areas) == ("Acid pool", (Box(8, 0, 1, 1),))
    assert [(each.name, each.zone, each.side) for each in start.triggers] == [
        ("Trigger 1", None, None),
        ("Rocks", "pass", "Red"),
    ]
    assert start.triggers[0].rulings[1].target == "Fox"


def test_they_are_written_as_they_were_read(read):
    scenario = read(START + ROAD)
    assert read(scenario_text(scenario, load_catalogue())) == scenario


def test_a_save_keeps_them_and_refuses_a_move_that_no_trigger_can_make(read, tmp_path):
    game, path = Game(read(START + ROAD).start, 1), tmp_path / "save.json"
    write_save(game, path)
    assert read_save(path).state == game.state
    save = json.loads(path.read_text("utf-8"))
    save["start"]["triggers"][0]["rulings"] = [{"End": {}}]
    path.write_text(json.dumps(save))
    with pytest.raises(FileError, match="no trigger can make the move End"):
        read_save(path)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('hazards = [{ kind = "oyl", area = [0, 0, 1, 1] }]', 'hazards #1, kind: .*did you mean "oil"'),
        ("hazards = [{ area = [0, 0, 1, 1] }]", 'hazards #1: give a "kind"'),
        ('hazards = [{ kind = "oil", area = [11, 0, 2, 1] }]', "area: .*not within the map"),
        ('triggers = [{ moves = ["gm hp Vex 1"] }]', 'give a "round", or a "zone"'),
        ('triggers = [{ zone = "gate", moves = [] }]', "zone: unknown zone"),
        ('triggers = [{ round = 2, moves = ["drive 30"] }]', "moves #1: .*begin with gm"),
        ('triggers = [{ round = 2, moves = ["gm turn Vex"] }]', "cannot give a turn"),
        ('triggers = [{ round = 2, moves = ["gm reveal Vax"] }]', 'moves #1: .*did you mean "Vex"'),
        ('triggers = [{ round = 2, moves = ["gm damage Vex 1d6 | damage=3"] }]', "takes none after a bar"),
    ],
)
def test_a_faulty_one_is_named(read, table, message):
    with pytest.raises(FileError, match=message):
        read(START + table)


@pytest.mark.parametrize(
    "line",
    [
        "gm paint loose ground 1,2 3 4 9,9 1 1",
        "gm wall 1.5,2 4,2.25",
        "gm hazard fog-cloud 1,2 3 4 for 2 hidden",
        "gm clear 1,2 3 4",
        'gm trigger delay "The bridge falls" by 2',
        "gm reveal Vex",
    ],
)
def test_a_move_is_written_as_it_was_read(line):
    assert write_move(parse_move(line, None)[0]) == line


def test_an_area_may_be_typed_as_people_type_it():
    areas = [
        parse_move(f"GM Paint Mud {each}", None)[0].areas
        for each in ("(1, 2) 3x4 5,5", "1,2 3 × 4  5, 5 1 1")
    ]
    assert areas == [(Box(1, 2, 3, 4), Box(5, 5, 1, 1))] * 2
