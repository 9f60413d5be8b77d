"""The rules sheet, and the ways to it."""

import pygame
import pytest
from hands import make
from scenes import scene

from game.client.school.sheet import RulesSheet
from game.files import folders
from game.files.library import open_game
from game.files.moves import play_line
from game.rules.commands import Drive, Steer
from game.rules.house_rules import USUAL_RULES
from game.rules.refusal import Reason
from game.words.log import entries
from game.words.rules_sheet import section
from game.words.topics import Topic, topic_of_refusal
from game.words.turning_sequence import band_rows, misses


@pytest.mark.parametrize("size", [(1100, 620), (1366, 768), (1600, 900)])
def test_every_topic_opens_from_the_menu(player, size):
    player.window.resize(size)
    player.wait()
    player.click("rules")
    for topic in Topic:
        player.click(f"topic:{topic.name.lower()}")
        assert player.screen.topic is topic
    player.key(pygame.K_DOWN)
    assert player.screen.topic is Topic.TURNING


def test_it_opens_in_battle_and_leads_back(player):
    player.play(scene("Jackal", "Vex"))
    player.click("tool:menu")
    player.click("pause:Rules sheet")
    assert isinstance(player.screen, RulesSheet)
    player.key(pygame.K_ESCAPE)
    assert player.screen is player.battle


def test_a_log_entry_and_a_refusal_link_to_their_rules(player):
    player.play(scene("Jackal", "Vex"))
    make(player, Drive(150))
    player.click("tool:log")
    player.settle()
    player.point("log")
    player.click("log:entry-0")
    assert player.screen.topic is Topic.SEGMENTS
    player.click("back")
    make(player, Steer(90))
    player.click("hint:rules")
    assert player.screen.topic is Topic.TURNING


@pytest.mark.parametrize(
    ("cast", "moves", "topic"),
    [
        (("Jackal", "Vex"), ["turn left 45"], Topic.TURNING),
        (("Jackal", "Vex"), ["drive 70", "turn left 45 | control=1"], Topic.MISHAPS),
        (("Jackal", "Vex", "Thug"), ["ram 60"], Topic.RAMMING),
        (("Jackal", "Vex"), ["gm damage Jackal 5"], Topic.DAMAGE),
        (("Archer", "Thug"), ["attack Thug"], Topic.ATTACKS),
        (("Carrier", "Dee"), ["drive 20"], Topic.VEHICLES),
        (("Carrier", "Dee"), ["gm damage Carrier 40"], Topic.MALFUNCTIONS),
    ],
)
def test_a_move_links_to_the_rule_that_mattered_most(tmp_path, cast, moves, topic):
    (tmp_path / "scene.toml").write_text(scene(*cast))
    game = open_game(tmp_path / "scene.toml", 1)
    for line in moves:
        play_line(game, 1, line)
    assert entries(game.states[-2], game.moves[-1])[0].topic is topic


def test_every_refusal_in_play_has_a_topic():
    # Those from here on are for the game master, the garage and downtime, which the sheet leaves out.
    in_play = [reason for reason in Reason if reason.value < Reason.NOT_A_CREATURE.value]
    slips = {Reason.NO_SUCH_UNIT, Reason.IMPOSSIBLE_ROLL, Reason.NOT_A_MACHINE, Reason.BAD_CONDITION}
    assert {reason for reason in in_play if topic_of_refusal(reason) is None} == slips


def test_the_sequence_is_the_rulebooks():
    assert [(each.cost, each.dc) for each in band_rows(USUAL_RULES)] == [
        ("Action and bonus action", None),
        ("Action", 12),
        ("No turn", None),
    ]
    assert (band_rows(USUAL_RULES, 18)[-1].cost, band_rows(USUAL_RULES, 18)[-1].dc) == ("Nothing", 18)
    assert list(misses(USUAL_RULES).values()) == ["1 to 4", "5 to 9", "10 or more"]


def test_its_numbers_follow_the_users_content(player):
    folders.content_folder().mkdir(parents=True)
    (folders.content_folder() / "fast.toml").write_text("[frames.skirmisher]\nspeed = 85\n")
    vars(player.app).pop("catalogue", None)
    player.click("rules")
    assert "'Skirmisher', '85'" in str(section(Topic.SEGMENTS, player.screen.stock))


def test_the_diagram_is_saved_as_a_picture(player):
    def save():
        player.click("sheet:save")
        player.type(str(player.folder / "table"))
        player.key(pygame.K_RETURN)

    player.click("rules")
    save()
    assert pygame.image.load(player.folder / "table.png").size == (2475, 1750)
    player.click("answer:OK")
    save()
    (player.folder / "table.png").unlink()
    (player.folder / "table.png").mkdir()
    player.click("answer:Replace")
    assert player.screen.title == "The diagram was not saved"
