"""A written scenario has the same numbers wherever it is opened."""

import shutil
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image

from game import lab
from game.files.content.bare_hulls import bare_frame
from game.files.content.loading import load_catalogue, stock_catalogue
from game.files.errors import FileError
from game.files.images import pictures
from game.files.library import bundled_scenarios, load_scenario
from game.files.notation.downtime_steps import take_steps
from game.files.scenarios.scenario import Scenario, read_scenario
from game.files.scenarios.writing import scenario_text, write_scenario
from game.lab.variants import single_changes
from game.rules.downtime import Camp
from game.rules.units.building import build_rig

MINE = """
[weapons]
mounted-weapon.range = [100, 300]
hackworth-cannon = { name = "Long Tom", area = 0 }
rocket-launcher.ammunition = 1
flamer = { damage = "3d6", type = "fire", range = 30, area = 10, dc = 13, provisional = ["dc"] }
dud = { name = "Heavy Turret", damage = 0, reach = 10 }
"süd hook" = { tethers = true, range = 20, shape = "square", needs_loading = true }

[components]
flamer = { weapon = "flamer", rarity = "uncommon", frames = ["trike", "quad"], cover = "none", seats = 2 }
hook = { weapon = "süd hook", slots = 0, hp = -5, speed = -10, ram_dice = "1d4", drift_dc = 9 }
armor-plating.ac = 3
salvage-arm.arm_reach = 20

[frames]
ruiner = { speed = 40, slots = { 3 = 7 }, righting_crew = 5 }
quad = { size = "large", ac = 1, hp = 1, speed = 5, mishap_threshold = 1, crew_slots = 1, slots = {} }

[frames.trike]
art = "skirmisher"
picture = "trike.png"
size = "large"
dex = 18
ac = 13
hp = 35
speed = 70
mishap_threshold = 10
crew_slots = 2
slots = { 3 = 1, 9 = 3 }
resistances = ["fire", "cold"]

[vehicles]
apc.slam.dc = 14
bus = { size = "huge", hp = 80, speed = 50, crew_slots = 2, mount_cover = "none", mileage = 2.5, tank = 30 }
mk-iv-hackworth.stations.prod = { name = "Prod", weapon = "dud" }

[siege_weapons.scorcher]
ac = 11
hp = 33
weapon = "flamer"
modular = true
art = "heavy-turret"

[designs.firefly]
frame = "trike"
level = 9
components = ["flamer", "overdrive-engine", "hook"]

[creatures]
courier = { ac = 13, hp = 18, proficiencies = ["land-vehicles"], portrait = "trike.png" }
gunner.hp = 50
"""
THEIRS = """
weapons = { mounted-weapon.damage = "9d9", flamer.damage = 1, heavy-turret.bonus = 9 }
components = { flamer.ac = 4, overdrive-engine.speed = 30, armor-plating.cover_steps = 0 }
frames = { skirmisher.hp = 5, ruiner.interior_cover = "none" }
designs.trike.frame = "hauler"
vehicles.apc.speed = 5
creatures = { courier = { ac = 1, hp = 1 }, driver.ac = 30, gunner.ac = 2, pal = { ac = 7, hp = 7 } }
"""
PARADE = f"""
map.grid = '''{("." * 40 + chr(10)) * 4}'''
sides = [{{ name = "A" }}, {{ name = "B" }}]
machines = [
    {{ name = "Fly", design = "firefly", at = [0, 0] }},
    {{ name = "Plain", design = "skirmisher", components = ["mounted-weapon"], at = [3, 0] }},
    {{ name = "Big", design = "ruiner", at = [6, 0], components = [
        "armor-plating", "armor-plating", "salvage-arm"] }},
    {{ name = "Van", design = "apc", mount = "rocket-launcher", at = [11, 0] }},
    {{ name = "Bus", design = "bus", mount = "scorcher", at = [16, 0] }},
    {{ name = "Tank", design = "mk-iv-hackworth", at = [21, 0] }},
    {{ name = "Gun", design = "heavy-turret", at = [26, 0] }},
]
creatures = [
    {{ name = "Cy", side = "A", statblock = "courier", aboard = "Fly", station = "helm" }},
    {{ name = "Di", side = "B", statblock = "driver", aboard = "Plain", station = "helm" }},
    {{ name = "Ed", side = "B", statblock = "gunner", aboard = "Plain", station = "mounted-weapon" }},
]
"""


@pytest.fixture
def made(content, tmp_path):
    Image.new("RGB", (4, 4), "red").save(content("mine.toml", MINE).with_name("trike.png"))
    (tmp_path / "parade.toml").write_text(PARADE, encoding="utf-8")
    assert load_catalogue().problems == []
    return read_scenario(tmp_path / "parade.toml")


