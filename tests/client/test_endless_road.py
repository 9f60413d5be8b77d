"""The endless road in the window."""

import numpy as np
import pygame
from pygame import Vector2

from game.client.replay.film import film
from game.files.library import open_game
from game.files.moves import play_line
from game.paint.scenery import Scenery
from game.rules.commands import End
from game.rules.space.grid import Facing
from game.rules.state import Ending, Result
from game.rules.turns.goals import lead
from game.rules.turns.sides import Goal
from tests.client.scenes import scene
from tests.client.test_editor import Designer
from tests.client.test_scenery import shot
from tests.client.test_secrets import shown
from tests.files.users_maps import write_vtt

CAST = scene("Jackal", "Vex", Jackal={"side": "Red"}, Vex={"side": "Red"})


def near_the_end(player):
    """Jackal has just driven, so that the end of its turn drops the first map."""
    player.play(CAST)
    game = player.game
    play_line(game, 1, "gm endless east")
    play_line(game, 2, f"gm paint ground {game.state.board.width - 60},20 40 20")
    play_line(game, 3, f"gm move Jackal {game.state.board.width - 55},30")
    play_line(game, 4, "drive 30")
    player.app.go.play(game, centred=True)
    player.settle()
    return game


def test_the_game_master_runs_the_road_on_and_ends_the_game(player):
    player.play(CAST)
    for item, option in (("endless", "south"), ("end-game", "side:Red")):
        player.click(Vector2(player.state.machines["Jackal"].at) + Vector2(0.5, -2.5), pygame.BUTTON_RIGHT)
        player.click(f"gm:{item}")
        player.click(f"option:{option}")
        player.settle()
    assert (player.state.endless.edge, player.state.endless.legs) == (Facing.S, 1)
    assert player.state.result == Result("Red", Ending.RULING)


def test_nothing_jumps_as_the_far_end_is_dropped_or_as_that_is_undone(player):
    near_the_end(player)
    player.battle.preferences.follow = False

    def seen():
        shown = player.stage.shown
        return [player.pixel(at) for at in (shown.tokens["Jackal"].box.centre, shown.tracks[0].start)]

    before = seen()
    player.battle.console.act((End(),))
    assert player.state.board.origin[0] == 60
    assert seen() == before
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    assert player.state.board.origin[0] == 0
    assert seen() == before


def test_ground_that_is_kept_looks_the_same_and_is_not_painted_again(player):
    game = near_the_end(player)
    old = game.state.board
    game.play(End())
    new, cell = game.state.board, 14

    def view(scenery, board):
        left, top = board.origin
        return shot(scenery, cell, ((left - 110) * cell, (top - 5) * cell))

    scenery = Scenery.of(old)
    before = view(scenery, old)
    scenery.show(new.rows, new.walls, new.origin)
    assert len(scenery._store) > 0
    assert np.array_equal(view(scenery, new), before)
    assert np.array_equal(view(Scenery.of(new), new), before)


def test_a_pictured_map_keeps_its_picture_and_the_new_road_is_painted(player, tmp_path):
    write_vtt(tmp_path / "yard.dd2vtt")
    (tmp_path / "yard.toml").write_text(
        'map = "yard.dd2vtt"\ncreatures = [{ name = "Ada", statblock = "raider", at = [1, 1] }]'
    )
    game = open_game(tmp_path / "yard.toml")
    old = game.state.board
    play_line(game, 1, "gm endless east")
    new, scenery, cell = game.state.board, Scenery.of(old), 20
    before = shot(scenery, cell, size=(60, 60))
    scenery.show(new.rows, new.walls, new.origin, new.picture, True)
    home = new.origin[0] * cell, new.origin[1] * cell
    assert np.abs(shot(scenery, cell, home, (60, 60)) - before)[20:40, 20:40].mean() < 1
    far = -(new.width // 2) * cell, -(new.height // 2) * cell
    plain = Scenery(new.rows, new.walls, new.theme, origin=new.origin)
    assert np.array_equal(shot(scenery, cell, far), shot(plain, cell, far))


def test_a_replay_and_its_film_follow_the_action_across_legs(player):
    game = near_the_end(player)
    for line in ("end", "drive 30"):
        play_line(game, 5, line)
    assert film(game, range(1, 3), (320, 180), lambda done: None).startswith(b"GIF")
    player.app.go.replay(game)
    for key in (pygame.K_END, pygame.K_HOME):
        player.key(key)
        player.settle()
        viewport = player.screen.viewport
        assert viewport.camera.in_view.collidepoint(viewport.scene.tokens["Jackal"].box.centre)


def test_the_editor_has_a_map_run_on(player):
    user = Designer(player)
    user.set_up_a_chase()
    for spot in ("tab:Map", "endless:N"):
        user.click(spot)
    state = user.workspace.state
    assert state.endless.edge is Facing.N
    assert state.sides[0].goal == Goal(lead=state.sides[0].goal.lead) != Goal()
    user.click("endless:No")
    assert user.workspace.state.endless is None


def test_both_windows_show_the_lead_but_the_players_do_not_count_a_hidden_enemy(player):
    cast = scene("Jackal", "Vex", "Mule", "Bram", "Thug", Mule={"hidden": True}, Thug={"at": [30, 10]})
    player.play(cast + '[[sides]]\nname = "Blue"\ngoal = { lead = 300 }\n[[sides]]\nname = "Red"\n')
    player.show_players()
    player.settle()
    state = player.state
    to_thug = state.feet(state.machines["Jackal"].box, state.creatures["Thug"].box)
    assert (real := lead(state, "Blue")) < to_thug
    assert f"Lead · {real} of 300 ft" in player.words
    assert f"Lead · {to_thug} of 300 ft" in shown(player)
