"""The window says what a game goes without."""

import pygame
import pytest

from game.client.ui.screen import Message
from game.files import folders
from game.files.content import garage
from game.files.imports import read_bestiary
from game.files.library import locate, open_game
from game.files.saving.saves import write_save
from game.rules.commands import GmPlayer
from game.rules.units.players import Player
from game.school.syllabus import bundled_lessons
from tests.client.test_characters import drop
from tests.client.test_lab import enter, one_core, until  # noqa: F401
from tests.files.monsters import database, open5e_v1, write
from tests.lab.scenes import BRAWL


def test_set_up_names_a_creature_with_abilities_left_out_for_as_long_as_it_takes_part(player):
    reaver = read_bestiary(write(player.folder / "reaver.json", database()))
    list(garage.add_creatures(reaver.creatures, True))
    vars(player.app).pop("catalogue", None)
    player.click("scenario:dead-mans-bend")
    assert "left-out" not in player.spots
    for spot in ("unit:Vex", "option:creature:salt-reaver"):
        player.click(spot)
    assert "left out of Salt Reaver" in player.words
    player.click("left-out")
    assert "Dust Cloak: It hides well." in player.screen.sections["From Salt Reaver"]
    for spot in ("answer:OK", "unit:Vex", "option:own"):
        player.click(spot)
    assert "left-out" not in player.spots


def test_the_lab_says_so_under_each_verdict(player):
    screen = enter(player, BRAWL + 'left_out = ["Traits: Dust Cloak"]\n', 2)
    for spot in ("tab:Compare", "add:rule", "option:Diagonals: 5-10-5", "run"):
        player.click(spot)
    until(player, lambda: not screen.playing.is_busy)
    assert "abilities are left out of Bo." in player.words
    player.click("tab:Fairness")
    assert "abilities are left out of Bo." in player.words


def test_the_importer_says_that_a_page_is_one_of_many(player):
    player.click("garage")
    drop(player, write(player.folder / "whole.json", {"count": 1, "next": None, "results": [open5e_v1()]}))
    assert "import:pages" not in player.spots
    drop(player, write(player.folder / "first.json", {"count": 3207, "results": [open5e_v1(name="Imp")]}))
    assert "first.json: This is one page of many, with 1 of the list's 3,207 creatures." in player.words
    drop(player, write(player.folder / "second.json", {"count": 3207, "results": [open5e_v1(name="Orc")]}))
    player.click("import:pages")
    assert [line.split(":")[0] for line in player.screen.text.splitlines()] == ["first.json", "second.json"]


HOUSE_RULES = "# René's house rules\n[frames.skirmisher]\nhp = 200\n"


@pytest.fixture
def skipped(player):
    """A content file that is not UTF-8, in a window that has not yet read the user's content."""
    folders.content_folder().mkdir(parents=True)
    (path := folders.content_folder() / "house.toml").write_text(HOUSE_RULES, encoding="cp1252")
    vars(player.app).pop("catalogue", None)
    return path


def saved(player):
    write_save(open_game("dead-mans-bend", 1), player.folder / "game.json")
    return player.folder / "game.json"


WAYS_IN = {
    "play a scenario": lambda player: player.app.go.play(open_game("dead-mans-bend", 1)),
    "play a save": lambda player: player.app.go.play(open_game(saved(player))),
    "drop a save": lambda player: drop(player, saved(player)),
    "play a lesson": lambda player: player.app.go.load(bundled_lessons()[0]),
    "replay": lambda player: player.app.go.replay(open_game(saved(player))),
    **{
        spot: lambda player, spot=spot: player.click(spot)
        for spot in ("scenario:dead-mans-bend", "chase", "school", "editor", "lab", "garage")
    },
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_every_way_into_a_game_tells_of_a_skipped_file_once(player, skipped, way):
    WAYS_IN[way](player)
    player.wait()
    assert isinstance(player.screen, Message)
    assert "house.toml: line 1: this is not UTF-8" in player.screen.text
    player.key(pygame.K_RETURN)
    player.wait()
    assert not isinstance(player.screen, Message) and player.app.screens[1:]


def test_the_computer_waits_while_the_window_tells(player, skipped):
    game = open_game("dead-mans-bend", 1)
    game.play(GmPlayer(game.state.actor.name, Player.COMPUTER))
    player.app.go.play(game)
    player.settle()
    assert isinstance(player.screen, Message) and len(game.moves) == 2


def test_a_file_that_is_spoilt_while_the_window_is_open_is_told_of(player):
    player.play("dead-mans-bend")
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "late.toml").write_text("[frames")
    player.app.go.load(locate("dead-mans-bend"))
    player.wait()
    assert "late.toml" in player.screen.text


def test_a_card_plays_with_the_content_as_it_was_last_read(player, skipped):
    until(player, lambda: "problems" in player.spots)
    skipped.write_text(HOUSE_RULES, encoding="utf-8")
    del player.app.catalogue
    for spot in ("scenario:dead-mans-bend", "start"):
        player.click(spot)
    assert player.state.machines["Jackal"].max_hp == 200


@pytest.mark.parametrize(("hidden", "is_named"), [("false", True), ("true", False)])
def test_set_up_does_not_name_the_computers_hidden_creature(player, hidden, is_named):
    path = player.folder / "ambush.toml"
    path.write_text(f"""
        map = {{ grid = "........" }}
        sides = [{{ name = "Reds" }}, {{ name = "Blues", player = "computer" }}]
        creatures = [
          {{ name = "Al", side = "Reds", at = [0, 0], ac = 9, hp = 9 }},
          {{ name = "Bo", side = "Blues", at = [7, 0], ac = 9, hp = 9, hidden = {hidden}, left_out = ["X"] }},
        ]
    """)
    drop(player, path)
    if is_named:
        player.click("answer:OK")
    assert "unit:Al" in player.spots
    assert ("left-out" in player.spots) == is_named
