from concurrent.futures import wait
from copy import copy
from functools import cache
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageSequence
from scenes import shows

from game.bot import decide
from game.client.battle.screen import Battle
from game.client.replay import gif, storyboard
from game.client.replay.film import film
from game.client.replay.reel import Moment, Reel, rounds_of
from game.client.replay.screen import Replay
from game.files.library import open_game
from game.files.saving.saves import read_save, recent_saves, write_save
from game.rules.commands import Drive, End, GmAdd, GmHitPoints, GmRemove, GmReroll, Steer
from game.rules.rolls.dice import Roll, RollKey


def skid():
    """Ten moves over two rounds. The second is a skid, and the fourth a ruling."""
    game = open_game("dead-mans-bend", 3)
    game.play(Drive(100))
    game.play(Steer(90), {(Roll.CONTROL, None): 1})
    game.play(End())
    game.play(GmHitPoints("Clinker", 3))
    while game.state.round < 2:
        game.play(End())
    game.play(End())
    return game


@cache
def finished():
    game = open_game("dead-mans-bend", 3)
    while not game.state.result:
        game.play(decide(game.state).command)
    return game


def viewing(player, game):
    player.app.open(replay := Replay(player.app, game))
    player.key(pygame.K_HOME)
    return replay.reel


def export_as(player, name):
    player.click("export:go")
    player.key(pygame.K_a, pygame.KMOD_CTRL)
    player.type(str(player.folder / name))
    player.key(pygame.K_RETURN)


def finish(player):
    wait([player.screen.made], 60)
    player.wait()


def test_a_reel_knows_its_turns_rounds_and_moments():
    reel = Reel(skid())
    assert (reel.end, reel.turns, reel.rounds) == (10, [0, 3, 5, 6, 7, 8, 9, 10], [0, 9])
    assert reel.moments == {2: Moment.MISHAP, 4: Moment.RULING}


def test_it_plays_to_the_end_and_changes_nothing(player):
    game = skid()
    game.undo()
    before = list(game.moves), list(game.states), list(game.undone)
    player.app.open(replay := Replay(player.app, game))
    for _ in range(30):
        player.wait(5)
    assert not replay.playing
    assert shows(replay, game.state)
    assert (game.moves, game.states, game.undone) == before
    assert not recent_saves()


@pytest.mark.parametrize(
    ("stride", "mod", "places"),
    [
        ("move", 0, list(range(11))),
        ("turn", pygame.KMOD_LSHIFT, [0, 3, 5, 6, 7, 8, 9, 10]),
        ("round", pygame.KMOD_LCTRL, [0, 9, 10]),
        ("moment", pygame.KMOD_LALT, [0, 2, 4, 10]),
    ],
)
def test_stepping_both_ways_by_mouse_and_keys(player, stride, mod, places):
    reel = viewing(player, game := skid())
    for place in places[1:]:
        player.click(f"replay:next-{stride}")
        assert reel.place == place
    player.key(pygame.K_RIGHT, mod)
    for place in places[-2::-1]:
        player.key(pygame.K_LEFT, mod)
        assert shows(player.screen, game.states[place + 1])
    assert player.spots[f"replay:previous-{stride}"].action is None


def test_the_timeline_is_dragged_and_its_marks_are_clicked(player):
    reel = viewing(player, skid())
    x, y = player.pixel("timeline")
    player.drag((x, y), (5000, y))
    assert reel.place == 10
    player.drag((x, y), (x - 90, y))
    assert reel.place == 4
    assert "Skid" in player.spots["moment:2"].tip
    player.click("moment:2")
    assert reel.place == 2


def test_playing_on_leaves_the_save_as_it_was(player):
    write_save(game := skid(), path := player.folder / "mine.json")
    saved = path.read_bytes()
    player.click("replays")
    player.click("option:file")
    player.type(str(path))
    player.key(pygame.K_RETURN)
    player.key(pygame.K_HOME)
    player.key(pygame.K_RIGHT)
    player.click("offer:play-on")
    assert player.game.moves == game.moves[:2]
    player.key(pygame.K_RETURN)
    player.app.go.back()
    [branch] = recent_saves()
    assert read_save(branch.path).moves[2].command == End()
    assert path.read_bytes() == saved


def test_the_running_game_waits_under_its_replay(player):
    player.app.go.play(game := skid())
    player.key(pygame.K_ESCAPE)
    player.click("pause:Replay")
    assert player.screen.reel.end == 10
    player.key(pygame.K_ESCAPE)
    assert isinstance(player.screen, Battle)
    assert player.game is game
    assert game.moves == skid().moves


