import multiprocessing
import time

import pygame
from scenes import ahead, played, scene

from game.files.saving.saves import read_save, recent_saves
from game.rules.commands import Drive, End, GmPlayer
from game.rules.units.players import Player, Style

DUEL = scene("Jackal", "Vex", "Thug", Thug={"at": [9, 14]})


def watch(player, until):
    """Frames go on while the computer thinks in its own process."""
    for _ in range(6000):
        if until():
            return
        player.wait(1)
        time.sleep(0.005)
    raise AssertionError("the computer never moved")


def hand_over(player, button):
    player.click("tool:computer")
    player.click(button)
    player.click("close")


def test_the_computer_takes_a_side_in_mid_game_gives_reasons_and_undo_steps_over_it(player):
    player.play(DUEL)
    hand_over(player, "player:Red:Reckless")
    player.click("end")
    watch(player, lambda: player.state.round == 2)
    assert played(player)[:2] == [GmPlayer("Red", Player.COMPUTER, Style.RECKLESS), End()]
    assert player.state.creatures["Thug"].at != (9, 14)
    assert any("“" in str(entry) for _, entry in player.battle.view.log())
    player.battle.match.autosaver.flush()
    saved = read_save(recent_saves()[0].path).state
    assert saved.style_of(saved.creatures["Thug"]) is Style.RECKLESS
    player.click("undo")
    assert (player.state.round, player.state.turn.creature) == (1, "Vex")


def test_a_person_cannot_move_for_the_computer_until_taking_over(player):
    player.play(DUEL)
    hand_over(player, "player:Vex:Balanced")
    player.click("offer:pause")
    player.key(pygame.K_RETURN)
    assert "Take over" in player.warning
    player.click("offer:take-over")
    player.click(ahead(player, 20))
    assert played(player)[-2:] == [GmPlayer("Vex", Player.HUMAN), Drive(20)]


def test_the_computer_can_be_lent_one_turn(player):
    player.play(DUEL)
    player.key(pygame.K_c)
    watch(player, lambda: player.state.turn.creature == "Thug")
    assert player.battle.view.prompt.is_open


def test_if_the_computers_process_is_killed_the_game_says_so_and_can_go_on(player):
    player.play(DUEL)
    player.key(pygame.K_c)
    for process in multiprocessing.active_children():
        process.kill()
    watch(player, lambda: "The computer stopped" in player.warning)
    player.click("offer:pause")
    watch(player, lambda: player.state.turn.creature == "Thug")


def test_a_hint_outlasts_the_killing_of_its_process(player):
    others = set(multiprocessing.active_children())
    player.play("dead-mans-bend")
    player.key(pygame.K_n)
    (worker,) = set(multiprocessing.active_children()) - others
    worker.kill()
    while player.mode.advice is None:
        player.wait()
    assert player.mode.chosen
