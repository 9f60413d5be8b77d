"""Doorways of imported maps, put to the rules: what can pass, and what a closed door stops."""

from cmath import rect
from dataclasses import replace
from itertools import pairwise
from math import dist, radians
from random import Random

import pytest

from game import limits
from game.files.boards.maps import read_map
from game.rules.space.board import Door
from game.rules.space.footing import Gait, Going
from game.rules.space.grid import FACINGS, Size
from game.rules.space.sightlines import is_walled
from tests.files.users_maps import points, portal, write_vtt

SIDE = 30
SIZES = {1: Size.MEDIUM, 2: Size.LARGE, 3: Size.HUGE, 4: Size.GARGANTUAN}
SEEDS = range(32)


@pytest.fixture
def imported(tmp_path):
    def read(walls=(), doors=(), objects=(), side=SIDE):
        keys = {
            "line_of_sight": [points(*wall) for wall in walls],
            "objects_line_of_sight": [points(*wall) for wall in objects],
            "portals": [portal(*door) for door in doors],
        }
        return read_map(write_vtt(tmp_path / "map.dd2vtt", (side, side), **keys))

    return read


class Wall:
    """A line right across the map, anywhere on the grid. Places are squares along it, and aside."""

    def __init__(self, dice, slanted=False):
        self.middle = complex(*(14 + dice.choice([dice.randrange(20) / 20, dice.random()]) for _ in "xy"))
        slant = dice.choice([45, dice.uniform(-45, 45)]) if slanted else 0
        self.way = rect(1, radians(dice.choice([0, 90, 180, 270]) + slant))

    def at(self, along, aside=0):
        point = self.middle + self.way * complex(along, aside)
        return point.real, point.imag

    def line(self, *places, aside=0):
        return [self.at(along, aside) for along in places]

    def beside(self, width):
        """The wall, with a gap from 0 to that width."""
        return [self.line(-50, 0), self.line(width, 50)]

    def largest_through(self, board):
        """The side of the largest footprint that can get from one side to the other, or 0."""
        start, end = (tuple(int(n) - 1 for n in self.at(0, aside)) for aside in (-9, 9))
        return max((span for span in SIZES if end in reached(board, span, start)), default=0)

    def seals(self, board):
        """Lines of sight are aimed at every joint, and just past it."""
        joints = {point for piece in board.thin_walls for point in (piece[:2], piece[2:])}
        near = [complex(*joint) for joint in joints if dist(joint, self.at(0)) < 9]
        aims = [joint + self.way * past for joint in near for past in (-0.01, 0, 0.01)]
        ways = [self.way * complex(skew, 4) for skew in (-6, 0, 6)]
        sights = [(aim - way, aim + way) for aim in aims for way in ways]
        inside = [ends for ends in sights if all(0 < n < SIDE for end in ends for n in (end.real, end.imag))]
        dark = all(is_walled((a.real, a.imag), (b.real, b.imag), board.thin_walls) for a, b in inside)
        return dark and not self.largest_through(board)


def reached(board, span, start):
    footing, seen, edge = board.footing(SIZES[span], Gait.FEET), {start}, [start]
    for x, y in edge:
        for facing, going in zip(FACINGS, footing.goings((x, y)), strict=True):
            to = x + facing.step[0], y + facing.step[1]
            if going < Going.SOLID and to not in seen:
                seen.add(to)
                edge.append(to)
    return seen


def opened(board, *numbers):
    """With those doors open, or all of them."""
    for number in numbers or range(len(board.doors)):
        board = board.with_door(number, closed=False)
    return board


def width_for(dice, span):
    """Too narrow for the next size, even with the allowance at each edge."""
    return span + dice.choice([0, 0, 0.04, dice.uniform(0, 0.69)])