def test_a_finished_game_is_replayed_from_its_result_and_from_the_menu(player):
    player.app.go.play(copy(finished()))
    player.settle()
    player.click("result:Replay")
    player.key(pygame.K_END)
    assert "offer:play-on" not in player.spots
    player.app.go.back()
    player.wait()
    player.click("replays")
    player.key(pygame.K_ESCAPE)
    player.click("watch:0")
    assert player.screen.reel.whole.moves == finished().moves


def test_units_that_come_and_go_and_rolls_taken_back_are_shown(player):
    game = open_game("dead-mans-bend", 3)
    game.play(Drive(100))
    game.play(Steer(90), {(Roll.CONTROL, None): 1})
    game.play(GmReroll(RollKey(Roll.CONTROL, "Vex")))
    game.play(GmAdd("闖入者", "stranger", game.state.creatures["Vex"].stats, "Strangers", (10, 10)))
    for name in ("Vex", "闖入者"):
        game.play(GmRemove(name))
    viewing(player, game)
    for state in game.states[2:]:
        player.key(pygame.K_RIGHT)
        player.wait(0.1)
        player.settle()
        assert shows(player.screen, state)
    assert Image.open(BytesIO(film(game, rounds_of(game), (480, 270), bool))).n_frames > 6


def test_an_export_asks_before_it_replaces_a_file(player):
    (path := player.folder / "log.md").write_text("mine")
    viewing(player, skid())
    player.key(pygame.K_e)
    player.click("export:markdown")
    player.click("export:last:less")
    export_as(player, "log")
    assert path.read_text() == "mine"
    player.click("answer:Replace")
    finish(player)
    assert player.screen.title == "Exported"
    assert Path(player.screen.text.partition("is now in ")[2]).read_text() == "mine"
    text = path.read_text(encoding="utf-8")
    assert "## Round 1" in text
    assert "## Round 2" not in text


def test_a_cancelled_export_writes_nothing_and_a_failed_one_says_so(player):
    viewing(player, finished())
    player.click("offer:export")
    export_as(player, "chase.gif")
    made = player.screen.made
    player.click("export:cancel")
    assert isinstance(made.exception(60), InterruptedError)
    assert not (player.folder / "chase.gif").exists()

    player.click("offer:export")
    player.click("export:markdown")
    export_as(player, "log.md")
    (player.folder / "log.md").mkdir()
    finish(player)
    assert "log.md: is a folder" in player.screen.text


def test_a_gif_gives_back_exactly_the_frames_put_in():
    colours = [(200, 40, 40), (40, 200, 40), (40, 40, 200)]
    frames = [pygame.Surface((40, 30)) for _ in range(4)]
    for frame, x in zip(frames, (0, 9, 9, 30), strict=True):
        frame.fill(colours[x == 30])
        frame.fill(colours[2], (x, 5, 6, 6))
    data = gif.encode(zip(frames, (50, 100, 200, 900), strict=True), gif.palette_for(frames, colours))
    image = Image.open(BytesIO(data))
    shown = [(each.convert("RGB").tobytes(), each.info["duration"]) for each in ImageSequence.Iterator(image)]
    assert image.info["loop"] == 0
    assert [duration for _, duration in shown] == [50, 100, 200, 900]
    for (pixels, _), frame in zip(shown, frames, strict=True):
        given = pygame.image.tobytes(frame, "RGB")
        assert max(abs(a - b) for a, b in zip(pixels, given, strict=True)) <= 3


def test_a_long_game_is_cut_down_to_its_highlights(monkeypatch):
    reel, rounds, shape = Reel(finished()), rounds_of(finished()), pygame.Vector2(16, 9)
    monkeypatch.setattr(storyboard, "MOST_MOVES", 12)
    monkeypatch.setattr(storyboard, "MOST_TAKES", 4)
    shots = storyboard.storyboard(reel, rounds, shape)
    places = [place for shot in shots for place in shot.places]
    assert len(shots) <= 4
    assert 4 <= len(places) <= 12
    assert all(a < b for a, b in pairwise(places))
    assert places[-1] == reel.end


def test_a_game_with_no_moves_is_one_picture():
    game = open_game("dead-mans-bend", 3)
    assert Image.open(BytesIO(film(game, rounds_of(game), (480, 270), bool))).n_frames == 1
