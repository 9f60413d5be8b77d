"""Tips in ordinary play."""

import pygame
import pytest
from hands import make
from scenes import ahead, played, scene

from game.client.app import App
from game.client.battles import pictured_battle
from game.client.school.tips import SECONDS, Tips
from game.files.library import open_game
from game.files.progress import Progress
from game.rules.commands import Drive, End, Steer
from game.words.topics import Topic


def shown(player):
    player.wait()
    tip = player.plugin(Tips).shown
    return tip and tip.id


@pytest.fixture
def driver(player):
    player.play(scene("Jackal", "Vex"))
    player.wait()
    return player


def test_a_tip_appears_once_and_is_remembered_across_launches(driver):
    assert shown(driver) == "segments"
    driver.click("tip:close")
    make(driver, Steer(45))
    driver.settle()
    assert shown(driver) == "careful-turn"
    driver.wait(SECONDS)
    assert shown(driver) is None
    assert Progress.read().tips_seen == {"segments", "careful-turn"}
    del driver.app.progress
    driver.play(scene("Jackal", "Vex"))
    make(driver, Steer(45))
    driver.settle()
    assert shown(driver) is None


def test_a_spend_that_rules_out_turning_is_warned_of_but_not_stopped(driver):
    driver.click("tip:close")
    driver.point(ahead(driver, 100))
    assert shown(driver) is None
    driver.point(ahead(driver, 130))
    assert shown(driver) == "no-turn"
    driver.click("pay:bonus")
    driver.point(ahead(driver, 30))
    assert shown(driver) == "no-careful-turn"
    driver.click("more")
    driver.point("offer:dodge")
    assert shown(driver) == "no-turn"
    driver.click("offer:dodge")
    assert len(played(driver)) == 1


def test_a_number_key_that_rules_out_turning_takes_a_second_press(driver):
    for key in (pygame.K_1, pygame.K_2, pygame.K_3):
        driver.key(key)
    assert len(played(driver)) == 2 and "could not turn" in driver.warning
    driver.key(pygame.K_3)
    assert len(played(driver)) == 3


def test_a_tip_covers_no_mark_of_the_reach_overlay(driver):
    driver.click("offer:reach")
    driver.wait()
    battle = driver.battle
    centres = [battle.viewport.camera.rect((*at, 2, 2)).center for at in battle.console.mode.marks]
    assert not (driver.plugin(Tips).rect and any(map(driver.plugin(Tips).rect.collidepoint, centres)))


def test_a_drift_rig_and_a_rig_that_has_turned_get_no_warning(player):
    player.play(scene("Jackal", "Vex", Jackal={"components": ["drift-rig"]}))
    player.point(ahead(player, 130))
    assert shown(player) == "segments"
    player.point(ahead(player, 20))
    player.point("turn:right-90")
    assert shown(player) == "segments"


@pytest.mark.parametrize("size", [(1366, 768), (1600, 900)])
def test_a_tip_covers_no_lane_card_or_button(player, size):
    player.window.resize(size)
    player.wait()
    player.play("dead-mans-bend")
    seen = 0
    for feet in (20, 70, 110):
        player.point(ahead(player, feet))
        for handle in ("turn:left-90", "turn:right-45"):
            player.point(handle)
            battle = player.battle
            lane = [battle.console.mode.picture.footprint(step) for step in range(player.mode.lane.last)]
            spots = [spot.rect for spot in player.app.canvas.spots if not spot.id.startswith("tip:")]
            if player.plugin(Tips).rect:
                seen += 1
                assert player.plugin(Tips).rect.collidelist([*lane, *spots, battle.hud.card_rect]) < 0
    assert seen


def test_play_goes_on_under_a_tip(driver):
    assert shown(driver)
    make(driver, Drive(20))
    driver.key(pygame.K_RETURN)
    assert played(driver) == [Drive(20), End()]


def test_tips_are_turned_off_and_on_again(driver):
    driver.click("tip:rules")
    assert driver.screen.topic is Topic.TURNING
    driver.click("back")
    driver.click("tip:off")
    driver.point(ahead(driver, 130))
    assert shown(driver) is None and not Progress.read().tips
    driver.click("tool:menu")
    driver.click("pause:Turn tips on")
    driver.point(ahead(driver, 135))
    assert shown(driver) == "no-turn"


def test_a_picture_of_a_battle_has_none():
    app = App(pygame.Surface((1366, 768)))
    assert not any(
        isinstance(each, Tips) for each in pictured_battle(app, open_game("dead-mans-bend")).console.plugins
    )
