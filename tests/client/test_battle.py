import random

import pygame
import pytest
from hands import make
from scenes import ahead, played, scene, shows

from game.bot import decide
from game.client.game_master.result import ResultDialog
from game.files.library import bundled_scenarios
from game.files.saving.saves import read_save, recent_saves
from game.rules.commands import Drive
from game.rules.state import Ending, Result

ROAD = [
    (180, None, 0),
    (35, "right-45", 25),
    (10, "right-45", 50),
    (175, None, 0),
    (0, "left-90", 60),
    (55, "left-45", 5),
    (155, None, 0),
]
"""The careful line by the long road: feet, a turn, and feet again for each round."""


def resize(player, size):
    player.window.resize(size)
    player.settle()


def test_a_whole_chase_is_played_by_mouse_from_the_menu_to_a_rematch(player):
    player.settle()
    player.click("scenario:dead-mans-bend")
    player.click("player:Raiders:Human")
    player.click("start")
    for _ in range(3):
        player.click("tool:zoom-out")
    for before, turn, after in ROAD:
        player.settle()
        if turn:
            player.point(ahead(player, before))
            player.click(f"turn:{turn}")
            player.settle()
        player.click(ahead(player, after if turn else before))
        while not player.state.result:
            player.click("end")
            if player.state.turn.creature == "Vex":
                break
    player.settle()
    player.settle()
    assert isinstance(player.screen, ResultDialog)
    assert (player.state.result, player.state.round) == (Result("Runners", Ending.REACH), 7)
    player.click("result:Rematch")
    assert (player.state.round, player.state.result) == (1, None)


def test_undo_and_redo_go_all_the_way_and_leave_no_stale_lane(player):
    player.play(scene("Jackal", "Vex"))
    for _ in range(3):
        player.click(ahead(player, 20))
    for _ in range(5):
        player.key(pygame.K_z, pygame.KMOD_CTRL)
    assert player.mode.lane.stops[0].at == player.stage.shown.tokens["Jackal"].box[:2] == (2, 10)
    for _ in range(5):
        player.key(pygame.K_y, pygame.KMOD_CTRL)
    assert played(player) == [Drive(20)] * 3


def test_every_move_is_autosaved_mid_segment_too(player):
    player.play(scene("Jackal", "Vex"))
    player.click(ahead(player, 25))
    player.battle.match.autosaver.flush()
    saved = read_save(recent_saves()[0].path)
    assert saved.state == player.state
    assert saved.state.turn.spent.feet == 35


def test_saving_over_a_file_asks_once(player):
    player.play(scene("Jackal", "Vex"))
    copy = player.folder / "copy.json"
    copy.write_text("old")
    player.key(pygame.K_s, pygame.KMOD_CTRL)
    player.type(str(player.folder))
    player.key(pygame.K_RETURN)
    player.type(copy.name)
    player.click("file:ok")
    player.click("answer:Replace")
    assert read_save(copy).state == player.state


def test_play_goes_on_and_says_so_when_the_autosave_fails(player):
    (player.folder / "user").write_text("a file where the folder should be")
    player.play(scene("Jackal", "Vex"))
    player.click(ahead(player, 25))
    player.battle.match.autosaver.flush()
    player.wait()
    assert played(player) == [Drive(25)]
    assert "Autosave failed" in player.warning


def test_a_game_that_could_not_be_saved_is_not_left_without_asking(player):
    (player.folder / "user").write_text("a file where the folder should be")
    player.play(scene("Jackal", "Vex"))
    player.click(ahead(player, 25))
    player.post(pygame.QUIT)
    player.wait()
    player.click("answer:Back to the game")
    assert player.app.running
    player.key(pygame.K_ESCAPE)
    player.click("pause:Main menu")
    (player.folder / "user").unlink()
    player.click("answer:Back to the game")
    player.post(pygame.QUIT)
    player.wait()
    assert not player.app.running
    assert read_save(player.battle.match.autosaver.path).moves[-1].command == Drive(25)


def test_dragging_pans_without_driving_and_the_wheel_zooms_about_the_pointer(player):
    player.play(scene("Jackal", "Vex"))
    x, y = start = player.pixel(ahead(player, 40))
    player.drag(start, (x + 90, y + 30))
    assert played(player) == []
    assert player.pixel(ahead(player, 40)) == pytest.approx((x + 90, y + 30), abs=1)
    cell = player.camera.cell
    player.wheel(1)
    assert player.camera.cell > cell
    assert player.pixel(ahead(player, 40)) == pytest.approx((x + 90, y + 30), abs=2)


def test_a_click_on_the_minimap_looks_there(player):
    player.play("dead-mans-bend")
    player.click("map:toggle")
    player.click("minimap")
    assert tuple(player.camera.centre) == pytest.approx(player.state.board.box.centre, abs=1)


@pytest.mark.parametrize("size", [(1100, 620), (1366, 768), (1920, 1080), (2560, 1080), (3840, 2160)])
def test_at_any_size_the_panels_are_apart_and_on_screen_and_clicks_land(player, size):
    player.play("dead-mans-bend")
    for key in (pygame.K_l, pygame.K_k, pygame.K_i):
        player.key(key)
    resize(player, size)
    panels = [spot.rect for spot in player.app.canvas.spots if spot.id == "panel"]
    assert len(panels) == 7
    assert all(player.app.canvas.rect.contains(panel) for panel in panels)
    assert all(len(panel.collidelistall(panels)) == 1 for panel in panels)
    player.click(ahead(player, 45))
    assert played(player) == [Drive(45)]


@pytest.mark.parametrize("name", bundled_scenarios())
def test_random_input_raises_nothing_and_the_board_shows_the_true_state(player, name):
    chance = random.Random(name)
    player.play(name)
    battle = player.battle
    keys = [*map(ord, "wwsaqedrvp12glm"), pygame.K_TAB, pygame.K_SPACE, pygame.K_RETURN]
    for _ in range(120):
        buttons = [
            id for id, spot in player.spots.items() if spot.action and not id.startswith(("result", "tool"))
        ]
        if player.screen is not battle and chance.random() < 0.4:
            player.key(pygame.K_ESCAPE)
        elif chance.random() < 0.3:
            player.key(chance.choice(keys))
        elif chance.random() < 0.5:
            player.click(chance.choice(buttons))
        else:
            player.click(
                battle.viewport.camera.to_board((chance.uniform(300, 1280), chance.uniform(130, 700)))
            )
        player.wait(chance.random() / 4)
    player.app.close_to(2)
    player.settle()
    assert battle.match.game.can_undo or battle.match.game.undone
    assert shows(battle, battle.match.state)


@pytest.mark.parametrize("name", ["the-water-run", "tollgate"])
def test_every_move_of_a_fight_can_be_made_by_mouse(player, name):
    player.app.preferences.skip_idle = False
    player.play(name, seed=4)
    while player.state.round <= 3 and not player.state.result:
        command, before = decide(player.state).command, len(player.game.moves)
        make(player, command)
        assert [type(move.command) for move in player.game.moves[before:]] == [type(command)]


def test_a_new_game_keeps_no_panel_of_the_last(player):
    player.play(scene("Jackal", "Vex"))
    player.play(scene("Jackal", "Vex"))
    player.settle()
    player.click("end")
    assert player.state.round == 2
