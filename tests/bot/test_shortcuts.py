"""The tables and caches that make planning quick give what the long way gives."""

import gc
import random
import weakref
from dataclasses import replace

import numpy as np
import pytest

from game.bot.caches import SizedCache
from game.bot.driving.rams import contacts
from game.bot.situation import Situation
from game.bot.style import TEMPERS, Style
from game.bot.tables.candidates import RANGES, fresh_candidates, open_candidates
from game.bot.tables.driver import acting_driver, driver_of
from game.bot.tables.ground import chart_of, ground, wave
from game.bot.worth.outlines import outline
from game.rules import referee
from game.rules.driving.course import Course
from game.rules.refusal import Reason, Refusal
from game.rules.space.board import Board
from game.rules.space.footing import Gait
from game.rules.space.grid import SQUARE_FEET, Box, Diagonals, Facing, Size
from game.rules.state import Tether
from tests.rules.random_games import played
from tests.rules.table import Table, creature, jackal, machine, rider, vex


@pytest.mark.parametrize("diagonals", ["5-5-5", "5-10-5"])
@pytest.mark.parametrize("box", [Box(0, 0, 1, 1), Box(8, 5, 3, 3), Box(116, 8, 4, 4)])
def test_the_candidates_gaps_and_ranges_are_the_cores(diagonals, box):
    helmsman = creature("Dee", aboard="Rig", place="helm", proficiencies=["land-vehicles"])
    rig = machine("Rig", "skirmisher", at=(2, 5))
    state = Table(rig, helmsman, board=Board(("." * 120,) * 12), diagonals=diagonals).state
    driver = driver_of(state, state.machines["Rig"], state.actor)
    lines = fresh_candidates(driver, driver.ground.spot(rig.at), Facing.E)
    ends = [lines.box(line) for line in range(len(lines.spot))]
    assert lines.gaps(box).tolist() == [end.steps_to(box) for end in ends]
    assert lines.overlaps(box).tolist() == [end.overlaps(box) for end in ends]
    assert np.maximum(lines.ranges(box), 1).tolist() == [
        min(state.feet(end, box) // SQUARE_FEET, RANGES - 1) for end in ends
    ]


def test_the_lines_that_it_keeps_open_straight_ahead_are_the_cores_lane():
    anchored = Table(jackal("grapple-rig"), vex()).state.copy()
    anchored.tethers = (Tether("Jackal", "grapple-rig", 30, anchor=(2, 10)),)
    dry = Table(machine("Bus", "apc", at=(9, 0), fuel=0.002), rider("Wick", "Bus", "helm")).state
    stops = set()
    for state in (anchored, dry, *(state for seed in range(12) for state in played(seed).states[1:])):
        try:
            course = Course(state, referee.able_actor(state))
        except Refusal:
            continue
        lane = course.lane(ramming=True)
        if lane.end.finish:
            continue
        lines = open_candidates(state, course.machine, acting_driver(state, course.machine))
        closed = contacts(
            Situation(state, state.actor, TEMPERS[Style.BALANCED]), course.machine, lines
        ).closed
        # It never chooses to ram a wall.
        strides = [lane.start, *(stride for stride in lane.strides if not stride.solid)]
        assert lines.feet[: lines.trunk][~closed[: lines.trunk]].tolist() == list(map(lane.feet, strides))
        stops.add(lane.stop.reason if lane.stop else "collision")
    assert stops >= {"collision", Reason.NO_RUN_UP, Reason.CANNOT_SLAM, Reason.NO_FUEL, Reason.TETHERED}


def test_an_outline_ignores_squares_and_wounds_and_heeds_whatever_it_was_not_told_to_ignore():
    rig, rider = jackal(), vex()
    assert outline(replace(rig, at=(9, 9), hp=1, moved_round=4)) is outline(rig)
    assert outline(replace(rider, hp=1, initiative=3)) is outline(rider)
    for other in (replace(rig, hp=0), replace(rig, ruptures=1), replace(rider, is_stock=True)):
        assert outline(other) not in (outline(rig), outline(rider))


class Subject:
    def __init__(self, number):
        self.number = number


def filled(subject, length):
    return np.full(length, subject.number, np.uint8)


def test_functions_that_share_a_cache_keep_their_own_answers_and_crowd_each_other_out():
    cache, subject = SizedCache(1), Subject(1)
    ones, twos = cache.keeps(filled), cache.keeps(lambda *args: 2 * filled(*args))
    first, second = ones(subject, 400_000), twos(subject, 400_000)
    assert (first[0], second[0]) == (1, 2)
    assert ones(subject, 400_000) is first
    ones(subject, 400_001)
    assert ones(subject, 400_000) is first
    assert twos(subject, 400_000) is not second


def test_a_sized_cache_with_room_to_spare_drops_only_what_has_long_gone_unwanted():
    kept, subject = SizedCache(1, lifetime=10).keeps(filled), Subject(1)
    wanted, unwanted = kept(subject, 1), kept(subject, 2)
    for length in range(3, 20):
        kept(subject, length)
        assert kept(subject, 1) is wanted
    assert kept(subject, 2) is not unwanted


def test_a_sized_cache_keeps_its_fewest_however_much_they_weigh():
    kept, subject = SizedCache(1, fewest=3).keeps(filled), Subject(1)
    lengths = range(900_000, 900_003)
    first = [kept(subject, length) for length in lengths]
    assert all(kept(subject, length) is result for length, result in zip(lengths, first, strict=True))
    kept(subject, 900_003)
    assert kept(subject, 900_000) is not first[0]


def test_on_a_large_map_each_size_of_rig_keeps_its_tables():
    frames = ("skirmisher", "hauler", "ruiner")
    rigs = [machine(frame, frame, at=(10 * number, 0)) for number, frame in enumerate(frames)]
    dee = creature("Dee", aboard="hauler", place="helm", proficiencies=["land-vehicles"])
    state = Table(*rigs, dee, board=Board(("." * 500,) * 500)).state
    first, again = ([driver_of(state, rig, state.actor) for rig in rigs] for _ in range(2))
    assert first == again


@pytest.mark.parametrize("seed", range(6))
def test_a_wave_that_starts_at_its_nearest_obstacle_is_the_wave_from_the_goal(seed):
    luck = random.Random(seed)
    rows = tuple("".join(luck.choices(".s#", (30, 6, 1), k=40)) for _ in range(24))
    floor = ground(chart_of(Board(rows)), Size.LARGE, Gait.WHEELS, luck.choice([*Diagonals]))
    wrecks = tuple(Box(luck.randrange(39), luck.randrange(22), 3, 3) for _ in range(3))
    goal = Box(37, 0, 3, 24)
    assert wave(floor, goal, wrecks).tolist() == wave(floor, goal, wrecks, 1e9).tolist()


def test_a_sized_cache_tells_subjects_apart_and_keeps_none_alive():
    kept, subject = SizedCache(1).keeps(filled), Subject(1)
    assert kept(subject, 2) is kept(subject, 2)
    gone = weakref.ref(subject)
    del subject
    gc.collect()
    assert gone() is None
    assert [kept(Subject(number), 2)[0] for number in range(5)] == list(range(5))
