from functools import partial

import pygame
import pytest

from game import lab
from game.client.lab.search_tabs import SearchTab
from game.client.menu.setup import Setup
from tests.client.test_lab import enter, until
from tests.lab.scenes import BRAWL, JOUST


@pytest.fixture(autouse=True)
def few_games_on_one_core(monkeypatch):
    for name in ("simulate", "tune", "best_builds"):
        monkeypatch.setattr(lab, name, partial(getattr(lab, name), jobs=1))
    for tab in SearchTab.__subclasses__():
        monkeypatch.setattr(tab, "least_games", 1)


def run(player, screen):
    player.click("run")
    until(player, lambda: not screen.playing.is_busy)


def test_a_scenario_is_tuned_saved_and_played(player):
    screen = enter(player, BRAWL, 100)
    for spot in ("tab:Tune", "tune:side", "option:Blues", "tune:wins:more"):
        player.click(spot)
    run(player, screen)
    found = screen.findings
    assert (found.side, found.target) == ("Blues", 80)
    assert found.changes[0] in player.words

    (mine := player.folder / "mine.toml").write_text("mine")
    player.click("tune:save")
    player.type(str(mine))
    player.key(pygame.K_RETURN)
    assert mine.read_text() == "mine"
    player.click("answer:Replace")
    assert "is now in" in player.screen.text
    assert lab.open_trial(mine).start.creatures == found.trial.start.creatures
    player.click("answer:OK")

    player.click("tab:Fairness")
    run(player, screen)
    assert "Too hard for Blues" in player.words

    player.click("tab:Tune")
    player.click("tune:play")
    assert isinstance(player.screen, Setup)
    assert player.screen.teams.state.creatures == found.trial.start.creatures


def test_a_build_is_sought_for_two_scenarios_and_shown_only_with_its_rig(player):
    screen = enter(player, JOUST, 2)
    for spot in ("tab:Build", "also", "option:file"):
        player.click(spot)
    player.type(str(player.folder / "scenario.toml"))
    player.key(pygame.K_RETURN)
    player.click("option:Hyena")
    run(player, screen)
    assert (screen.findings.rig, screen.findings.sides) == ("Jackal", ["Reds", "Blues"])
    assert "Too few games to say" in player.words
    player.click("rig")
    player.click("option:Hyena")
    assert screen.findings is None


def test_there_is_nothing_to_build_without_a_rig(player):
    enter(player, BRAWL, 2)
    player.click("tab:Build")
    assert player.spots["run"].action is None
    assert "There is no rig to refit" in player.words
