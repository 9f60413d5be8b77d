"""The pieces that screens are laid out with."""

import pygame
import pytest
from pygame import FRect

from game.client.pages.page import grid
from game.client.pages.parts import in_view
from game.paint import shapes
from game.palette import ACCENT, INK


def test_a_grid_fills_its_line_and_goes_on_below():
    assert grid((10, 20, 100, 30), 2) == [FRect(10, 20, 48, 30), FRect(62, 20, 48, 30)]
    assert grid((10, 20, 100, 30), 3, across=2, gap=10)[2] == FRect(10, 60, 45, 30)


def test_only_the_rows_that_show_are_given():
    view = FRect(0, 100, 210, 100)
    seen = dict(in_view(view, -310, 36, range(1000), gap=4))
    assert list(seen) == [10, 11, 12] and seen[10] == FRect(0, 90, 200, 36)
    assert not list(in_view(view, 300, 36, range(1000)))


@pytest.mark.parametrize("size", [(9, 9), (9, 80), (80, 9), (80, 50)])
def test_a_box_of_any_shape_has_its_edge_all_round(size):
    box, (width, height) = shapes.box(size, INK, ACCENT, 2, 3, 1, False), size
    middles = (0, height // 2), (width - 1, height // 2), (width // 2, 0), (width // 2, height - 1)
    assert box.size == size and box.get_at((width // 2, height // 2)) == pygame.Color(INK)
    assert all(box.get_at(at) == pygame.Color(ACCENT) for at in middles)
