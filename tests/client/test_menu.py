import time
from functools import partial

import pygame
import pytest

from game.client.app import App
from game.client.menu.screen import Menu
from game.client.menu.setup import Setup
from game.client.ui.picker import FilePicker
from game.client.ui.screen import Message
from game.files import folders
from game.files.library import bundled_scenarios, load_scenario, locate, open_game
from game.files.saving.saves import write_save
from game.files.scenarios.writing import write_scenario


def wait_for(player, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        player.wait()
        time.sleep(0.005)


def begin(player, scenario):
    player.click(f"scenario:{scenario}")
    player.click("start")


def back_to_menu(player):
    player.app.go.back()
    player.wait()


def test_building_the_menu_reads_nothing(monkeypatch):
    monkeypatch.setattr(folders, "files_in", lambda *_: pytest.fail("a folder was read"))
    App(pygame.Surface((100, 100)))


def test_two_clicks_begin_the_first_chase(player):
    assert "continue" not in player.spots
    begin(player, "dead-mans-bend")
    assert player.state.name == "Dead Man's Bend"


def test_every_scenario_has_a_card_whose_picture_gets_finished(player):
    assert {f"scenario:{id}" for id in bundled_scenarios()} <= player.spots.keys()
    wait_for(player, lambda: player.screen.scenario_cards.is_finished)
    player.wait()
    assert not player.app.frame(1 / 60)


def test_escape_does_nothing_and_quit_quits(player):
    player.key(pygame.K_ESCAPE)
    assert player.app.running and len(player.app.screens) == 1
    player.click("quit")
    assert not player.app.running


def test_continue_takes_up_the_newest_game_in_its_own_file(player):
    for scenario in ("tollgate", "dead-mans-bend"):
        begin(player, scenario)
        player.click("end")
        left = player.state
        back_to_menu(player)
    saves = folders.files_in(folders.saves_folder(), ".json")
    player.click("continue")
    assert player.state == left
    back_to_menu(player)
    player.click("recent:0")
    assert player.state.name == "Tollgate"
    back_to_menu(player)
    assert folders.files_in(folders.saves_folder(), ".json") == saves


def test_continuing_from_a_named_copy_leaves_it_as_it_was(player):
    folders.saves_folder().mkdir(parents=True)
    write_save(open_game("dead-mans-bend", 5), copy := folders.saves_folder() / "before-the-bend.json")
    kept = copy.read_bytes()
    player.app.close_to(0)
    player.app.open(Menu(player.app))
    player.wait()
    player.click("continue")
    player.click("end")
    back_to_menu(player)
    assert copy.read_bytes() == kept
    assert len(folders.files_in(folders.saves_folder(), ".json")) == 2


def test_a_dropped_scenario_is_set_up_and_a_dropped_save_is_played(player):
    player.post(pygame.DROPFILE, file=str(locate("tollgate")))
    player.wait()
    assert isinstance(player.screen, Setup)
    player.key(pygame.K_ESCAPE)
    write_save(open_game("tollgate", 5), player.folder / "mine.json")
    player.post(pygame.DROPFILE, file=str(player.folder / "mine.json"))
    player.wait()
    assert player.game.seed == 5


@pytest.mark.parametrize("name", ["notes.toml", "save.json", ""])
def test_a_bad_file_gets_a_message(player, name):
    if name:
        (player.folder / name).write_bytes(b"\xff{ not a game")
    player.post(pygame.DROPFILE, file=str(player.folder / name))
    player.wait()
    assert isinstance(player.screen, Message)


def test_a_file_is_opened_by_typing_and_clicking(player):
    (player.folder / "игры").mkdir()
    write_save(open_game("tollgate", 5), player.folder / "игры" / "one.json")
    player.click("open")
    player.type(str(player.folder / "absent.json"))
    player.key(pygame.K_RETURN)
    player.key(pygame.K_a, pygame.KMOD_LCTRL)
    player.type(str(player.folder))
    player.key(pygame.K_RETURN)
    player.click("file:row:игры")
    player.click("file:row:one.json")
    player.click("file:ok")
    assert player.game.seed == 5


def test_the_file_dialog_asks_before_replacing(player):
    picked = []
    (player.folder / "old.json").touch()
    player.app.open(FilePicker(player.app, "Save", player.folder / "new.json", picked.append, False))
    player.wait()
    player.type("old")
    player.key(pygame.K_RETURN)
    assert not picked
    player.click("answer:Replace")
    assert picked == [player.folder / "old.json"]


def test_the_file_dialog_lists_only_what_can_be_opened_and_leads_to_your_scenarios(player):
    (own := folders.own_scenarios_folder()).mkdir(parents=True)
    for name in ("run.toml", "notes.txt", ".hidden.toml"):
        (own / name).touch()
    player.click("open")
    player.click("file:place:Your scenarios")
    assert [id for id in player.spots if id.startswith("file:row:")] == ["file:row:run.toml"]


def test_your_scenarios_are_listed_to_play_or_to_edit(player):
    (own := folders.own_scenarios_folder()).mkdir(parents=True)
    write_scenario(load_scenario("tollgate"), own / "mine.toml", player.app.catalogue)
    player.click("garage")
    player.click("back")
    player.wait()
    player.click("own:mine")
    assert isinstance(player.screen, Setup)
    player.click("back")
    player.click("edit:mine")
    assert player.screen.workspace.document.path == own / "mine.toml"


def test_a_broken_content_file_is_named_and_stops_nothing(player):
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "oops.toml").write_text("[frames.bad\n")
    vars(player.app).pop("catalogue", None)
    wait_for(player, lambda: "problems" in player.spots)
    player.click("problems")
    assert "oops.toml" in player.screen.text
    player.key(pygame.K_RETURN)
    begin(player, "dead-mans-bend")
    assert player.state.round == 1


def test_a_scenario_that_the_users_numbers_break_loses_its_card(player):
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "heavy.toml").write_text("[components.ram-plate]\nslots = 9\n")
    vars(player.app).pop("catalogue", None)
    wait_for(player, lambda: "problems" in player.spots)
    assert "scenario:dead-mans-bend" not in player.spots


def test_a_held_enter_answers_one_question_only(player):
    answered = []
    for name in ("second", "first"):
        player.app.open(Message(player.app, name, "", [("Yes", partial(answered.append, name))]))
    for _ in range(3):
        player.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
        player.wait()
    assert answered == ["first"]
    player.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0, unicode="")
    player.key(pygame.K_RETURN)
    assert answered == ["first", "second"]


def test_content_imported_by_another_program_is_there_on_coming_back_to_the_window(player):
    before = player.app.catalogue
    player.post(pygame.WINDOWFOCUSGAINED)
    player.wait()
    assert player.app.catalogue is before
    folders.content_folder().mkdir(parents=True, exist_ok=True)
    (folders.content_folder() / "guide.toml").write_text("[creatures.guide]\nac = 12\nhp = 9\n")
    player.post(pygame.WINDOWFOCUSGAINED)
    player.wait()
    assert player.app.catalogue.creatures["guide"].stats.hp == 9
