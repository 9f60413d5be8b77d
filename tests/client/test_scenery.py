import os
from itertools import combinations
from random import Random
from time import monotonic

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import numpy as np
import pygame
import pytest

from game.paint.scenery import THEMES, Scenery, frame, scenery
from game.paint.scenery.land import Land
from game.paint.scenery.marks import find_centre_line
from game.paint.scenery.painter import Painter
from game.paint.scenery.sampling import Array, Cutout, Steps
from game.paint.scenery.themes import BY_NAME
from game.paint.shapes import opaque
from game.rules.space.terrain import Terrain

ROWS = """
################
################
################
####....###..vv#
##..ss...o...vv.
...sssrr....~~..
================
================
======o=========
..ll..mm...~~~..
..ll..mm..#.~...
######....######
""".split()  # noqa: SIM905
WALLS = [[(1.0, 5.0), (1.0, 9.5), (9.0, 11.0)]]


def pixels(surface: pygame.Surface) -> Array:
    return pygame.surfarray.array3d(surface).astype(int)


def shot(
    view: Scenery, cell: int, origin: tuple[int, int] = (0, 0), size: tuple[int, int] = (250, 200)
) -> Array:
    target = pygame.Surface(size, 0, 32)
    assert view.draw(target, origin, cell, budget=None)
    return pixels(target)


def painted(theme: str, cutout: Cutout) -> Array:
    surface = opaque(cutout.size)
    list(Painter(Land(ROWS, WALLS), BY_NAME[theme]).paint(surface, cutout))
    return pixels(surface)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("cell", [4, 11, 28, 100])
def test_chunks_join_into_the_picture_that_one_window_would_give(theme: str, cell: int) -> None:
    whole = painted(theme, Cutout(-30, -20, 600, 420, cell))
    joined = shot(Scenery(ROWS, WALLS, theme), cell, (30, 20), (600, 420))
    country = np.s_[: 30 + 24 * cell, : 20 + 20 * cell]
    assert np.abs(whole - joined)[country].max() <= 3


def test_the_picture_does_not_depend_on_what_was_drawn_before() -> None:
    used = Scenery(ROWS, WALLS)
    shot(used, 8, (90, 70))
    assert np.array_equal(shot(used, 18), shot(Scenery(ROWS, WALLS), 18))


def test_features_stay_put_between_zooms() -> None:
    view = Scenery(ROWS, WALLS)
    far = shot(view, 14, size=(224, 168))
    near = shot(view, 28, size=(448, 336)).reshape(224, 2, 168, 2, 3).mean(axis=(1, 3))
    assert np.corrcoef(far.ravel(), near.ravel())[0, 1] > 0.95


@pytest.mark.parametrize("theme", THEMES)
def test_every_terrain_looks_different(theme: str) -> None:
    pictures = {terrain: shot(Scenery([terrain * 6] * 6, [], theme), 16)[16:80, 16:80] for terrain in Terrain}
    for a, b in combinations(Terrain, 2):
        assert np.abs(pictures[a] - pictures[b]).mean() > 10, (a, b)


@pytest.mark.parametrize("seed", range(4))
def test_the_middle_of_a_square_shows_whether_it_is_rock(seed: int) -> None:
    random = Random(seed)
    solid = np.array([[random.random() < 0.3 + seed * 0.15 for _ in range(12)] for _ in range(12)])
    rows = ["".join(row) for row in np.where(solid, "#", "~")]
    picture = shot(Scenery(rows, []), 20, size=(240, 240))
    red = (picture[..., 0] > picture[..., 2] + 5).T.reshape(12, 20, 12, 20)
    share = red[:, 6:14, :, 6:14].mean(axis=(1, 3))
    assert share[solid].min() > 0.9
    assert share[~solid].max() < 0.25


def test_themes_look_different() -> None:
    for a, b in combinations([shot(Scenery(ROWS, WALLS, theme), 14) for theme in THEMES], 2):
        assert np.abs(a - b).mean() > 8


def test_a_thin_wall_shows_along_its_line_and_nowhere_else() -> None:
    rows = ["." * 12] * 10
    walled = Scenery(rows, [[(1, 4.5), (1, 4.5), (11, 4.5)], [(3, 3)], []])
    changed = np.abs(shot(walled, 20) - shot(Scenery(rows, []), 20)).sum(axis=2) > 40
    assert changed[20:220, 85:95].any(axis=1).all()
    assert not changed[:, :80].any()
    assert not changed[:, 105:].any()


