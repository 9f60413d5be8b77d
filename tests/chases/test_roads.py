from hashlib import sha256
from itertools import product

import numpy as np
import pytest

from game.bot.racing_line import racing_line
from game.chases.order import ChaseOrder, Difficulty, Length, RoadKind
from game.chases.rigs import Crews, entrants
from game.chases.roads import build_road
from game.chases.starting_grid import Handicap, line_up
from game.files.boards.maps import check_board
from game.rules.space.footing import Gait
from game.rules.space.grid import Size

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
    assert sha256(drawn.encode()).hexdigest()[:12] == "1a6f64a4d316"
