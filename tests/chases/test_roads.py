from dataclasses import replace
from hashlib import sha256
from itertools import product

import numpy as np
import pytest

from benchmarks.chases import lake_gain
from game.bot.racing_line import racing_line
from game.chases.appraisal import appraise
from game.chases.generator import make_chase
from game.chases.order import ChaseOrder, Difficulty, Length, RoadKind
from game.chases.rigs import Crews, entrants
from game.chases.roads import build_road
from game.chases.starting_grid import Handicap, line_up
from game.files.boards.maps import check_board
from game.rules.lands.route import Road, RoadLeg, RoadPlan
from game.rules.space.board import Board
from game.rules.space.footing import Gait
from game.rules.space.grid import Box, Facing, Size

CREWS = Crews("driver", "gunner")


@pytest.mark.parametrize(("kind", "length"), list(product(RoadKind, Length)))
def test_a_road_has_forks_corners_and_diagonals_and_fits_a_ruiner_throughout(kind, length):
    for seed, difficulty in enumerate(Difficulty):
        board, route, _ = build_road(ChaseOrder(seed, kind, length, difficulty))
        check_board(board)
        assert board.theme == kind
        assert len(route.forks) == length.forks
        assert {fork.legs[-1].end for fork in route.forks} <= {leg.end for leg in route.legs}
        assert any(leg.facing.is_diagonal for leg in route.legs)
        assert any(abs(degrees) == 90 for _, degrees in route.corners())
        footing = board.footing(Size.GARGANTUAN, Gait.WHEELS)
        for leg, along in route.steps[2:-2]:
            x, y = leg.square(along)
            assert footing.stands((x - 2, y - 2))


@pytest.mark.parametrize("kind", RoadKind)
def test_wherever_a_rig_can_get_to_it_can_finish_from_on_any_facing(kind, catalogue):
    order = ChaseOrder(3, kind, Length.SHORT, Difficulty.HARD, "ruiner", ("skirmisher",))
    state = line_up(build_road(order), entrants(order, catalogue), Handicap(50, CREWS, CREWS), catalogue)
    for rig in state.machines.values():
        line = racing_line(state, rig, state.board.zones["exit"])
        last = line.route(rig.at, rig.facing)[-1]
        assert line.rounds(last.at, last.facing) == 0
        assert (np.isfinite(line.grid()).reshape(8, -1) == np.isfinite(line.feet)).all()


@pytest.mark.parametrize(
    ("kind", "letters"),
    [(RoadKind.CANYON, "#=.so"), (RoadKind.RUINS, "#=.ro"), (RoadKind.SALT_FLATS, "#=.m~")],
)
def test_each_kind_has_its_own_terrain(kind, letters):
    board = build_road(ChaseOrder(1, kind)).board
    assert set(letters) <= set("".join(board.rows))
    assert bool(board.walls) == (kind is RoadKind.RUINS)


def appraised(rows, catalogue, lakes=frozenset(), facing=Facing.E):
    """A Skirmisher's line from the top left corner of a map to its bottom right."""
    order = ChaseOrder(0, RoadKind.CANYON, Length.SHORT)
    state = line_up(build_road(order), entrants(order, catalogue), Handicap(50, CREWS, CREWS), catalogue)
    board = Board(tuple(rows), zones={"exit": Box(len(rows[0]) - 2, len(rows) - 2, 2, 2)})
    runner = next(iter(state.machines.values()))
    return appraise(racing_line(replace(state, board=board), runner), (0, 0), facing, lakes)


def test_a_straight_has_no_choices_and_one_wheel_in_a_lake_is_wading(catalogue):
    rows = ["=" * 80, "=" * 40 + "~" + "=" * 39]
    assert appraised(rows, catalogue) == (0, False)
    assert appraised(rows, catalogue, {(40, 1)}) == (0, True)


def test_cutting_the_corner_of_a_lake_on_a_diagonal_is_wading(catalogue):
    rows = ["=" * 12] * 12
    assert appraised(rows, catalogue, {(7, 5)}, Facing.SE).wades
    assert not appraised(rows, catalogue, {(8, 5)}, Facing.SE).wades


def test_water_is_a_lake_unless_the_road_crosses_it():
    rows = "..~...~~", ".~.....~", "=~======", ".~..~..."
    road = Road(Board(rows), RoadPlan((RoadLeg((0, 2), Facing.E, 8),), (), 8, 4), "")
    assert road.lakes == {(6, 0), (7, 0), (7, 1), (4, 3)}


def test_a_choice_is_real_only_where_a_clean_fast_turn_gains_less_than_a_wobble_costs(catalogue):
    def choices(step, steps=6):
        """Down a staircase that is just the rig's width."""
        rows = [["#"] * (step * steps + 2) for _ in range(step * steps + 2)]
        for corner, along, aside in product(range(0, step * steps, step), range(step + 2), range(2)):
            rows[corner + aside][corner + along] = rows[corner + along][corner + step + aside] = "="
        return appraised(["".join(row) for row in rows], catalogue).choices

    # With a bend in every segment, a careful turn is as quick as a Fast one.
    assert choices(4) == 0
    assert choices(15) >= 2


@pytest.mark.parametrize(("kind", "length"), list(product(RoadKind, Length)))
def test_the_best_line_has_two_real_choices_and_gains_nothing_by_a_lake(kind, length, few_trials, catalogue):
    number = list(RoadKind).index(kind) + list(Length).index(length)
    runner = ("skirmisher", "hauler", "ruiner")[number % 3]
    chase = make_chase(ChaseOrder(40 + number, kind, length, runner=runner), catalogue)
    state = chase.scenario.start
    rig = next(iter(state.machines.values()))
    line = appraise(racing_line(state, rig), rig.at, rig.facing, chase.road.lakes)
    assert line.choices >= 2 and not line.wades
    assert lake_gain(chase) < 0.1


def test_a_harder_road_has_more_hazards_on_it():
    def spoiled(difficulty):
        roads = [build_road(ChaseOrder(seed, RoadKind.CANYON, difficulty=difficulty)) for seed in range(4)]
        return sum(
            board.terrain(leg.square(along)) != "=" for board, route, _ in roads for leg, along in route.steps
        )

    assert spoiled(Difficulty.EASY) < spoiled(Difficulty.HARD)


def test_seeds_give_different_roads_of_every_kind():
    boards = [build_road(ChaseOrder(seed, length=Length.SHORT)).board for seed in range(12)]
    assert len({board.rows for board in boards}) == 12
    assert {board.theme for board in boards} == set(RoadKind)


def test_a_seed_gives_the_same_road_on_every_machine():
    boards = [build_road(ChaseOrder(7, kind)).board for kind in RoadKind]
    drawn = repr([(board.name, board.rows, board.walls) for board in boards])
    assert sha256(drawn.encode()).hexdigest()[:12] == "55449820a5b1"
