"""The window's ways of writing lose nothing, and say where a replaced file went."""

from pathlib import Path

import pygame
import pytest
from test_editor import Designer

from game.client.menu.setup import Setup
from game.client.ui.screen import Message
from game.files import folders
from game.files.library import open_game
from game.files.saving.saves import write_save
from game.files.scenarios.scenario import read_scenario

CTRL = pygame.KMOD_CTRL
BY_HAND = '# My yard\nname = "Yard"\nmap = "ground.toml"  # shared\n'
ADDED = '\n# A late thought\n[[creatures]]\nname = "Extra"\nstatblock = "raider"\nat = [0, 0]\n'
TRIKE = """
components.flamer.hp = 7
frames.trike = { size="large", ac = 9, hp = 30, speed = 5, mishap_threshold = 9, crew_slots = 1, slots.3 = 1 }
"""


@pytest.fixture
def user(player):
    return Designer(player)


@pytest.fixture
def yard(user, tmp_path):
    (tmp_path / "ground.toml").write_text('grid = """\n' + ("." * 30 + "\n") * 20 + '"""')
    (tmp_path / "yard.toml").write_text(BY_HAND)
    user.drop(tmp_path / "yard.toml")
    return tmp_path / "yard.toml"


@pytest.fixture
def edited(user, yard):
    """It was saved, then changed by hand, then changed in the editor and saved again."""
    user.key(pygame.K_s, CTRL)
    user.click("answer:OK")
    yard.write_text(text := yard.read_text() + ADDED)
    user.use("m", (10, 10))
    user.key(pygame.K_s, CTRL)
    return text


def copy_told_of(player):
    assert isinstance(player.screen, Message)
    return Path(player.screen.text.partition("is now in ")[2]).read_text("utf-8")


def replace_file(player, path):
    player.click("file:name")
    player.key(pygame.K_a, CTRL)
    player.type(str(path))
    player.key(pygame.K_RETURN)
    player.click("answer:Replace")


def test_a_hand_written_scenario_keeps_its_comments_and_is_copied_once(user, yard):
    user.key(pygame.K_s, CTRL)
    assert copy_told_of(user.player) == BY_HAND
    user.click("answer:OK")
    user.use("m", (10, 10))
    user.key(pygame.K_s, CTRL)
    assert (
        user.player.screen.workspace is user.workspace and len(list(folders.replaced_folder().iterdir())) == 1
    )
    assert yard.read_text().startswith("# My yard\n") and "[map]  # shared" in yard.read_text()
    assert read_scenario(yard) == user.workspace.document.scenario


def test_enter_leaves_a_hand_edit_alone(user, yard, edited):
    assert user.player.screen.title == "The file has changed"
    user.key(pygame.K_RETURN)
    assert yard.read_text() == edited and user.workspace.unsaved


def test_a_hand_edit_that_is_replaced_is_kept(user, yard, edited):
    user.click("answer:Replace")
    assert copy_told_of(user.player) == edited
    assert read_scenario(yard) == user.workspace.document.scenario and "# A late thought" in yard.read_text()


def test_another_editors_save_counts_as_a_change(user, yard):
    user.key(pygame.K_s, CTRL)
    user.click("answer:OK")
    ours = user.workspace.document
    user.drop(yard)
    user.use("m", (10, 10))
    user.key(pygame.K_s, CTRL)
    theirs = yard.read_text()
    user.workspace.take_up(ours)
    user.key(pygame.K_s, CTRL)
    user.click("answer:Replace")
    assert copy_told_of(user.player) == theirs


def test_a_file_that_was_broken_by_hand_can_still_be_saved_over(user, yard):
    yard.write_text("name = ")
    user.key(pygame.K_s, CTRL)
    user.click("answer:Replace")
    assert copy_told_of(user.player) == "name = " and "# My yard" in yard.read_text()


def test_the_editor_does_not_save_over_the_scenarios_map(user, yard):
    ground = yard.with_name("ground.toml")
    before = ground.read_text()
    user.click("save-as")
    replace_file(user.player, ground)
    assert "is an input" in user.player.screen.text and ground.read_text() == before


def test_the_editor_goes_on_offering_what_a_scenario_carried(user, yard):
    content = "".join(f"content.{line}\n" for line in TRIKE.strip().splitlines())
    rig = 'machines = [{ name = "T", design = "trike", components = ["flamer"], at = [5, 5] }]\n'
    yard.write_text(BY_HAND + content + rig)
    user.drop(yard)
    user.use("v", (5, 5))
    for spot, hp in (("unfit:0", 30), ("fit", 30)):
        user.reach(spot)
        assert user.workspace.unit.max_hp == hp
    user.click("option:flamer")
    for spot in ("afflict", "option:wobbling"):
        user.reach(spot)
    user.key(pygame.K_m)
    user.click("entrant")
    user.click("option:trike")
    user.use("", (15, 15))
    user.key(pygame.K_s, CTRL)
    machines = read_scenario(yard).start.machines.values()
    assert [(each.max_hp, each.conditions) for each in machines] == [(37, {"wobbling"}), (30, set())]


def test_set_up_starts_a_scenario_with_what_it_carried(player, tmp_path):
    content = "".join(f"content.{line}\n" for line in TRIKE.strip().splitlines())
    (tmp_path / "trike.toml").write_text(f"""{content}
        map = "salt-throat-canyon"
        machines = [{{ name = "T", design = "trike", components = ["flamer"], at = [10, 10] }}]
        creatures = [{{ name = "D", statblock = "driver", aboard = "T", station = "helm" }}]
    """)
    player.app.open(Setup(player.app, read_scenario(tmp_path / "trike.toml")))
    player.wait()
    player.click("start")
    assert player.state.machines["T"].hp == 37


def test_saving_a_game_keeps_whatever_else_was_there(player, tmp_path):
    write_save(open_game("tollgate"), other := tmp_path / "other.json")
    before = other.read_text("utf-8")
    (notes := tmp_path / "notes.json").write_text("[1]")
    player.play("dead-mans-bend")
    player.key(pygame.K_s, CTRL)
    replace_file(player, other)
    assert copy_told_of(player) == before
    player.click("answer:OK")
    player.key(pygame.K_s, CTRL)
    replace_file(player, notes)
    assert copy_told_of(player) == "[1]"


def test_an_autosave_says_where_the_game_that_it_replaced_went(player, tmp_path):
    write_save(open_game("tollgate"), path := tmp_path / "game.json")
    before = path.read_text("utf-8")
    player.app.go.play(open_game("dead-mans-bend"), path)
    player.battle.match.autosaver.flush()
    player.wait()
    assert copy_told_of(player) == before
