"""The countdown, the result, playing on, and changing the goals."""

import pygame
import pytest

from game.client.game_master.result import ResultDialog
from game.client.menu.setup import Setup
from game.client.pages.goals_form import GoalsForm
from game.files.scenarios.scenario import read_scenario
from game.rules.commands import GmCondition, GmDamage, GmHitPoints, GmPlayer
from game.rules.rolls.dice import Dice
from game.rules.turns.sides import Goal
from game.rules.units.players import Player
from game.rules.units.stats import Condition
from tests.client.scenes import scene

SIDES = 'sides = [{ name = "Blue" }, { name = "Red", goal = { disable = true } }]\n'


@pytest.fixture
def table(player):
    player.play(SIDES + scene("Jackal", "Vex", "Pip", "Thug"))
    return player


def wreck(player):
    player.battle.console.act((GmHitPoints("Jackal", 0),))
    player.settle()
    player.settle()
    assert isinstance(player.screen, ResultDialog)


def players_see(player):
    player.settle()
    return player.window.players.broadcast.viewport.stage.shown.outcome


def test_a_countdown_shows_while_a_crew_can_recover(table):
    assert "countdown:0" not in table.app.canvas.memory.layers
    table.battle.console.act((GmDamage("Vex", Dice(0, 1, 99)),))
    table.settle()
    assert table.state.result is None
    assert "countdown:0" in table.app.canvas.memory.layers


def test_a_result_offers_play_on_and_undo_brings_it_back(table):
    wreck(table)
    table.click("result:Play on")
    assert (table.screen, table.state.result) == (table.battle, None)
    table.click("end")
    assert table.state.result is None
    table.click("undo")
    table.click("undo")
    assert table.state.result.winner == "Red"


def test_the_player_window_shows_a_result_only_once_it_is_confirmed(table):
    table.show_players()
    wreck(table)
    assert players_see(table) is None
    table.click("result:Confirm")
    assert players_see(table).winner == "Red"


def test_a_window_opened_after_the_result_waits_for_it_to_be_confirmed_too(table):
    wreck(table)
    table.show_players()
    assert players_see(table) is None
    assert "result:Confirm" in table.spots


def test_goals_and_the_limit_are_changed_in_play_and_one_undo_takes_them_back(table):
    table.key(pygame.K_ESCAPE)
    for target in ("pause:Goals and the round limit", "limit"):
        table.click(target)
    table.type("7")
    table.click("lead")
    table.type("300")
    for target in ("side:Red", "disable:No", "submit"):
        table.click(target)
    assert ([side.goal for side in table.state.sides], table.state.round_limit) == (
        [Goal(lead=300), Goal()],
        7,
    )
    table.click("undo")
    assert ([side.goal for side in table.state.sides], table.state.round_limit) == (
        [Goal(), Goal(disable=True)],
        None,
    )


def test_goals_and_the_limit_are_changed_in_set_up(player):
    for target in ("scenario:dead-mans-bend", "goal:Raiders", "survive"):
        player.click(target)
    player.type("5")
    player.click("limit")
    player.type("20")
    for target in ("submit", "start"):
        player.click(target)
    start = player.game.start
    assert (start.side("Raiders").goal, start.round_limit) == (Goal(disable=True, survive=5), 20)


def set_up(player, text):
    path = player.folder / "set-up.toml"
    path.write_text(text)
    player.app.go.set_up(read_scenario(path))
    player.settle()


def test_units_of_no_side_have_no_goal_to_change(player):
    set_up(player, scene("Jackal", "Vex", "Thug").replace('side = "Red"', ""))
    player.click("goal:None")
    assert isinstance(player.screen, Setup)


def test_with_no_sides_at_all_the_round_limit_is_still_changed_in_set_up(player):
    set_up(player, scene("Thug").replace('side = "Red"', ""))
    for target in ("goal:None", "limit"):
        player.click(target)
    player.type("4")
    for target in ("submit", "start"):
        player.click(target)
    assert player.state.round_limit == 4


def test_the_goals_form_opens_at_the_side_asked_for_however_many_there_are(player):
    sides = ", ".join(f'{{ name = "Side {number}" }}' for number in range(20))
    player.play(f'sides = [{sides}, {{ name = "Red" }}]\n' + scene("Thug"))
    assert GoalsForm(player.app, player.state, player.battle.console.act, "Red").side == "Red"


@pytest.mark.parametrize(
    ("computer", "title", "review"),
    [
        ("Red", "You lost", "Review the loss"),
        ("Blue", "You won", "Review"),
        (None, "Victory for Red", "Review"),
    ],
)
def test_the_result_tells_a_win_from_a_loss_and_says_why(table, computer, title, review):
    if computer:
        table.battle.console.act((GmPlayer(computer, Player.COMPUTER),))
    wreck(table)
    assert all(each in table.words for each in (title, review, "Jackal broke down", "goal met"))
    assert ("Review the loss" in table.words) == (title == "You lost")


def overturn(table, *others):
    table.battle.console.act((GmCondition("Jackal", Condition.OVERTURNED), *others))
    table.settle()


def test_an_overturned_crew_is_led_to_right_its_rig_and_board_it(player):
    player.play(SIDES + scene("Jackal", "Vex", "Pip", "Thug", Pip={"proficiencies": ["land-vehicles"]}))
    overturn(player)
    for name, square in (("Vex", (2.5, 9.5)), ("Pip", (2.5, 12.5))):
        assert player.state.actor.name == name
        assert "2 of you must Get off" in player.mode.hint.text
        player.click("offer:leave")
        player.click(square)
        player.settle()
        assert "Click Right Jackal" in player.mode.hint.text
        player.click("offer:right-jackal")
        player.settle()
        # Vex boards it on its roof, so it runs as soon as Pip has heaved.
        assert ("Click Board Jackal" in player.mode.hint.text) == (name == "Vex")
        player.click("offer:board-jackal")
        player.key(pygame.K_RETURN)
        player.settle()
    assert player.state.is_running(player.state.machines["Jackal"])


def test_a_crew_too_small_to_right_its_rig_is_told_so(table):
    overturn(table, GmHitPoints("Pip", 0))
    assert "It takes 2 to right it, and your side has only 1" in table.mode.hint.text
    assert "offer:leave" not in table.spots
