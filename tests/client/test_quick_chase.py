import pickle
from concurrent.futures import Future

import pygame
import pytest

from game.chases.generator import make_chase
from game.chases.order import ChaseOrder, Difficulty, Length, RoadKind
from game.client.menu.setup import Setup
from game.client.pages.own_scenarios import own_scenarios
from game.files.content import garage
from game.files.scenarios.scenario import read_scenario
from game.rules.units.players import Player


class Worker:
    """Stands in for the other process, and works only when it is told to."""

    def __init__(self):
        self.jobs = []

    def submit(self, work, *arguments):
        self.jobs.append((Future(), work, arguments))
        return self.jobs[-1][0]

    def work(self):
        while self.jobs:
            future, work, arguments = self.jobs.pop(0)
            try:
                future.set_result(pickle.loads(pickle.dumps(work(*arguments))))
            except ValueError as error:
                future.set_exception(error)


@pytest.fixture
def worker(player, monkeypatch):
    worker = Worker()
    monkeypatch.setattr(player.app, "thinker", lambda: worker)
    monkeypatch.setattr("game.chases.balance._BATCH", 1)
    monkeypatch.setattr("game.chases.balance._MOST_ROUNDS", 10)
    monkeypatch.setattr("game.client.chase.screen.fresh_seed", iter(range(4, 99)).__next__)
    return worker


def open_short_canyon(player):
    for spot in ("chase", "kind:Canyon", "length:Short"):
        player.click(spot)
    return player.screen


def finish(player, worker, until):
    for _ in range(20):
        if until():
            return
        worker.work()
        player.wait()
    raise AssertionError("the screen never got there")


def test_play_may_be_pressed_before_the_chase_is_ready(player, worker):
    screen = open_short_canyon(player)
    player.click("play")
    assert player.screen is screen
    finish(player, worker, lambda: player.screen is not screen)
    assert player.state.board.theme == "canyon"
    assert player.state.actor.side == "Runners"
    assert [side.player for side in player.state.sides] == [Player.HUMAN, Player.COMPUTER]


def test_what_is_chosen_is_what_is_saved(player, worker, tmp_path):
    garage.save_design("Wasp", "skirmisher", 5, ["overdrive-engine"])
    vars(player.app).pop("catalogue", None)
    screen = open_short_canyon(player)
    for spot in ("difficulty:Hard", "runner", "option:wasp", "drop:0", "add", "option:ruiner", "seed"):
        player.click(spot)
    player.type("42")
    player.click("save")
    finish(player, worker, lambda: player.screen is not screen)
    player.type(str(tmp_path / "mine.toml"))
    player.key(pygame.K_RETURN)
    order = ChaseOrder(42, RoadKind.CANYON, Length.SHORT, Difficulty.HARD, "wasp", ("hauler", "ruiner"))
    assert read_scenario(tmp_path / "mine.toml") == make_chase(order, player.app.catalogue).scenario


def test_another_road_replaces_one_that_was_still_being_made(player, worker):
    screen = open_short_canyon(player)
    finish(player, worker, lambda: screen.maker.has_road)
    first = screen.maker.road.board
    player.click("play")
    player.key(pygame.K_r)
    finish(player, worker, lambda: screen.maker.chase)
    assert player.screen is screen
    player.click("set-up")
    assert isinstance(player.screen, Setup)
    assert player.screen.scenario.start.board == screen.maker.road.board != first


def test_a_rig_that_cannot_finish_cannot_be_played(player, worker):
    garage.save_design("Brick", "ruiner", 15, ["armor-plating"] * 8)
    vars(player.app).pop("catalogue", None)
    screen = open_short_canyon(player)
    for spot in ("runner", "option:brick", "play"):
        player.click(spot)
    finish(player, worker, lambda: screen.maker.problem)
    assert "its speed is 0" in screen.maker.problem
    assert player.screen is screen and player.spots["play"].action is None


def test_a_chase_is_saved_among_your_scenarios_and_goes_on_to_the_editor(player, worker):
    screen = open_short_canyon(player)
    player.click("save")
    finish(player, worker, lambda: player.screen is not screen)
    player.click("file:ok")
    (saved,) = own_scenarios()
    player.click("edit")
    finish(player, worker, lambda: player.screen is not screen)
    assert player.screen.workspace.document.scenario == read_scenario(saved.path)
    player.click("back")
    assert player.screen is screen


def test_an_endless_chase_shows_its_lead_and_is_remembered(player, worker):
    screen = open_short_canyon(player)
    player.click("endless")
    finish(player, worker, lambda: screen.maker.chase)
    assert f"{screen.maker.chase.lead} ft" in player.words
    assert player.app.preferences.chase.endless
    player.click("play")
    assert player.state.endless and player.state.round_limit is None
