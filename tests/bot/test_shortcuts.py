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


class Subject:
    def __init__(self, number):
        self.number = number


def filled(subject, length):
    return np.full(length, subject.number, np.uint8)


def test_functions_that_share_a_shelf_keep_their_own_answers_and_crowd_each_other_out():
    shelf, subject = Shelf(1), Subject(1)
    ones, twos = shelf.keeps(filled), shelf.keeps(lambda *args: 2 * filled(*args))
    first, second = ones(subject, 400_000), twos(subject, 400_000)
    assert (first[0], second[0]) == (1, 2)
    assert ones(subject, 400_000) is first
    ones(subject, 400_001)
    assert ones(subject, 400_000) is first
    assert twos(subject, 400_000) is not second


def test_a_shelf_with_room_to_spare_drops_only_what_has_long_gone_unwanted():
    kept, subject = Shelf(1, lifetime=10).keeps(filled), Subject(1)
    wanted, unwanted = kept(subject, 1), kept(subject, 2)
    for length in range(3, 20):
        kept(subject, length)
        assert kept(subject, 1) is wanted
    assert kept(subject, 2) is not unwanted


def test_a_shelf_tells_subjects_apart_and_keeps_none_alive():
    kept, subject = Shelf(1).keeps(filled), Subject(1)
    assert kept(subject, 2) is kept(subject, 2)
    gone = weakref.ref(subject)
    del subject
    gc.collect()
    assert gone() is None
    assert [kept(Subject(number), 2)[0] for number in range(5)] == list(range(5))
