import json
import time
from functools import partial
from pathlib import Path

import pygame
import pytest

from game import lab
from game.client.replay.screen import Replay
from game.client.ui.screen import Message
from game.files import folders
from game.files.library import locate
from game.files.saving.saves import recent_saves
from tests.lab.scenes import BRAWL, JOUST


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """The runner then plays by itself, which saves starting more processes."""
    for name in ("simulate", "compare", "sweep", "check_styles", "rank_components"):
        monkeypatch.setattr(lab, name, partial(getattr(lab, name), jobs=1))


def enter(player, scenario, games):
    path = player.folder / "scenario.toml"
    path.write_text(scenario)
    player.click("lab")
    player.wait()
    player.click("scenario")
    player.click("option:file")
    player.type(str(path))
    player.key(pygame.K_RETURN)
    screen = player.app.screens[1]
    if player.screen is screen:
        player.click("games")
        player.type(str(games))
    return screen


def until(player, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        player.wait()
    player.wait()


def test_an_evening_in_the_lab(player):
    screen = enter(player, JOUST, 4)
    player.click("style:Reds:Reckless")
    player.click("run")
    assert "cancel" in player.spots
    until(player, lambda: not screen.playing.is_busy)
    report = screen.findings
    assert (report.games, report.seed, report.trial.styles["Reds"]) == (4, 1, "reckless")
    waiting = pygame.image.tobytes(player.app.canvas.surface, "RGB")
    until(player, lambda: not screen.writing.is_busy)
    assert pygame.image.tobytes(player.app.canvas.surface, "RGB") != waiting

    (player.folder / "out.json").write_text("mine")
    player.click("export:JSON")
    player.type(str(player.folder / "out.json"))
    player.key(pygame.K_RETURN)
    player.click("answer:Replace")
    until(player, lambda: not screen.writing.is_busy)
    assert Path(player.screen.text.partition("is now in ")[2]).read_text() == "mine"
    player.click("answer:OK")
    assert json.loads((player.folder / "out.json").read_text())["wins"] == report.wins

    player.click("tab:Games")
    player.click("sort:damage")
    listed = [int(id[7:]) for id in player.spots if id.startswith("replay:")]
    assert [report.outcome(number).damage for number in listed] == sorted(report.rows["damage"], reverse=True)
    player.click("replay:3")
    until(player, lambda: isinstance(player.screen, Replay))
    assert player.screen.reel.whole.seed == report.outcome(3).seed
    player.click("offer:back")
    assert player.screen is screen
    assert not recent_saves()

    player.click("tab:Compare")
    assert player.spots["run"].action is None
    for spot in (
        "add:build",
        "option:Jackal",
        "option:Remove Ram Plate",
        "add:rule",
        "option:Diagonals: 5-10-5",
    ):
        player.click(spot)
    player.click("drop:Diagonals: 5-10-5")
    player.key(pygame.K_RETURN)
    until(player, lambda: not screen.playing.is_busy)
    assert [each.name for each in screen.findings.variants] == ["Jackal: Remove Ram Plate"]
    assert screen.findings.variants[0].report.trial.styles["Reds"] == "reckless"

    for spot in ("tab:Components", "rig", "option:Hyena", "games"):
        player.click(spot)
    player.type("1")
    player.click("run")
    until(player, lambda: not screen.playing.is_busy)
    assert screen.findings.rig == "Hyena"


def test_a_number_is_chosen_and_swept(player):
    screen = enter(player, JOUST, 2)
    player.click("tab:Sweep")
    assert "5 batches × 2 = 10 games" in player.words
    player.click("number")
    player.type("skirm")
    for spot in ("option:frames.skirmisher", "option:frames.skirmisher.hp", "values"):
        player.click(spot)
    player.type("30, lots")
    assert player.spots["run"].action is None
    assert "be a number" in player.words
    for _ in "lots":
        player.key(pygame.K_BACKSPACE)
    player.type("90")
    player.click("run")
    until(player, lambda: not screen.playing.is_busy)
    assert [point.value for point in screen.findings.points] == [30, 60, 90]
    until(player, lambda: not screen.writing.is_busy)
    assert "Drawing…" not in player.words
    assert "Skirmisher HP" in player.words


@pytest.mark.parametrize(
    ("owner", "key", "values"),
    [("weapons.heavy-cannon", "area", "5, 10, 15, 20, 25"), ("components.heavy-cannon", "level", "5, 7, 9")],
)
def test_a_sweep_suggests_only_values_that_will_do(player, owner, key, values):
    enter(player, locate("stop-the-hackworth").read_text(encoding="utf-8"), 2)
    player.click("tab:Sweep")
    player.click("number")
    player.type("heavy")
    player.click(f"option:{owner}")
    player.click(f"option:{owner}.{key}")
    assert values in player.words and player.spots["run"].action


def test_a_long_run_is_cancelled_and_leaves_nothing(player):
    screen = enter(player, BRAWL, 999999)
    player.click("run")
    until(player, lambda: screen.playing.gauge.done)
    player.key(pygame.K_ESCAPE)
    player.click("answer:Cancel")
    player.click("cancel")
    until(player, lambda: "run" in player.spots)
    assert screen.findings is None
    assert player.screen is screen


def test_a_scenario_with_an_empty_side_is_refused(player):
    screen = enter(player, BRAWL.replace('side = "Blues"', 'side = "Reds"'), 1)
    assert isinstance(player.screen, Message)
    assert "is empty" in player.screen.text
    assert screen.batch.trial.name == "Dead Man's Bend"


def test_your_scenarios_are_offered(player):
    folders.own_scenarios_folder().mkdir(parents=True)
    (folders.own_scenarios_folder() / "mine.toml").write_text(JOUST)
    player.click("lab")
    player.wait()
    player.click("scenario")
    player.click("option:own:mine")
    assert "Reds" in player.screen.batch.trial.sides


def test_the_fairness_tab_warns_too_if_a_style_changes_the_verdict(player):
    screen = enter(player, BRAWL, 1)
    trial = screen.batch.trial
    even, lopsided = (
        lab.simulate(each, games=60, seed=1) for each in (trial, lab.with_number(trial, "units.Rua.ac", 30))
    )
    screen.study.keep(lab.StyleCheck(even, [lab.Contrast(even, lopsided)], "Reds"))
    player.click("tab:Fairness")
    assert "The verdict changes with style" in player.words


def test_the_cost_tab_tries_every_style(player):
    screen = enter(player, BRAWL, 3)
    player.click("tab:Cost")
    player.click("run")
    until(player, lambda: not screen.playing.is_busy)
    assert len(screen.findings.variants) == 4
    assert "Reds: someone goes down in" in player.words
    assert "No style clearly changes the verdict" in player.words
