import pickle
import random
from dataclasses import replace
from math import inf
from statistics import fmean

import pytest

from benchmarks.bot import rounds_taken
from benchmarks.games import random_course
from game.bot.racing_line import (
    ROLLOVER_ROUNDS,
    best_line,
    best_lines,
    expected_rounds,
    open_candidates,
    racing_line,
    rounds_after,
)
from game.bot.tables.driver import driver_of
from game.rules import referee
from game.rules.commands import Drive, End, Segment, Steer
from game.rules.driving.course import Course
from game.rules.driving.helm import TurnKind
from game.rules.driving.reach import reach
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Cup, Roll
from game.rules.space.grid import FACINGS, Box, Facing
from tests.bot.scenes import EXIT, RACE, ROAD, bram, dee, scene, vex
from tests.rules.table import apc, jackal, mule, open_ground

CORNER = open_ground(("#", 0, 6, 22, 24), ("#", 28, 0, 32, 30), zones={"exit": Box(22, 15, 6, 15)})
ROUGH = open_ground(
    ("#", 14, 0, 2, 18),
    ("#", 34, 12, 2, 18),
    ("s", 4, 14, 9, 12),
    ("m", 22, 8, 6, 14),
    ("v", 44, 4, 4, 9),
    zones=EXIT,
)
SETUPS = {
    "plain": ((), {}, {}),
    "drift": (("drift-rig", "overdrive-engine"), {}, {}),
    "5-10-5": (("drift-rig",), {}, {"diagonals": "5-10-5"}),
    "no mid-segment turns": ((), {}, {"turn_mid_segment": False}),
    "overloaded, on treads": (("all-terrain-treads",), {"overloaded": True}, {"control_check": "rig"}),
}


def alone(*parts, board=ROAD, at=(2, 10), facing="E", dex=16, rig=(), **rules):
    machine = jackal(*parts, at=at, facing=facing, **dict(rig))
    return scene(machine, vex(dex=dex), board=board, sides=RACE, **rules)


def starts(setup, count):
    parts, rig, rules = SETUPS[setup]
    rng, footing = random.Random(setup), ROUGH.footing(jackal(*parts).size, jackal(*parts).gait)
    squares = [at for at in Box(0, 0, 50, 30).squares() if footing.stands(at)]
    for at in rng.sample(squares, count):
        yield alone(*parts, board=ROUGH, at=at, facing=rng.choice(FACINGS).name, rig=rig, **rules).state


def passing(state, commands):
    for command in commands:
        if not state.result:
            state, _ = referee.play(state, command, Cup(0, table={(Roll.CONTROL, None): 20}))
    return state


def test_a_straight_road_takes_three_segments_a_round():
    race = racing_line(alone().state, alone()["Jackal"])
    assert [race.rounds((x, 10), Facing.E) for x in (56, 55, 20, 19)] == [0, 1, 1, 2]
    assert race.grid()[Facing.E, 10, 19] == 2


def test_an_overloaded_rig_makes_two():
    assert expected_rounds(alone(rig={"overloaded": True}).state) == 3


def test_difficult_ground_costs_double_unless_treads_cross_it():
    sand = open_ground(("s", 0, 0, 60, 30), zones=EXIT)
    assert expected_rounds(alone(board=sand).state) == 3
    assert expected_rounds(alone("all-terrain-treads", board=sand).state) == 2


def test_a_zone_that_cannot_be_reached_is_infinitely_far():
    game = alone(board=open_ground(("v", 30, 0, 1, 30), zones=EXIT))
    assert expected_rounds(game.state) == inf
    assert racing_line(game.state, game["Jackal"]).route((2, 10), Facing.E) == []


def test_a_good_driver_gambles_on_the_corner_and_a_clumsy_one_does_not():
    good, clumsy = (best_line(alone(board=CORNER, at=(10, 3), dex=dex).state) for dex in (20, 4))
    assert good.turn is TurnKind.FAST
    assert good.rounds < 2
    assert clumsy.turn is not TurnKind.FAST
    assert clumsy.rounds == 2


def test_a_segment_is_committed_outright_when_its_feet_are_wanted_after_the_turn():
    assert Segment() in best_line(alone(board=CORNER, at=(16, 2), dex=20).state).commands


def test_a_wobble_costs_the_next_round():
    game = alone(at=(2, 2), facing="S").play("drive 65; turn left 90 | control=5")
    assert expected_rounds(game.state) == 4


