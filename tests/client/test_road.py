"""Hazards, triggers and hidden units in the window."""

import tomllib

import pygame
import tomli_w
from scenes import ahead, card, played, scene

from game.rules import commands


def road(*names, hazards=(), triggers=(), **changes):
    tables = {"hazards": list(hazards), "triggers": list(triggers)}
    return tomli_w.dumps(tomllib.loads(scene(*names, **changes)) | tables)


FALL = {"name": "The bridge falls", "round": 2, "moves": ["gm paint chasm 12,0 3 30"]}


def test_the_lane_marks_where_oil_calls_for_a_check_and_the_card_gives_its_odds(player):
    player.play(road("Jackal", "Vex", hazards=[{"kind": "oil", "area": [20, 8, 2, 6]}]))
    player.point(ahead(player, 60))
    assert "Oil at 85 ft" in player.words and "DC 12 control check" in player.words
    player.point(ahead(player, 100))
    assert all(words in card(player) for words in ("Oil at 85 ft", "DC 12", "Skid"))


def test_pointing_at_a_hazard_says_what_it_does(player):
    player.play(road("Jackal", "Vex", hazards=[{"kind": "smoke", "area": [10, 14, 3, 3]}]))
    player.point((11.5, 15.5))
    assert "Smoke at 11,15" in player.words and "Blocks sight" in player.words


def test_a_trigger_is_listed_and_can_be_delayed_fired_and_cancelled(player):
    player.play(road("Jackal", "Vex", triggers=[FALL]))
    assert "As round 2 starts" in player.words
    player.click("delay:The bridge falls")
    assert "As round 3 starts" in player.words
    player.click("cancel:The bridge falls")
    assert "surprises" not in player.spots
    player.click("undo")
    player.click("fire:The bridge falls")
    assert player.state.board.rows[10][12:15] == "vvv"


def test_ground_that_changes_is_painted_again_and_comes_back_on_undo(player):
    def colour():
        player.settle()
        player.battle.tableau.scenery.draw(canvas, (0, 0), 16, None)
        return canvas.get_at((13 * 16 + 8, 5 * 16 + 8))

    player.play(road("Jackal", "Vex", triggers=[FALL]))
    canvas = pygame.Surface((320, 160))
    ground = colour()
    player.click("end")
    assert sum(colour()[:3]) < sum(ground[:3]) / 2
    player.click("undo")
    assert colour() == ground


def test_a_unit_is_hidden_from_its_menu_and_revealed_with_a_click(player):
    player.play(scene("Jackal", "Vex", "Thug", Thug={"side": "Red", "at": [15, 14]}))
    player.click((15.5, 14.5), pygame.BUTTON_RIGHT)
    player.click("gm:hide")
    player.click("reveal:Thug")
    assert played(player) == [commands.GmHide("Thug"), commands.GmHide("Thug", False)]