@pytest.mark.parametrize("slanted", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_doorway_admits_its_own_size_and_no_larger(imported, seed, slanted):
    dice = Random(seed)
    wall, span = Wall(dice, slanted), 1 + seed % 4
    width = width_for(dice, span)
    leaves = dice.choice([1, 2, span])
    doors = [wall.line(width * n / leaves, width * (n + 1) / leaves) for n in range(leaves)]
    dice.shuffle(doors)
    board = imported(wall.beside(width), [door[:: dice.choice([1, -1])] for door in doors])
    assert wall.seals(board)
    assert wall.largest_through(opened(board)) == span
    assert wall.largest_through(imported(wall.beside(width))) == span


@pytest.mark.parametrize("seed", SEEDS)
def test_each_run_of_open_leaves_is_a_doorway(imported, seed):
    dice = Random(seed)
    wall, (count, leaf) = Wall(dice), dice.choice([(2, 1), (2, 1.5), (2, 2), (3, 1), (4, 1), (4, 1.05)])
    board = imported(wall.beside(count * leaf), [wall.line(n * leaf, n * leaf + leaf) for n in range(count)])
    for first in range(count):
        for last in range(first, count):
            run = range(first, last + 1)
            assert wall.largest_through(opened(board, *run)) == int(len(run) * leaf)


@pytest.mark.parametrize("seed", SEEDS)
def test_gates_with_thin_posts_between_them_stay_apart(imported, seed):
    dice = Random(seed)
    wall, span, post = Wall(dice), dice.choice([1, 2]), dice.choice([0.1, 0.25, 0.6])
    gates = [(start, start + span) for start in (-span - post, 0, span + post)]
    edges = [-50, *(end for gate in gates for end in gate), 50]
    walls = [wall.line(*ends) for ends in list(pairwise(edges))[::2]]
    board = imported(walls, [wall.line(*gate) for gate in gates])
    assert wall.seals(board)
    assert [wall.largest_through(opened(board, n)) for n in range(3)] == [span] * 3
    assert wall.largest_through(opened(board)) == span


@pytest.mark.parametrize("shape", ["short pieces", "thick", "corner", "passage", "branch", "loose fit"])
@pytest.mark.parametrize("seed", range(12))
def test_a_doorway_is_widened_whatever_its_jambs_are(imported, seed, shape):
    dice = Random(seed)
    wall, span = Wall(dice), 1 + seed % 4
    width, at = width_for(dice, span), wall.at
    thick = [
        [at(far, -0.3), at(jamb, -0.3), at(jamb, 0.3), at(far, 0.3)] for far, jamb in ((-50, 0), (50, width))
    ]
    walls = {
        "short pieces": [wall.line(-50, -0.3, -0.2, -0.1, 0), wall.line(width, width + 0.1, width + 0.3, 50)],
        "thick": thick,
        "corner": [*wall.beside(width), [at(0, -3), at(0, 3)]],
        "passage": [*wall.beside(width), *([at(jamb, -2), at(jamb, 3)] for jamb in (0, width))],
        "branch": [*wall.beside(width), *([at(along), at(along, 2)] for along in (-0.2, width + 0.2))],
        "loose fit": [wall.line(-50, -0.04, aside=0.05), wall.line(width + 0.04, 50, aside=-0.05)],
    }[shape]
    board = imported(walls, [wall.line(0, width)])
    assert wall.seals(board)
    assert wall.largest_through(opened(board)) == span


def test_widening_for_two_leaves_does_not_let_a_larger_size_through_all_three(imported):
    doors = [((14.6, start), (14.6, end)) for start, end in pairwise([14.25, 15.425, 16.6, 17.776])]
    board = imported([[(14.6, 0), (14.6, 14.25)], [(14.6, 17.776), (14.6, 30)]], doors)
    assert (20, 5) in reached(opened(board, 0, 1), 2, (0, 5))
    assert (20, 5) in reached(opened(board), 3, (0, 5))
    assert (20, 5) not in reached(opened(board), 4, (0, 5))


def test_a_gate_in_a_corner_leaves_the_long_wall_where_it_is(imported):
    side_wall = (0, 1.3), (30, 1.3)
    board = imported([side_wall, [(5, 3.3), (5, 30)]], [((5, 1.3), (5, 3.3))])
    assert {y for _, y in board.walls[0]} == {1.3}
    assert (9, 2) in reached(opened(board), 2, (0, 2))


def test_a_gate_is_widened_towards_the_nearest_lane(imported):
    leaves = [((5, 1.7), (5, 2.72), False), ((5, 2.72), (5, 3.74), False)]
    footing = imported([[(5, 0), (5, 1.7)], [(5, 3.74), (5, 30)]], leaves).footing(Size.LARGE, Gait.WHEELS)
    assert [y for y in range(SIDE) if footing.stands((4, y))] == [2]


def test_what_needs_no_widening_stays_as_drawn(imported):
    walls = (((5, 0), (5, 2)), ((5, 4), (5, 9.7)), ((5, 10.3), (5, 20.3)), ((5, 21.1), (5, 30)))
    board = imported(walls, [((5, 2), (5, 4)), ((5, 20.3), (5, 21.1))])
    assert board.walls == walls
    assert board.doors == (Door((5, 2), (5, 4)), Door((5, 20.3), (5, 21.1)))


@pytest.mark.parametrize("seed", range(12))
def test_a_wall_behind_a_door_is_not_opened(imported, seed):
    dice = Random(seed)
    wall, width = Wall(dice, slanted=seed % 2), dice.randint(1, 4)
    behind = wall.line(-50, 50, aside=dice.uniform(0.25, 2))
    assert wall.seals(opened(imported([*wall.beside(width), behind], [wall.line(0, width)])))


@pytest.mark.parametrize("shape", ["whole", "a hair off", "askew", "pieces", "twice", "outline"])
@pytest.mark.parametrize("seed", range(12))
def test_a_door_replaces_the_wall_that_it_lies_along(imported, seed, shape):
    dice = Random(seed)
    wall, span = Wall(dice, slanted=seed % 3 == 0), 1 + seed % 4
    hair = dice.uniform(-0.15, 0.15)
    wavy = [wall.at(n / 3, dice.uniform(-0.1, 0.1)) for n in range(-6, 20)]
    walls = {
        "whole": [wall.line(-50, 50)],
        "a hair off": [wall.line(-50, 50, aside=hair)],
        "askew": [[wall.at(-50, -1), wall.at(50, 1)]],
        "pieces": [[wall.at(-50), *wavy, wall.at(50)]],
        "twice": [wall.line(-50, 50), wall.line(50, -50)],
        "outline": [[*wall.line(-50, 50, aside=0.1), *wall.line(50, -50, aside=-0.1), wall.at(-50, 0.1)]],
    }[shape]
    doors = [wall.line(0, span)] if seed % 5 else [wall.line(0, span / 2), wall.line(span / 2, span)]
    board = imported(doors=doors, **{"objects" if shape == "outline" else "walls": walls})
    assert wall.seals(board)
    assert wall.largest_through(opened(board)) == span


def test_a_wall_that_meets_a_door_still_parts_the_rooms_behind_it(imported):
    board = imported([[(5.1, 0), (5.1, 30)], [(5.1, 3), (30, 3)]], [((5, 2), (5, 4))])
    assert is_walled((5.05, 2.5), (5.05, 3.5), board.thin_walls)
    assert (9, 9) not in reached(board, 1, (9, 0))
    assert (9, 9) in reached(opened(board), 1, (9, 0))


@pytest.mark.parametrize("seed", range(12))
def test_two_doors_with_a_wall_between_their_rooms_are_not_one_gate(imported, seed):
    wall = Wall(Random(seed))
    board = imported([*wall.beside(2), [wall.at(1), wall.at(1, 4)]], [wall.line(0, 1), wall.line(1, 2)])
    assert wall.largest_through(opened(board)) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_doors_in_one_place_are_one(imported, seed):
    dice = Random(seed)
    wall, span = Wall(dice, slanted=seed % 3 == 0), 1 + seed % 4
    nearly = [wall.at(along + dice.uniform(-0.1, 0.1), dice.uniform(-0.05, 0.05)) for along in (0, span)]
    halves = [wall.line(0, span / 2), wall.line(span / 2, span)]
    twins = dice.choice([[wall.line(0, span)], [wall.line(span, 0)] * 2, [nearly], halves])
    doors = [wall.line(0, span), *((*twin, dice.random() < 0.5) for twin in twins)]
    dice.shuffle(doors)
    board = imported(wall.beside(span), doors)
    assert len(board.doors) == 1
    assert wall.seals(board)
    assert wall.largest_through(opened(board)) == span


@pytest.mark.parametrize("lap", [-0.05, 0.05, 0.2])
def test_leaves_that_nearly_meet_are_a_double_door(imported, lap):
    wall = Wall(Random(1))
    board = imported(wall.beside(2), [wall.line(0, 1 + lap), wall.line(1, 2, aside=0.02)])
    assert len(board.doors) == 2
    assert wall.seals(board)
    assert wall.largest_through(opened(board)) == 2


def test_a_map_at_the_limit_of_pieces_still_opens(imported, monkeypatch):
    monkeypatch.setattr(limits, "WALL_PIECES", 4)
    board = imported([[(5, 0), (5, 30)]], [((5, 2), (5, 3)), ((5, 8), (5, 9))])
    assert len(replace(board, doors=()).thin_walls) == 2
