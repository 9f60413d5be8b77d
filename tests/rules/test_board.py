"""Squares, distance, ground and walls."""

import pytest

from game.rules.refusal import Reason
from game.rules.space.board import Door
from game.rules.space.footing import Gait
from game.rules.space.grid import Box, Diagonals, Facing, Size, distance
from tests.rules.table import Table, drawn, jackal, mule, open_ground, pip, rider, thug, vex


def test_large_huge_and_gargantuan_fill_two_three_and_four_squares_a_side():
    assert [size.span for size in Size] == [1, 1, 1, 2, 3, 4]


def test_a_footprint_does_not_rotate():
    assert Table(jackal(), vex()).play("turn right 45")["Jackal"].box == Box(2, 10, 2, 2)


@pytest.mark.parametrize(("face", "facing"), list(enumerate(["N", "NE", "E", "SE", "S", "SW", "W", "NW"], 1)))
def test_a_d8_reads_clockwise_from_north(face, facing):
    table = Table(jackal(), vex()).play(f"drive 65; turn left 45 | control=2 skid={face}")
    assert table["Jackal"].facing is Facing[facing]


@pytest.mark.parametrize(
    ("other", "even", "alternating"),
    [((2, 0), 5, 5), ((2, 2), 5, 5), ((3, 3), 10, 15), ((4, 4), 15, 20), ((7, 3), 30, 35)],
)
def test_distance_runs_between_nearest_squares(other, even, alternating):
    a, b = Box(0, 0, 2, 2), Box(*other, 1, 1)
    assert (distance(a, b, Diagonals.EVEN), distance(b, a, Diagonals.ALTERNATING)) == (even, alternating)


def test_a_rider_is_measured_from_its_machine_and_is_5_ft_from_its_fellows():
    table = Table(jackal(), vex(), pip(), thug())
    assert table.state.distance(table["Pip"], table["Thug"]) == 60
    assert table.state.distance(table["Pip"], table["Vex"]) == 5


@pytest.mark.parametrize(
    ("letter", "on_wheels", "on_treads"),
    [(".", 5, 5), ("=", 5, 5), ("s", 10, 5), ("r", 10, 5), ("l", 10, 5), ("m", 10, 10), ("~", 10, 10)],
)
def test_one_newly_covered_difficult_square_doubles_a_step(letter, on_wheels, on_treads):
    board = open_ground((letter, 4, 11, 1, 1))
    for rig, cost in ((jackal(), on_wheels), (jackal("all-terrain-treads"), on_treads)):
        assert Table(rig, vex(), board=board).play("drive 5").state.turn.spent.feet == 60 - cost


def test_difficult_ground_already_under_the_rig_costs_nothing():
    table = Table(jackal(), vex(), board=open_ground(("m", 3, 10, 1, 2))).play("drive 10")
    assert table.state.turn.spent.feet == 50


@pytest.mark.parametrize(
    ("letter", "driving", "ramming"),
    [("#", Reason.SOLID, None), ("o", Reason.SOLID, None), ("v", Reason.CHASM, Reason.CHASM)],
)
def test_solids_can_be_rammed_and_chasms_cannot(letter, driving, ramming):
    table = Table(jackal(), vex(), board=open_ground((letter, 8, 11, 1, 1)))
    assert table.refusal("drive 20") is None
    assert (table.refusal("drive 25"), table.refusal("ram 25")) == (driving, ramming)


def test_the_edge_of_the_map_can_be_neither_entered_nor_rammed():
    table = Table(jackal(facing="W"), vex())
    assert table.refusal("drive 10") is None
    assert table.refusal("drive 15") is table.refusal("ram 15") is Reason.EDGE


def test_a_railing_is_rammed_before_the_chasm_behind_it():
    board = open_ground(("v", 8, 0, 2, 30), walls=[[(8, 0), (8, 30)]])
    assert Table(jackal(), vex(), board=board).play("ram 60")["Jackal"].at == (6, 10)


@pytest.mark.parametrize(("x", "farthest"), [(8, 20), (7.85, 20), (7.84, 15), (8.5, 20), (8.85, 25)])
def test_a_rig_may_overlap_a_thin_wall_by_015_of_a_square(x, farthest):
    table = Table(jackal(), vex(), board=open_ground(walls=[[(x, 0), (x, 30)]]))
    assert table.refusal(f"drive {farthest}") is None
    assert table.refusal(f"drive {farthest + 5}") is Reason.SOLID


@pytest.mark.parametrize("corner", [(4, 10), (2, 12)])
def test_a_diagonal_step_needs_both_its_halves_clear(corner):
    table = Table(jackal(facing="SE"), vex(), board=open_ground(("#", *corner, 1, 1)))
    assert table.refusal("drive 5") is Reason.SOLID


def test_a_small_creature_is_stopped_only_by_a_wall_between_the_centres():
    def crosses(wall):
        table = Table(thug(speed=5), board=open_ground(walls=[wall]))
        return table.refusal("walk 16,10") is None

    assert not crosses([(16.2, 10.4), (16.2, 10.6)])
    assert crosses([(16, 9), (16, 10.4)])
    assert crosses([(16.7, 0), (16.7, 30)])


def test_a_creature_crosses_a_low_obstacle_as_difficult_ground():
    board = drawn("""
        .o.#.
        .o.#.
    """)
    table = Table(thug(at=(0, 0)), board=board).play("walk 2,0")
    assert table.state.turn.walked == 15
    assert table.refusal("walk 4,0") is Reason.NO_WAY_THERE


def test_a_closed_door_is_solid_until_someone_beside_it_opens_it():
    board = open_ground(doors=[Door((15, 8), (15, 14))])
    table = Table(thug(at=(15, 13)), jackal(), vex(), board=board)
    assert not board.footing(Size.LARGE, Gait.WHEELS).stands((14, 10))
    table.play("open 15,13; end; drive 60")
    assert table["Jackal"].at == (14, 10)
    assert table.play("end").refusal("close 15,13") is Reason.DOORWAY_BLOCKED


def test_a_door_is_worked_on_foot_from_beside_it_for_nothing():
    board = open_ground(doors=[Door((16, 10), (16, 11)), Door((30, 10), (30, 11))])
    table = Table(thug(), mule(at=(20, 20)), rider("Cal", "Mule"), board=board)
    assert table.refusal("open 30,10") is Reason.NOT_ADJACENT
    assert table.refusal("open 5,5") is Reason.NO_DOOR
    assert table.refusal("close 16,10") is Reason.DOOR_UNCHANGED
    table.play("open 16,10; close 16,10")
    assert table.state.board == board
    assert table.state.turn.spent.action is None
    assert table.play("end").refusal("open 16,10") is Reason.NOT_ON_FOOT