@pytest.fixture(params=["", THEIRS], ids=["no content", "other content"])
def sent(request, made, content, tmp_path, user_folder):
    """The written file, on somebody else's machine."""
    (tmp_path / "post").mkdir()
    write_scenario(made, tmp_path / "post" / "parade.toml", load_catalogue())
    shutil.rmtree(user_folder)
    content("theirs.toml", request.param)
    assert load_catalogue().problems == []
    return tmp_path / "post" / "parade.toml"


def test_it_opens_with_the_same_numbers_and_pictures(made, sent):
    assert read_scenario(sent) == made
    assert (
        pictures.keys_in(sent.read_text("utf-8"))
        == {each.name for each in sent.parent.glob("*.png")}
        != set()
    )


def test_it_is_written_again_whole(made, sent):
    came = read_scenario(sent)
    write_scenario(came, sent, load_catalogue())
    assert (read_scenario(sent), read_scenario(sent).carried) == (made, came.carried)


def test_it_carries_only_what_differs_from_the_games_own(made):
    text = scenario_text(made, load_catalogue())
    assert "[content.components.armor-plating]\nac = 3\n\n" in text
    assert 'statblock = "driver"' in text and "courier" not in text and "frames.skirmisher" not in text


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_games_own_machines_need_nothing(name):
    assert "content." not in scenario_text(load_scenario(name), load_catalogue())


def test_machines_that_no_file_describes_any_more_are_written_whole(made, sent):
    write_scenario(Scenario(made.start), sent, load_catalogue())
    again = read_scenario(sent).start
    fly = made.start.machines["Fly"]
    flamer, *others = fly.design.components
    parts = replace(flamer, frames=("trike",)), *others
    assert again.machines == made.start.machines | {
        "Fly": replace(fly, design=replace(fly.design, components=parts))
    }


def test_two_machines_may_have_different_numbers_under_one_id(made, tmp_path):
    stock = stock_catalogue()
    for name, design in {
        "Big": stock.rig("ruiner", 3, ["mounted-weapon"]),
        "Van": stock.vehicles["apc"],
    }.items():
        old = replace(made.start.machines[name], name=f"Old {name}", design=design, hp=design.hp)
        made.start.machines[old.name] = old
    write_scenario(made, tmp_path / "mixed.toml", load_catalogue())
    assert read_scenario(tmp_path / "mixed.toml", draft=True) == made


def test_a_unit_added_by_hand_may_be_one_of_the_users(made, tmp_path, content):
    text = scenario_text(load_scenario("tollgate"), load_catalogue())
    text += '[[machines]]\nname = "New"\ndesign = "firefly"\nat = [0, 0]\n'
    text += '[[creatures]]\nname = "Newer"\nstatblock = "courier"\naboard = "New"\n'
    (tmp_path / "more.toml").write_text(text, encoding="utf-8")
    start = read_scenario(tmp_path / "more.toml", draft=True).start
    assert (start.machines["New"].design.speed, start.creatures["Newer"].hp) == (70, 18)


def test_a_fault_in_it_is_laid_to_the_scenario(tmp_path):
    (path := tmp_path / "bad.toml").write_text('map.grid = "."\ncontent.frames.hauler.sped = 5')
    with pytest.raises(FileError, match=r'bad.toml: content, frames.hauler: unknown key "sped"'):
        read_scenario(path)


def test_the_lab_swaps_its_components(made, sent):
    trial = lab.open_trial(sent)
    lighter = lab.refitted(trial, "Fly", remove=["overdrive-engine"])
    assert lighter.start.machines["Fly"].design.speed == 60
    hooked = lab.refitted(trial, "Plain", add=["hook"]).start.machines["Plain"].design
    assert (hooked.hp, hooked.station("mounted-weapon").weapon.range) == (55, (100, 300))
    assert "Remove Flamer" in [change.trial.name for change in single_changes(trial, "Fly")]


def test_downtime_refits_it(made, sent):
    steps = "remove hook from Fly\ninstall hook on Fly"
    off, on = take_steps(steps, Camp.after(read_scenario(sent).start), load_catalogue(), 1)
    assert off.after.machines["Fly"].design.speed == 80
    assert on.after.machines["Fly"].design == made.start.machines["Fly"].design


def test_every_rig_gives_back_its_frame():
    stock = stock_catalogue()
    for frame, ids in product(stock.frames.values(), product(stock.components, repeat=2)):
        try:
            rig = stock.rig(frame.id, 15, ids)
        except FileError:
            continue
        assert bare_frame(rig, frame) == frame
        assert build_rig(bare_frame(rig, None), 15, rig.components) == rig
