"""The tables and caches that make planning quick give what the long way gives."""

import gc
import weakref

import numpy as np
import pytest

from game.bot.driver import driver_of
from game.bot.fan import RANGES, fresh_fan
from game.bot.memo import Shelf
from game.rules.board import Board
from game.rules.grid import SQUARE_FEET, Box, Facing
from tests.rules.table import Table, creature, machine


@pytest.mark.parametrize("diagonals", ["5-5-5", "5-10-5"])
@pytest.mark.parametrize("box", [Box(0, 0, 1, 1), Box(8, 5, 3, 3), Box(116, 8, 4, 4)])
def test_a_fans_gaps_and_ranges_are_the_cores(diagonals, box):
    helmsman = creature("Dee", aboard="Rig", place="helm", proficiencies=["land-vehicles"])
    rig = machine("Rig", "skirmisher", at=(2, 5))
    state = Table(rig, helmsman, board=Board(("." * 120,) * 12), diagonals=diagonals).state
    driver = driver_of(state, state.machines["Rig"], state.actor)
    lines = fresh_fan(driver, driver.ground.spot(rig.at), Facing.E)
    ends = [lines.box(line) for line in range(len(lines.spot))]
    assert lines.gaps(box).tolist() == [end.steps_to(box) for end in ends]
    assert lines.overlaps(box).tolist() == [end.overlaps(box) for end in ends]
    assert np.maximum(lines.ranges(box), 1).tolist() == [
        min(state.feet(end, box) // SQUARE_FEET, RANGES - 1) for end in ends
    ]


def test_functions_that_share_a_shelf_keep_their_own_answers_and_crowd_each_other_out():
    shelf = Shelf(1, most=2)
    zeros, ones = shelf.keeps(np.zeros), shelf.keeps(np.ones)
    first, second = zeros(3), ones(3)
    assert (first[0], second[0]) == (0, 1)
    assert zeros(3) is first
    ones(4)
    assert zeros(3) is first
    assert ones(3) is not second


def test_a_cache_by_subject_tells_subjects_apart_and_keeps_none_alive():
    class Subject:
        def __init__(self, number):
            self.number = number

    @Shelf(1).keeps_by_subject
    def filled(subject, length):
        return np.full(length, subject.number)

    subject = Subject(1)
    assert filled(subject, 2) is filled(subject, 2)
    gone = weakref.ref(subject)
    del subject
    gc.collect()
    assert gone() is None
    assert [filled(Subject(number), 2)[0] for number in range(5)] == list(range(5))