def test_a_straight_road_has_a_centre_line() -> None:
    dashes = find_centre_line(Land(["." * 30, *["=" * 30] * 4, "." * 30], []))
    assert len(dashes) == 10
    assert (dashes[..., 1] == 3).all()


def test_beyond_the_edge_is_darker() -> None:
    picture = shot(Scenery(["...."] * 4, []), 20, (100, 0))
    assert picture[60:90, :80].mean() < 0.6 * picture[100:180, :80].mean()


@pytest.mark.parametrize("budget", [0.0, None])
@pytest.mark.parametrize("origin", [(0, 0), (280, 270), (-300, -270), (9000, -9000)])
def test_the_whole_target_is_covered(origin: tuple[int, int], budget: float | None) -> None:
    target = pygame.Surface((600, 400), pygame.SRCALPHA, 32)
    target.fill((255, 0, 255, 0))
    Scenery(["#."], []).draw(target, origin, 4, budget)
    assert pygame.surfarray.array_alpha(target).min() == 255
    assert not (pixels(target) == (255, 0, 255)).all(axis=2).any()


def test_stand_ins_resemble_the_picture_and_then_become_it() -> None:
    final = shot(Scenery(ROWS, WALLS), 22, size=(352, 264))
    view, target = Scenery(ROWS, WALLS), pygame.Surface((352, 264), 0, 32)
    shot(view, 18, size=(288, 216))
    assert not view.draw(target, (0, 0), 22, budget=0)
    assert np.abs(pixels(target) - final).mean() < 12
    give_up = monotonic() + 60
    while not view.draw(target, (0, 0), 22):
        assert monotonic() < give_up
    assert np.array_equal(pixels(target), final)


def test_a_fault_while_painting_reaches_the_caller(monkeypatch: pytest.MonkeyPatch) -> None:
    def fail(*_: object) -> Steps:
        raise ArithmeticError

    monkeypatch.setattr(Painter, "paint", fail)
    view, give_up = Scenery(["."], []), monotonic() + 60
    with pytest.raises(ArithmeticError):
        while monotonic() < give_up:
            view.draw(opaque((10, 10)), (0, 0), 8)


def test_old_chunks_are_dropped(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(scenery, "CAPACITY", 4)
    view = Scenery(["." * 200], [])
    for column in range(10):
        shot(view, 16, (-256 * column, 0))
    assert len(view._store) == 4


@pytest.mark.parametrize("size", [(1, 1), (7, 90), (160, 120), (333, 41)])
def test_an_overview_is_the_size_asked_for(size: tuple[int, int]) -> None:
    assert Scenery(ROWS, WALLS).overview(size).size == size


def test_an_overview_shows_each_square_in_its_flat_colour() -> None:
    picture = pixels(Scenery(ROWS, []).overview((160, 120)))
    expected = [[BY_NAME["canyon"].flat(Terrain(letter)) for letter in row] for row in ROWS]
    assert np.abs(picture[5::10, 5::10].swapaxes(0, 1) - expected).max() <= 6


@pytest.mark.parametrize(
    ("rows", "theme", "complaint"),
    [
        ([], "canyon", "at least one"),
        (["..", "."], "canyon", "one length"),
        (["?"], "canyon", "terrain letter"),
        (["."], "moon", "no theme"),
    ],
)
def test_bad_input_is_named(rows: list[str], theme: str, complaint: str) -> None:
    with pytest.raises(ValueError, match=complaint):
        Scenery(rows, [], theme)


def test_a_first_frame_shows_the_country_before_any_chunk_of_it_is_painted():
    def first_frame(budget, is_roughed_in):
        scenery, target = Scenery(["#" * 12 + "." * 8] * 12, ()), pygame.Surface((600, 360))
        with frame():
            if is_roughed_in:
                scenery.rough_in(target.size, (0, 0), 30)
            scenery.draw(target, (0, 0), 30, budget)
        scenery.release()
        return pygame.surfarray.array3d(target).astype(int)

    final = first_frame(None, False)
    flat, rough = (abs(first_frame(0, is_roughed_in) - final).mean() for is_roughed_in in (False, True))
    assert rough < 0.6 * flat
