from dataclasses import replace

import pytest

from game.files.content.loading import load_catalogue, stock_catalogue
from game.files.content.powers import hazards_in
from game.files.moves import parse_move
from game.files.scenarios.lineup import lined_up
from game.files.scenarios.scenario import Scenario, read_scenario
from game.files.scenarios.writing import scenario_text
from game.rules.commands import GmAdd, GmHazard
from game.rules.game import Game
from game.rules.road import retargeting
from game.rules.space.grid import Box
from game.rules.units import building

SCENE = """
sides = [{ name = "Runners" }, { name = "Raiders" }]
machines = [
    { name = "Jackal", design = "skirmisher", side = "Runners", at = [0, 0] },
    { name = "Lurker", design = "skirmisher", side = "Raiders", at = [12, 0], hidden = true },
]
creatures = [
    { name = "Vex", statblock = "driver", side = "Runners", aboard = "Jackal", station = "helm" },
    { name = "Thug", statblock = "driver", side = "Raiders", aboard = "Lurker", station = "helm" },
]
map = { zones = { pass = [6, 0, 2, 8] }, grid = '''%s''' }

[[triggers]]
name = "Ambush"
zone = "pass"
side = "Runners"
moves = [
    "gm reveal Lurker",
    "gm damage 4,4 sphere 10 2d6 except Vex Thug",
    "gm add Van as hauler at 12,4 side Raiders",
    "gm add Ada as driver aboard Van station helm side Raiders",
    "gm hp Ada 3",
]

[[triggers]]
name = "Fall"
round = 4
moves = ["gm paint chasm 1,5 4 2", "gm wall 0,7 6,7", "gm trigger cancel Ambush",
    "gm goal Raiders reach pass"]
""" % (("." * 16 + "\n") * 8)

OWN = """
[frames.skirmisher]
hp = 77

[designs.wasp]
name = "Wasp"
frame = "skirmisher"
level = 5
components = ["mounted-weapon"]

[creatures.wasp]
ac = 17
hp = 31
powers = ["fire-bolt"]

[powers.tar]
area = 10
hazard = { difficult = true, save = "str", dc = 11, effect = { conditions = "restrained", rounds = 1 } }

[powers.oil]
hazard = { control_dc = 19 }
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE)
    return read_scenario(tmp_path / "scene.toml").start


def read_back(state, tmp_path, writer=None, reader=None):
    (tmp_path / "again.toml").write_text(scenario_text(Scenario(state), writer or stock_catalogue()))
    return read_scenario(tmp_path / "again.toml", reader or stock_catalogue()).start


def moves(*lines):
    return tuple(parse_move(f"gm {line}", None)[0] for line in lines)


@pytest.mark.parametrize("reader_has_it", [False, True])
def test_triggers_carry_the_users_own_content(start, tmp_path, reader_has_it):
    (tmp_path / "own.toml").write_text(OWN)
    own, stock = load_catalogue(tmp_path / "own.toml"), stock_catalogue()
    assert not own.problems
    carrier = next(each for each in own.vehicles.values() if each.mount_cover is not None)
    mounted = building.mount(carrier, next(each for each in own.siege_weapons.values() if each.modular))
    numbers = [
        own.built(own.designs["wasp"]),
        own.numbers_of(own.frames["skirmisher"]),
        stock.numbers_of(stock.frames["skirmisher"]),
        mounted,
        own.creatures["wasp"].stats,
    ]
    hazards = [hazards_in(own.powers)[id] for id in ("tar", "oil", "web")]
    rulings = [GmAdd(f"New {n}", "wasp", each, to=(3 * n, 4)) for n, each in enumerate(numbers)]
    rulings += [GmHazard(each, (Box(0, 0, 2, 2),)) for each in hazards]
    start.triggers = (replace(start.triggers[1], rulings=tuple(rulings)),)
    read = read_back(start, tmp_path, own, own if reader_has_it else stock)
    (trigger,) = read.triggers
    assert [each.numbers for each in trigger.rulings[:5]] == numbers
    assert [replace(each.hazard, id="") for each in trigger.rulings[5:]] == [
        replace(each, id="") for each in hazards
    ]
    assert (read.machines, read.creatures) == (start.machines, start.creatures)
    assert read_back(read, tmp_path) == read


def test_a_stand_in_takes_over_its_slots_triggers_and_stays_hidden(start, tmp_path):
    (tmp_path / "own.toml").write_text(OWN)
    own = load_catalogue(tmp_path / "own.toml")
    swaps = {"Lurker": own.designs["wasp"], "Vex": replace(own.creatures["driver"], name="Ada")}
    state = lined_up(start, swaps, own)
    assert state.triggers[0].rulings[:2] == moves(
        "reveal Wasp", 'damage 4,4 sphere 10 2d6 except "Ada 2" Thug'
    )
    game = Game(state, 1)
    assert game.state.machines["Wasp"].hidden
    game.play(*moves("trigger fire Ambush"))
    assert not game.state.machines["Wasp"].hidden and game.state.creatures["Ada"].hp == 3


def test_moves_go_with_the_units_that_they_name(start):
    left = retargeting.units_renamed(start.triggers, {"Van": None, "Thug": None, "Lurker": None})
    assert left[0].rulings == moves("damage 4,4 sphere 10 2d6 except Vex")


def test_a_zone_takes_its_triggers_and_the_moves_that_name_them(start):
    (left,) = retargeting.zone_renamed(start.triggers, "pass", None)
    assert left.rulings[2:] == moves("goal Raiders none")


def test_moves_follow_a_map_that_is_cut_down(start):
    ambush, fall = retargeting.shifted(start.triggers, (-2, 0), Box(0, 0, 8, 8))
    assert fall.rulings[:2] == moves("paint chasm 0,5 3 2", "wall 0,7 4,7")
    van = ambush.rulings[2]
    assert (ambush.rulings[1].target.corner, van.to) == ((2, 4), (8 - van.numbers.size.span, 4))


def test_a_door_is_opened_by_the_game_masters_word(start):
    game = Game(start, 1)
    for move, is_closed in zip(moves("door 5,0 5,2", "open 5,0 5,2"), (True, False), strict=True):
        game.play(move)
        assert [door.closed for door in game.state.board.doors] == [is_closed]
