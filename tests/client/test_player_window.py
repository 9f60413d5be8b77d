import re

import pygame
import pytest
from scenes import ahead, played, scene

from game.rules.commands import GmAdd, GmHitPoints, GmMove, GmRemove, GmSide

CAST = "Jackal", "Vex", "Mule", "Bram", "Thug"
SCENE = scene(*CAST, Thug={"at": [9, 15], "hp": 77}, Bram={"hp": 88})


@pytest.fixture
def table(player):
    player.play(SCENE)
    player.show_players()
    player.settle()
    return player


@pytest.fixture
def read(table):
    """Every piece of text in the player window just now."""

    def texts():
        players = table.window.players
        players.step([pygame.Event(pygame.WINDOWEXPOSED, window=players.window)], 0)
        return [text for text, _ in players.canvas.texts]

    return texts


def rule(player, command):
    player.battle.console.act((command,))
    assert played(player)[-1] == command
    player.wait(0.5)


def audience(player):
    return player.window.players.broadcast.view


def test_it_shows_the_turn_and_only_the_players_numbers(table, read):
    assert {"ROUND", "Vex", "99/99 HP", "Jackal", "60", "Mule", "Bram", "Thug"} <= set(read())
    assert not re.search("90|88|77|AC|DC", " ".join(read()))


def test_callouts_give_no_enemy_number(table, read):
    rule(table, GmHitPoints("Thug", 54))
    rule(table, GmHitPoints("Bram", 47))
    rule(table, GmHitPoints("Jackal", 49))
    assert {"Hit", "−11"} <= set(read())
    assert not re.search("23|54|41|47", " ".join(read()))
    assert [each.text for each, _ in table.battle.viewport.stage.callouts] == ["−23", "−41", "−11"]
    assert audience(table).scene.tokens["Thug"].health is None


def test_the_game_master_picks_the_sides_for_each_scenario(table, read):
    table.app.go.show_settings()
    table.wait()
    table.click("side:Red")
    table.click("side:Blue")
    assert {"90", "77"} <= set(read())
    assert "60" not in read()
    table.play("dead-mans-bend")
    assert audience(table).seat.sides == {"Runners"}
    table.play(SCENE)
    assert audience(table).seat.sides == {"Red"}


def test_the_default_is_never_the_computers_side(player):
    sides = '[[sides]]\nname = "Red"\nplayer = "computer"\n[[sides]]\nname = "Blue"\n'
    player.play(SCENE + sides)
    player.show_players()
    assert audience(player).seat.sides == {"Blue"}


def test_only_a_players_lane_is_shown(table, read):
    table.point(ahead(table, 35))
    assert "35 ft" in read()
    table.key(pygame.K_RETURN)
    table.settle()
    table.point(ahead(table, 35))
    assert (table.state.actor.name, table.battle.console.mode.step) == ("Bram", 7)
    assert audience(table).weighed is None


@pytest.mark.parametrize("closed", [False, True])
def test_its_clicks_and_keys_press_nothing(table, closed):
    window, at = None if closed else table.window.players.window, table.pixel("tool:menu")
    table.post(pygame.MOUSEBUTTONDOWN, pos=at, button=1, window=window)
    table.post(pygame.MOUSEBUTTONUP, pos=at, button=1, window=window)
    table.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, window=window)
    table.post(pygame.KEYDOWN, key=pygame.K_F11, mod=0, window=window)
    table.wait()
    assert (played(table), table.screen, table.app.preferences.full_screen) == ([], table.battle, False)
    assert table.app.player_window_full != closed


def test_closing_it_leaves_the_game_running(table):
    table.post(pygame.WINDOWCLOSE, window=table.window.players.window)
    table.settle()
    assert (table.app.running, table.app.player_window_open, table.window.players) == (True, False, None)
    table.click(ahead(table, 20))
    assert len(played(table)) == 1
    assert table.show_players().broadcast


def test_it_fills_a_second_display(player, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768), (1920, 1080)])
    player.show_players()
    assert player.app.player_window_full


def test_it_follows_the_action_and_undo(table):
    camera = table.window.players.broadcast.camera
    rule(table, GmMove("Jackal", (57, 27)))
    table.settle()
    assert camera.in_view.contains((57, 27, 2, 2))
    table.key(pygame.K_z, pygame.KMOD_CTRL)
    table.settle()
    assert camera.in_view.contains((2, 10, 2, 2))


def test_it_follows_a_replay_and_rests_at_the_menu(table, read):
    rule(table, GmHitPoints("Jackal", 49))
    table.app.go.replay(table.game)
    table.wait()
    assert "60" in read()
    table.key(pygame.K_END)
    assert "49" in read()
    table.app.go.back()
    assert "The next chase will appear here." in read()


def test_a_move_plays_out_under_a_dialog(table):
    table.click(ahead(table, 40))
    table.app.go.show_settings()
    table.settle()
    assert table.window.players.broadcast.viewport.stage.shown.tokens["Jackal"].box[:2] == (10, 10)


def test_nothing_is_drawn_while_nothing_changes(table, monkeypatch):
    broadcast, drawn = table.window.players.broadcast, []
    monkeypatch.setattr("game.client.board.tableau._TERRAIN_SECONDS", None)
    for _ in range(12):
        table.wait(1)
    monkeypatch.setattr(broadcast, "draw", drawn.append)
    table.point("tool:menu")
    assert not drawn
    table.point(ahead(table, 20))
    assert len(drawn) == 1


def test_units_come_go_and_change_sides(table, read):
    stats, liveries = table.state.creatures["Thug"].stats, table.battle.viewport.liveries
    rule(table, GmAdd("Wolf", "thug", stats, "Green", (6, 14)))
    assert {"Wolf", "Joins"} <= set(read())
    assert len({liveries.colour(side) for side in ("Blue", "Red", "Green", None)}) == 4
    rule(table, GmSide("Wolf", "Blue"))
    assert {"Changes side", "77"} <= set(read())
    rule(table, GmRemove("Wolf"))
    rule(table, GmRemove("Jackal", with_riders=True))
    assert not {"Wolf", "Joins", "Jackal", "Vex"} & set(read())
    assert "Bram" in read()


def test_opening_it_says_whose_numbers_show_and_raises_no_alarm(player):
    player.play(SCENE)
    player.show_players()
    assert "shows hit points for Blue" in player.warning and not player.battle.console.is_alarm


def test_a_replay_keeps_back_a_result_that_is_not_confirmed(player):
    player.play(SCENE + '[[sides]]\nname = "Blue"\n[[sides]]\nname = "Red"\n')
    players = player.show_players()
    player.battle.console.act((GmHitPoints("Thug", 0), GmHitPoints("Bram", 0)))
    player.settle()
    player.settle()
    player.click("result:Replay")
    player.key(pygame.K_END)
    assert player.screen.view.scene.outcome and players.broadcast.view.scene.outcome is None
