"""The computer and the coach at the least and the greatest speeds that files allow."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.bot import faults
from benchmarks.games import varied_game
from game import limits
from game.bot import Style
from game.bot.racing_line import racing_line
from game.bot.tables import helm_graph, solver
from game.bot.tables.driver import driver_of
from game.rules.space.grid import Box, Facing
from game.school.coach import advise
from tests.bot.scenes import RACE, rounds, scene, vex
from tests.bot.test_racing_line import ROUGH, SETUPS
from tests.rules.table import jackal, open_ground

WITH_EVERY_BOOSTER = limits.SPEED * (1 + 2 * limits.LIST_LENGTH)


def at_speed(machine, speed):
    return replace(machine, design=replace(machine.design, speed=speed))


def all_at_speed(state, speed):
    machines = {name: at_speed(each, speed) for name, each in state.machines.items() if each.design.speed}
    creatures = {
        name: replace(each, stats=replace(each.stats, speed=min(speed, limits.SPEED)))
        for name, each in state.creatures.items()
    }
    return replace(state, machines=state.machines | machines, creatures=creatures)


def racing(speed, board, *parts, rig=(), **rules):
    return scene(
        at_speed(jackal(*parts, at=(2, 10), **dict(rig)), speed), vex(), board=board, sides=RACE, **rules
    )


@pytest.mark.parametrize(("seed", "speed"), list(enumerate([0, 3, 5, 600, 997, limits.SPEED], 11)))
def test_a_game_at_any_speed_has_no_refused_move_or_hang(seed, speed):
    found = faults(all_at_speed(varied_game(seed), speed), seed, Style.BALANCED)
    assert not [fault for fault in found if speed > 5 or "idle" not in fault]


@pytest.mark.parametrize("speed", [600, limits.SPEED, WITH_EVERY_BOOSTER])
def test_a_fast_rig_takes_a_corner_and_finishes_in_one_round(speed):
    game = racing(speed, open_ground(("#", 0, 14, 50, 16), zones={"exit": Box(52, 27, 6, 3)}))
    best = advise(game.state).options[0]
    assert (best.rounds, best.route.mishaps[0]) == (1, 1)
    rounds(game, 1)
    assert game.state.result.winner == "Red"


@pytest.mark.parametrize("speed", [600, limits.SPEED])
def test_three_segments_a_round_hold_on_the_longest_map(speed):
    road = replace(open_ground(), rows=("." * limits.MAP_SIDE,) * 12, zones={"exit": Box(999, 0, 1, 12)})
    game = racing(speed, road)
    race, squares = racing_line(game.state, game["Jackal"]), 3 * speed // 5
    # Its bounds leave up to a tenth of each segment unused.
    assert race.rounds((998 - squares * 9 // 10, 10), Facing.E) == 1
    assert race.rounds((997 - squares, 10), Facing.E) == 2


@pytest.mark.parametrize("speed", [185, 600])
@pytest.mark.parametrize("setup", SETUPS)
def test_bounds_give_nearly_the_exact_line_and_never_a_better_one(monkeypatch, setup, speed):
    parts, rig, rules = SETUPS[setup]
    game = racing(speed, ROUGH, *parts, rig=rig, **rules)
    driver = driver_of(game.state, game["Jackal"], game["Vex"])
    exact = solver.solve(driver, ROUGH.zones["exit"])
    monkeypatch.setattr(solver, "EXACT_WORK", 0)
    coarse = solver.solve(driver, ROUGH.zones["exit"])
    reached = np.isfinite(exact)
    assert (np.isfinite(coarse) == reached).all()
    excess = coarse[reached] - exact[reached]
    assert excess.min() > -0.01
    assert excess.mean() < 0.1


@pytest.mark.parametrize(("seed", "speed"), [(11, 35), (12, 50), (13, 200)])
def test_a_rig_faster_than_is_planned_for_makes_no_refused_move(monkeypatch, seed, speed):
    monkeypatch.setattr(helm_graph, "FASTEST", 30)
    helm_graph.helm_graph.cache_clear()
    try:
        assert not list(faults(all_at_speed(varied_game(seed), speed), seed, Style.BALANCED))
    finally:
        helm_graph.helm_graph.cache_clear()
