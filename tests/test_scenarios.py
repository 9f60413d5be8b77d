"""The bundled scenarios load, can be finished, and keep the shape that they were designed with."""

from collections import deque
from dataclasses import replace
from functools import cache

import pytest

from game.files.library import bundled_scenarios, load_scenario
from game.files.moves import play_line
from game.files.scenarios.scenario import Scenario
from game.paint.art import PORTRAITS
from game.rules import referee
from game.rules.commands import End, GmPaint
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.game import Game
from game.rules.rolls.dice import Cup
from game.rules.space.footing import Going
from game.rules.space.grid import FACINGS, Box, Square
from game.rules.state import Ending, Result, State
from game.rules.units.unit import Machine

IDS = bundled_scenarios()

# Jackal's best lines through Dead Man's Bend, a round to a row: with no checks, and with checks that pass.
LINES = {
    ("road", "careful"): (
        "drive 180",
        "drive 35, turn right 45, drive 25",
        "drive 10, turn right 45, drive 50",
        "drive 175",
        "turn left 90, drive 60",
        "drive 55, turn left 45, drive 5",
        "drive 155",
    ),
    ("road", "fast"): (
        "drive 180",
        "drive 60, turn right 90",
        "drive 180",
        "drive 60, segment, turn left 90 | control=10, drive 60",
        "drive 85, turn left 45 | control=10, drive 35",
        "drive 105",
    ),
    ("wash", "careful"): (
        "drive 180",
        "drive 30",
        "turn right 45, drive 50",
        "drive 80",
        "turn left 90, drive 30",
        "drive 35, turn right 90",
        "drive 85",
        "turn left 90, drive 35",
    ),
    ("wash", "fast"): (
        "drive 180",
        "drive 30, turn right 45, drive 20",
        "drive 105",
        "drive 5, turn left 90, drive 25",
        "drive 40, turn right 90 | control=10, drive 25",
        "drive 40, turn left 45 | control=10, drive 55",
    ),
}
LANDMARKS = {"road": Box(56, 52, 60, 18), "wash": Box(70, 20, 26, 22)}


@cache
def scenario(id: str) -> Scenario:
    return load_scenario(id)


def racers() -> list[tuple[str, str]]:
    """Each machine whose side must reach a zone, with its scenario."""
    return [
        (id, machine.name)
        for id in IDS
        for machine in scenario(id).start.machines.values()
        if (side := scenario(id).start.side(machine.side)) and side.goal.reach
    ]


def alone(start: State, name: str) -> State:
    """The scenario with only one machine and its helmsman on the map, and every bridge already down."""
    board = start.board
    for ruling in (each for trigger in start.triggers for each in trigger.rulings):
        board = board.painted(ruling.areas, ruling.terrain) if isinstance(ruling, GmPaint) else board
    machine = start.machines[name]
    helmsman = start.helmsman(machine)
    assert helmsman
    return replace(
        start,
        machines={name: replace(machine, overloaded=start.is_overloaded(machine))},
        creatures={helmsman.name: helmsman},
        sides=(start.side(machine.side),),
        board=board,
        triggers=(),
    )


def steps_to(zone: Box, state: State, machine: Machine) -> dict[Square, int]:
    """How many steps each position is from the zone, if turning were free."""
    footing = state.board.footing(machine.size, machine.gait)
    steps = {at: 0 for at in zone.approaches(machine.size.span).squares() if footing.stands(at)}
    frontier = deque(steps)
    while frontier:
        x, y = at = frontier.popleft()
        for facing in FACINGS:
            to = x + facing.step[0], y + facing.step[1]
            if to not in steps and footing.step(at, facing) < Going.SOLID:
                steps[to] = steps[at] + 1
                frontier.append(to)
    return steps


def drive_carefully(start: State) -> State:
    """Race a lone machine without a check, keeping each round the line that gets nearest on each facing."""
    (machine,), (side,) = start.machines.values(), start.sides
    steps = steps_to(start.board.zones[side.goal.reach], start, machine)
    states = [Game(start, seed=1).state]
    while not any(state.result for state in states):
        options = [
            (state, line)
            for state in states
            for lines in reach(Course(state, state.actor)).values()
            for line in lines.values()
            if not line.risk
        ]
        options.sort(key=lambda option: -steps[option[1].end.at])
        states = []
        for state, line in {line.end.facing: (state, line) for state, line in options}.values():
            for command in (*line.commands, End()):
                state = state if state.result else referee.play(state, command, Cup(1))[0]
            states.append(state)
    return min(states, key=lambda state: steps[state.machines[machine.name].at])


def test_there_are_six_scenarios_with_every_look_and_kind_of_goal() -> None:
    starts = [scenario(id).start for id in IDS]
    goals = [side.goal for start in starts for side in start.sides]
    assert len(starts) >= 6
    assert {start.board.theme for start in starts} >= {"canyon", "ruins", "salt-flats", "quarry"}
    for kind in ("reach", "disable", "lead", "survive"):
        assert any(getattr(goal, kind) for goal in goals), kind


@pytest.mark.parametrize("id", IDS)
def test_a_scenario_is_ready_for_the_menu(id: str) -> None:
    start, blurb = scenario(id).start, scenario(id).blurb
    assert 0 < len(blurb) <= 90
    assert start.name and start.board.name and start.round_limit
    assert len(start.sides) >= 2
    for side in start.sides:
        assert any(creature.side == side.name for creature in start.creatures.values())
        assert (side.goal.survive or 0) <= start.round_limit
    assert all(creature.stats.portrait in PORTRAITS for creature in start.creatures.values())


@pytest.mark.parametrize("id", IDS)
def test_every_machine_starts_with_someone_who_can_work_it(id: str) -> None:
    start = scenario(id).start
    for machine in start.machines.values():
        first = machine.design.stations[0].id
        assert any(rider.place == first and rider.can_drive(machine) for rider in start.riders(machine))


@pytest.mark.parametrize("id", IDS)
def test_a_scenario_in_which_nobody_acts_lasts_to_its_round_limit(id: str) -> None:
    game = Game(scenario(id).start, seed=1)
    while not game.state.result:
        game.play(End())
    assert game.state.round == game.state.round_limit


@pytest.mark.parametrize(("id", "name"), racers())
def test_a_zone_can_be_reached_within_the_round_limit(id: str, name: str) -> None:
    start = alone(scenario(id).start, name)
    assert drive_carefully(start).result == Result(start.sides[0].name, Ending.REACH)


def test_dead_mans_bend_is_a_long_course_on_which_vex_goes_first() -> None:
    start = scenario("dead-mans-bend").start
    assert (start.board.width, start.board.height) == (120, 70)
    assert {Game(start, seed).state.turn.creature for seed in range(5)} == {"Vex"}


@pytest.mark.parametrize(("route", "style"), LINES)
def test_dead_mans_bend_takes_six_to_eight_rounds_by_either_route(route: str, style: str) -> None:
    game = Game(alone(scenario("dead-mans-bend").start, "Jackal"), seed=1)
    rounds = LINES[route, style]
    for number, move in enumerate(", end, ".join(rounds).split(", "), 1):
        play_line(game, number, move)
    assert game.state.result == Result("Runners", Ending.REACH)
    assert 6 <= game.state.round == len(rounds) <= 8
    assert (game.moves[-1].dice_position == game.moves[0].dice_position) or style == "fast"
    visited = [state.machines["Jackal"].box for state in game.states]
    assert [name for name, place in LANDMARKS.items() if any(map(place.overlaps, visited))] == [route]