def test_an_overturned_rig_is_charged_a_rollover():
    assert expected_rounds(alone(rig={"conditions": ["overturned"]}).state) > ROLLOVER_ROUNDS


@pytest.mark.parametrize("setup", SETUPS)
def test_the_lines_planned_end_just_where_the_core_says_a_rig_can(setup):
    for state in starts(setup, 4):
        rig = state.machines["Jackal"]
        state = replace(state, sides=())
        lines = open_candidates(state, rig, driver_of(state, rig, state.actor))
        ends = {(lines.box(n)[:2], lines.facing[n]) for n in range(len(lines.spot))}
        assert ends == {(at, way) for at, ways in reach(Course(state, state.actor)).items() for way in ways}


@pytest.mark.parametrize("setup", SETUPS)
def test_the_core_accepts_every_planned_line(setup):
    state = replace(max(starts(setup, 3), key=lambda each: len(reach(Course(each, each.actor)))), sides=())
    rig = state.machines["Jackal"]
    lines = open_candidates(state, rig, driver_of(state, rig, state.actor))
    for line in range(len(lines.spot)):
        after = passing(state, lines.commands(line)).machines["Jackal"]
        assert (after.box, after.facing) == (lines.box(line), lines.facing[line])


@pytest.mark.parametrize("setup", SETUPS)
def test_the_solved_rounds_are_those_of_the_best_line_from_there(setup):
    for state in starts(setup, 12):
        rig, line = state.machines["Jackal"], best_line(state)
        assert racing_line(state, rig).rounds(rig.at, rig.facing) == pytest.approx(line.rounds, abs=0.01)
        assert rounds_after(state, [*line.commands, End()]) == pytest.approx(line.rounds, abs=1e-4)
        assert rounds_after(state, line.commands[:1]) == pytest.approx(line.rounds, abs=0.01)


@pytest.mark.parametrize("setup", SETUPS)
def test_the_route_reaches_the_zone_when_its_checks_are_passed(setup):
    state = next(starts(setup, 1))
    rig = state.machines["Jackal"]
    for line in racing_line(state, rig).route(rig.at, rig.facing):
        state = passing(state, [*line.commands, End()])
    assert state.result.winner == "Red"


def test_a_worse_line_is_worth_more_rounds_and_an_illegal_one_is_refused():
    state = alone().state
    assert rounds_after(state, [Drive(180), End()]) == expected_rounds(state) == 2
    assert rounds_after(state, [Drive(60), End()]) == 3
    assert rounds_after(state, [Steer(90), End()]) > 3
    with pytest.raises(Refusal):
        rounds_after(state, [Drive(180), Steer(45)])


def test_the_careful_fast_and_straight_lines_can_be_compared():
    lines = best_lines(alone(board=CORNER, at=(10, 3)).state)
    assert set(lines) == {None, TurnKind.CAREFUL, TurnKind.FAST}
    assert [line.rounds for line in lines.values()] == sorted(line.rounds for line in lines.values())
    assert lines[TurnKind.FAST].mishaps[0] == pytest.approx(0.7)


def test_the_best_line_goes_round_other_units_but_par_ignores_them():
    game = scene(jackal(), mule(at=(8, 10)), vex(), bram(), board=ROAD, sides=RACE)
    line = best_line(game.state)
    assert passing(game.state, line.commands).machines["Jackal"].at == line.at
    assert expected_rounds(game.state) == 2 < line.rounds


def test_a_vehicle_has_a_distance_field():
    game = scene(apc(facing="W"), dee(), board=ROAD, sides=RACE)
    assert expected_rounds(game.state) == 3
    assert passing(game.state, best_line(game.state).commands).machines["Carrier"].at[0] == 20


def test_a_state_from_another_process_finds_the_line_already_solved():
    state = alone(board=ROUGH).state
    copy = pickle.loads(pickle.dumps(state))
    assert racing_line(copy, copy.machines["Jackal"]) is racing_line(state, state.machines["Jackal"])


def test_alone_the_computer_drives_to_par():
    start = random_course(3, 70, 26)
    rig = next(iter(start.machines.values()))
    par = racing_line(start, rig).rounds(rig.at, rig.facing)
    assert fmean(rounds_taken(start, seed) for seed in range(150)) == pytest.approx(par, rel=0.03)
