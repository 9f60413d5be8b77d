"""Reach on boards with hazards, against the referee's own odds for each line."""

from functools import reduce

import pytest

from game.rules import referee
from game.rules.commands import Drive
from game.rules.driving.course import Course
from game.rules.driving.mishaps import in_turn
from game.rules.driving.reach import merit, reach
from tests.rules.table import Table, apc, dee, jackal, vex


def safest(table):
    found = reach(Course(table.state, table.state.actor))
    return {at: min(lines.values(), key=merit) for at, lines in found.items()}


def odds_along(state, commands):
    return [each.plan.odds(each.before) for each in referee.rehearse(state, commands)]


def test_oil_is_free_at_cruising_and_a_risk_beyond():
    near = safest(Table(jackal(), vex()).play("gm hazard oil 8,10 2 2"))
    far = safest(Table(jackal(), vex()).play("gm hazard oil 20,10 2 2"))
    assert (near[30, 10].risk, far[18, 10].risk) == (0, 0)
    assert far[30, 10].mishaps == pytest.approx((0.7, 0.2, 0.1, 0))


def test_a_hidden_hazard_leaves_no_trace():
    table = Table(jackal(), vex())
    before = safest(table)
    assert safest(table.play("gm hazard oil 20,10 2 2 hidden")) == before


def test_every_line_has_the_odds_that_the_referee_gives_its_moves():
    table = Table(jackal(), vex()).play("gm hazard oil 13,8 4 6; gm hazard caltrops 15,4 3 20")
    lines = [
        line for there in reach(Course(table.state, table.state.actor)).values() for line in there.values()
    ]
    assert len({line.mishaps for line in lines}) > 4
    for line in lines[::7]:
        odds = odds_along(table.state, line.commands)
        assert line.mishaps == pytest.approx(in_turn(each.mishaps for each in odds))


def test_a_vehicle_goes_round_oil_if_it_can_and_over_it_if_it_must():
    table = Table(apc(), dee())
    clear = safest(table)
    lines = safest(table.play(f"gm hazard oil {table['Carrier'].box.width + 1},10 1 1"))
    assert lines.keys() == clear.keys()
    assert lines[2, 10].risk == pytest.approx(referee.odds(table.state, Drive(10)).stakes[0].malfunction)
    assert any(not line.risk and line.commands != clear[at].commands for at, line in lines.items())
    for line in lines.values():
        stakes = [stake for each in odds_along(table.state, line.commands) for stake in each.stakes]
        sound = reduce(lambda so_far, stake: so_far * (1 - stake.malfunction), stakes, 1)
        assert line.risk == pytest.approx(1 - sound)
