import re
from dataclasses import replace

import pygame
import pytest
from scenes import ahead, scene

from game.rules.commands import Drive, End, GmDice, GmRemove, Steer
from game.rules.game import Game
from game.school.coach_advice import NoLine
from game.school.coach_finding import debrief

CAST = "Jackal", "Vex", "Mule", "Bram", "Thug"
AMBUSH = scene(*CAST, Mule={"hidden": True, "at": [20, 16], "facing": "S"}, Thug={"at": [9, 25]})
SOLO = AMBUSH + '[[sides]]\nname = "Blue"\n[[sides]]\nname = "Red"\nplayer = "computer"\n'


@pytest.fixture
def table(player):
    player.play(AMBUSH)
    player.show_players()
    player.settle()
    return player


def shown(table):
    """The player window's text."""
    players = table.window.players
    players.step([pygame.Event(pygame.WINDOWEXPOSED, window=players.window)], 0)
    return " ".join(text for text, _ in players.canvas.texts)


def test_the_player_window_has_no_part_of_a_hidden_turn(table):
    table.battle.console.act((End(),))
    table.settle()
    table.point((21, 22))
    table.battle.console.act((Drive(10),))
    table.settle()
    assert table.battle.viewport.scene.actor.is_hidden
    assert not re.search("Mule|Bram| ft$", shown(table))
    table.click("reveal:Mule")
    table.settle()
    assert "Bram" in shown(table) and "Mule" in shown(table)


def test_the_game_master_can_point_at_a_hidden_rig_in_every_mode(table):
    for key in (pygame.K_r, pygame.K_v, pygame.K_m):
        table.key(key)
        table.point((21, 17))
        table.wait(0.2)
        assert "Mule" in table.words and "Mule" not in shown(table)


def test_one_who_plays_alone_is_not_shown_the_ambush_but_may_look(player):
    player.play(SOLO)
    player.click(ahead(player, 20))
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    player.settle()
    assert player.state.machines["Jackal"].at == (2, 10)
    assert set(player.battle.viewport.scene.tokens) == {"Jackal", "Vex", "Thug"}
    assert not re.search("Mule|Bram|surprise", str(player.words))
    player.key(pygame.K_ESCAPE)
    player.click("pause:Look as game master")
    player.settle()
    assert player.battle.viewport.scene.tokens["Mule"].is_hidden and "reveal:Mule" in player.spots


def test_one_who_has_the_player_window_open_begins_as_game_master(player):
    player.show_players()
    player.play(SOLO)
    player.settle()
    assert "reveal:Mule" in player.spots and "Mule" not in shown(player)


def test_the_review_of_a_solo_game_keeps_the_secret(player):
    player.play("hangmans-span")
    while player.state.round < 2:
        if player.battle.console.prompt.is_open:
            player.battle.console.act((End(),))
        player.wait(1)
    player.app.go.review(player.game)
    while not player.screen.review:
        player.wait(0.1)
    player.wait(0.1)
    assert "Magpie" in str(player.words) and "Gallows" not in str(player.words)


def test_a_replay_from_solo_play_keeps_the_secret(player):
    player.play(SOLO)
    player.key(pygame.K_ESCAPE)
    player.click("pause:Replay")
    assert "Mule" not in player.screen.view.scene.tokens
    assert "Mule" in player.screen.reel.branch().state.machines


def test_the_players_see_the_ruler_and_a_ping(table):
    table.point((4, 4))
    table.key(pygame.K_m)
    table.point((12, 4))
    assert "40 ft" in shown(table)
    table.click((50, 3), pygame.BUTTON_MIDDLE)
    table.wait(1)
    table.wait(1)
    assert table.window.players.broadcast.camera.in_view.collidepoint(50, 3)


def test_the_players_see_their_own_odds_and_the_roll_that_is_wanted(table):
    table.battle.console.act((GmDice("Blue", True), Drive(55)))
    table.key(pygame.K_2)
    table.settle()
    table.key(pygame.K_e)
    table.wait(0.2)
    assert "Control check" in shown(table)
    table.battle.console.act((Steer(45),))
    table.settle()
    assert "Vex: control check" in shown(table) and "Roll 1d20" in shown(table)


def test_the_players_see_an_area_as_it_is_aimed(player):
    player.play(scene("Archer", "Thug", Archer={"level": 5, "powers": ["fireball"], "slots": [4, 3, 2]}))
    view = player.show_players().broadcast.view
    player.key(pygame.K_u)
    player.click(next(id for id in player.spots if "fireball" in id))
    player.point((20, 12))
    assert (20, 12) in view.aids.area


def test_changing_a_roll_in_solo_play_names_nobody_hidden(player):
    player.play(SOLO.replace("initiative = ", "# "))
    while not player.battle.console.prompt.is_open:
        player.wait(1)
    player.click((5, 5), pygame.BUTTON_RIGHT)
    player.click("gm:amend")
    assert "Vex" in player.words and "Bram" not in player.words


def test_a_review_in_solo_play_is_not_of_a_side_that_knows_of_the_ambush(player):
    race = scene(*CAST, Thug={"hidden": True, "at": [9, 25]}).replace(
        "[map]", "[map]\nzones = { exit = [50, 5, 5, 10] }"
    )
    sides = '[[sides]]\nname = "Blue"\n{}[[sides]]\nname = "Red"\nplayer = "computer"\n{}'
    goal = 'goal = { reach = "exit" }\n'
    player.play(race + sides.format(goal, goal))
    assert [each.machine for each in debrief(player.game).reviews] == ["Jackal"]
    player.play(race + sides.format("", goal))
    with pytest.raises(NoLine):
        debrief(player.game)


def test_the_player_window_looks_through_the_eyes_of_a_party(player):
    player.play(AMBUSH + '[[sides]]\nname = "Red"\n[[sides]]\nname = "Blue"\n')
    start = player.game.start
    red, blue = start.sides
    player.app.go.play(Game(replace(start, sides=(red, replace(blue, party="Ours"))), 1))
    scene = player.show_players().broadcast.view.scene
    assert "Mule" not in scene.tokens and scene.tokens["Vex"].health


def test_a_click_in_the_order_on_one_who_has_just_gone_does_no_harm(table):
    before = table.stage.shown
    table.battle.console.act((GmRemove("Thug"),))
    table.stage.shown = before
    table.battle.hud.common.inspect("Thug")
    table.settle()
    assert "Thug" not in table.battle.viewport.scene.tokens
