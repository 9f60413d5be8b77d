import json
from dataclasses import replace

import pygame
import pytest

from game.client.garage.importer import Importer
from game.client.garage.screen import Garage
from game.files.content.loading import load_catalogue
from game.files.images import likenesses
from game.files.scenarios.scenario import read_scenario
from game.paint import unit_art
from game.palette import ACCENT
from tests.files.monsters import database, write
from tests.files.sheets import beyond, foundry_caster
from tests.files.test_characters import BLOCK
from tests.files.test_likenesses import paint

SCENARIO = """
map = { grid = "........\\n........\\n........" }
machines = [{ name = "Wasp", design = "skirmisher", at = [0, 0], picture = "green.png" }]
creatures = [{ name = "Juno", statblock = "reaver.json", at = [5, 1], portrait = "green.png" }]
"""
GREEN = (0, 255, 0)


@pytest.fixture
def garage(player):
    player.app.open(garage := Garage(player.app))
    player.wait()
    return garage


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.wait()


def keep(player):
    player.click("import:keep")
    for _ in range(1000):
        if not isinstance(player.screen, Importer):
            return
        player.wait()
    pytest.fail("the import never ended")


def test_a_dropped_creature_is_kept_and_opened_on_the_bench(player, garage):
    drop(player, write(player.folder / "reaver.json", database()))
    player.click("import:drives")
    keep(player)
    assert player.screen is garage
    stats = load_catalogue().creatures["salt-reaver"].stats
    assert stats.drives_rigs and "Dust Cloak: It hides well." in stats.left_out
    assert garage.bench.draft.stats == stats and not garage.unsaved


def test_pasted_text_is_shown_and_then_kept(player, garage):
    pygame.scrap.put_text("milk, eggs")
    player.click("paste")
    assert "no stat block" in player.screen.text
    player.click("answer:OK")
    for text in (BLOCK, json.dumps(beyond())):
        pygame.scrap.put_text(text)
        player.key(pygame.K_v, pygame.KMOD_CTRL)
    assert "marrow" not in load_catalogue().creatures
    keep(player)
    assert "Kept 2 creatures: Dune Hopper and Marrow." in player.screen.text


def test_a_character_is_corrected_before_it_is_kept_and_updated_later(player, garage):
    drop(player, path := write(player.folder / "marrow.json", foundry_caster()))
    player.click("import:drives")
    player.click("import:correct")
    assert player.screen is garage and "marrow" not in load_catalogue().creatures
    player.click("portrait:more")
    player.click("saves:dex")
    player.click("save")
    mine = load_catalogue().creatures["marrow"].stats
    assert mine.portrait and mine.drives_rigs and mine.saves == {"dex"} and mine.power("rime-fan")
    drop(player, path)
    keep(player)
    assert "Updated Marrow" in player.screen.text
    assert garage.bench.draft.stats == replace(mine, saves=frozenset())


def test_a_long_list_is_searched_and_only_the_ticked_are_kept(player, garage):
    herd = [database(name=f"{kind} {number}") for kind in ("Ёж", "Yak") for number in range(30)]
    player.click("import")
    player.type(str(write(player.folder / "herd.json", [*herd, {"name": "Husk"}])))
    player.key(pygame.K_RETURN)
    assert player.spots["import:keep"].action is None
    player.click("import:faults")
    player.click("import:search")
    player.type("ёж")
    player.click("import:all")
    player.click("import:tick:1")
    keep(player)
    player.click("answer:OK")
    names = {each.name for each in load_catalogue().creatures.values()}
    assert names & {each["name"] for each in herd} == {f"Ёж {number}" for number in range(30) if number != 1}
    player.click("search:creature")
    player.type("27")
    assert [id for id in player.spots if id.startswith("saved:")] == ["saved:ёж-27"]


@pytest.mark.parametrize("way", ["dropped", "picked"])
def test_several_files_are_imported_together_and_a_bad_one_costs_no_other(player, garage, way):
    (folder := player.folder / "monsters").mkdir()
    paths = [write(folder / f"{name}.json", database(name=name)) for name in ("Asp", "Boar")]
    paths.append(write(folder / "other.json", {"level": 3}))
    if way == "dropped":
        for path in [*paths, paths[0]]:
            player.post(pygame.DROPFILE, file=str(path))
        player.wait()
    else:
        player.click("import")
        player.type(str(folder))
        player.key(pygame.K_RETURN)
        player.click("file:all")
    assert "other.json" in str(*player.screen.faults)
    keep(player)
    assert "Kept 2 creatures: Asp and Boar." in player.screen.text


