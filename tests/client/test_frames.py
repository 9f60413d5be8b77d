"""What a frame puts off, and that it catches up."""

from importlib.resources import files
from math import inf
from weakref import WeakSet

import pygame

from game.client.board.tokens import Tokens
from game.client.ui.canvas import Canvas, Memory, Spot
from game.paint import art
from game.palette import ACCENT


def frame(memory, allowance):
    canvas = Canvas(pygame.Surface((100, 100)), 1, memory)
    canvas.allowance = allowance
    return canvas


def panel(canvas, name):
    canvas.layer("panel", canvas.rect, name, lambda layer: layer.spot(Spot(name, layer.rect)), patient=True)
    return [spot.id for spot in canvas.spots], canvas.is_finished


def test_a_patient_panel_waits_out_a_busy_frame_but_never_a_click():
    memory = Memory()
    assert panel(frame(memory, 0), "first") == (["first"], True)
    assert panel(frame(memory, 0), "second") == (["first"], False)
    assert panel(frame(memory, 1), "second") == (["second"], True)
    clicked = frame(memory, 0)
    clicked.is_for_a_click = True
    assert panel(clicked, "third") == (["third"], True)


def test_a_sketch_is_stretched_in_a_window_until_it_is_ready_and_never_in_a_picture():
    memory, drawn = Memory(), []

    def sketch(side, allowance, is_ready):
        canvas, size = frame(memory, allowance), (side, side)
        picture = canvas.sketch(
            "", size, lambda: drawn.append(side) or pygame.Surface(size), lambda: is_ready
        )
        return picture.width, canvas.is_rough

    assert sketch(10, 0, False) == (10, False)
    assert sketch(20, 0, True) == sketch(20, 1, False) == (20, True)
    assert sketch(20, 1, True) == (20, False)
    assert sketch(30, inf, False) == (30, False)
    assert drawn == [10, 20, 30]


def test_a_machine_points_along_every_heading_that_it_turns_through():
    for heading in range(0, 360, 15):
        hull = pygame.mask.from_surface(art.machine("hauler", ACCENT, 96, heading), 200)
        upright = pygame.transform.rotate(art.machine("hauler", ACCENT, 96, 0), -heading)
        wanted = pygame.mask.from_surface(upright, 200)
        shared = wanted.overlap_area(hull, ((upright.width - 96) // 2,) * 2)
        assert shared > 0.9 * hull.count(), heading


def test_after_a_zoom_the_window_comes_to_rest_on_just_what_an_unhurried_picture_shows(player):
    player.play("dead-mans-bend")
    player.point((16, 11))
    player.camera.zoom(2)
    player.app.redraw()
    player.wait()
    while player.app.canvas.is_rough:
        player.wait()
    rested = pygame.image.tobytes(player.app.canvas.surface, "RGB")
    player.battle.tableau.tokens = Tokens()
    player.app.canvas.memory.sketches.clear()
    player.app.draw(allowance=inf)
    assert pygame.image.tobytes(player.app.canvas.surface, "RGB") == rested


def test_a_long_label_stays_beside_its_machine_among_the_turn_handles(player):
    scenario = (files("game.maps") / "dead-mans-bend.toml").read_text(encoding="utf-8")
    player.play(scenario.replace("Jackal", "W" * 60))
    player.settle()
    player.point((14.5, 11))
    tableau = player.battle.tableau
    # A shot's line passes just under the rig, so the label takes its first step away, of 16.
    assert tableau.labels.rects["W" * 60].inflate(36, 36).colliderect(tableau.tokens.rects["W" * 60])


def test_battles_that_are_over_do_not_pile_up_in_memory(player):
    battles = WeakSet()
    for _ in range(4):
        player.play("tollgate")
        battles.add(player.battle)
    assert len(battles) <= 2