def test_many_creatures_are_deleted_at_once_after_one_question(player, garage):
    herd = [database(name=f"{kind} {number}") for kind in ("Ёж", "Yak") for number in range(3)]
    drop(player, write(player.folder / "herd.json", herd))
    keep(player)
    assert "Kept 6 creatures" in player.screen.text
    for spot in ("answer:OK", "clear-out", "clear:search"):
        player.click(spot)
    player.type("yak")
    for spot in ("clear:all", "clear:delete", "answer:Cancel"):
        player.click(spot)
    assert "yak-0" in load_catalogue().creatures
    player.click("clear:delete")
    player.click("answer:Delete")
    left = {each.name for each in load_catalogue().creatures.values()} & {each["name"] for each in herd}
    assert left == {"Ёж 0", "Ёж 1", "Ёж 2"} and player.screen is garage


def test_a_file_that_is_not_creatures_changes_nothing(player, garage):
    drop(player, write(player.folder / "other.json", {"level": 3}))
    assert "holds no creature" in player.screen.text


def test_a_rig_takes_a_picture_which_can_be_turned_and_removed(player, garage):
    player.click("name")
    player.type("Dart")
    (junk := player.folder / "junk.png").write_text("no picture")
    drop(player, junk)
    assert "not a PNG" in player.screen.problem and garage.rigs.draft.picture is None
    drop(player, paint(player.folder / "car.png"))
    player.click("picture:left")
    player.click("picture:done")
    player.click("frame:hauler")
    player.click("save")
    image = likenesses.pixels(load_catalogue().designs["dart"].picture)
    assert (image.size, image.getpixel((0, 0))) == ((20, 40), (255, 0, 0, 255))
    player.click("picture")
    player.click("picture:remove")
    player.click("picture:done")
    player.click("save")
    assert load_catalogue().designs["dart"].picture is None


def test_a_creature_takes_a_portrait(player, garage):
    player.click("tab:creature")
    player.click("name")
    player.type("Juno")
    drop(player, paint(player.folder / "juno.webp"))
    player.click("picture:done")
    player.click("save")
    assert likenesses.pixels(load_catalogue().creatures["juno"].stats.portrait).size == (40, 20)


@pytest.fixture
def scene(player):
    green = pygame.Surface((64, 64))
    green.fill(GREEN)
    pygame.image.save(green, player.folder / "green.png")
    write(player.folder / "reaver.json", database())
    (path := player.folder / "scene.toml").write_text(SCENARIO)
    return path


def test_tokens_show_the_users_pictures(player, scene):
    player.play(str(scene))
    player.settle()
    for point in ((0.9, 0.9), (5.3, 1.3)):
        red, green, blue, _ = player.app.canvas.surface.get_at(player.pixel(point))
        assert green > 2 * max(red, blue)


def test_a_pictured_machine_shows_its_harm_and_a_lost_picture_gives_drawn_art(player, scene):
    design = read_scenario(scene).start.machines["Wasp"].design
    looks = ("sound", "damaged", "broken", "overturned", "destroyed")
    assert (
        len(
            {
                pygame.image.tobytes(unit_art.design_picture(design, ACCENT, 64, 45, look), "RGBA")
                for look in looks
            }
        )
        == 5
    )
    (player.folder / "green.png").unlink()
    lost = read_scenario(scene).start.machines["Wasp"].design
    drawn = load_catalogue().frames["skirmisher"]
    assert unit_art.design_picture(lost, ACCENT, 64) is unit_art.design_picture(drawn, ACCENT, 64)


def test_the_editor_says_what_was_left_out_and_keeps_a_picture_through_a_refit(player, scene):
    player.app.go.edit(scene)
    player.wait()
    assert "Dust Cloak: It hides well." in player.screen.sections["From Juno"]
    player.click("answer:OK")
    editor = player.screen.workspace
    key = editor.state.machines["Wasp"].design.picture
    editor.select("Wasp")
    player.wait()
    player.click("level:more")
    assert (editor.unit.design.level, editor.unit.design.picture) == (4, key)
    player.click("picture")
    player.click("picture:remove")
    assert editor.unit.design.picture is None
