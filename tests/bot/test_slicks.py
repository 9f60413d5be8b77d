"""The racing line and the computer's driving, among hazards and on a board that changes."""

from dataclasses import replace

import pytest

from game.bot import decide
from game.bot.racing_line import best_line, expected_rounds, racing_line, ranked_lines, rounds_after
from game.bot.tables.ground import chart_of
from game.rules import referee
from game.rules.commands import End, Ram
from game.rules.driving.mishaps import in_turn
from game.rules.events import PatchMet
from game.rules.space.board import Board
from game.rules.space.grid import Box, Facing
from tests.bot.scenes import EXIT, RACE, ROAD, blue, dee, kinds, rounds, scene, turn, vex
from tests.rules.table import apc, jackal, open_ground

CORRIDOR = Board(("#" * 74,) * 10 + ("." * 74,) * 2, zones={"exit": Box(72, 10, 2, 2)})


def racing(*moves, board=ROAD, at=(2, 10), dex=16, parts=(), **rules):
    table = scene(jackal(*parts, at=at), vex(dex=dex), board=board, sides=RACE, **rules)
    for move in moves:
        table.play(move)
    return table


def dropped(table):
    """As if a crew had left every hazard."""
    board = table.state.board
    table.state.board = board.with_patches(replace(each, source="Vex") for each in board.patches)
    return table


def test_a_check_that_is_worth_its_risk_is_priced():
    # It is two rounds at Full Tilt, and three for a rig that wobbles or stops short of the oil.
    table = racing("gm hazard oil 22,10 3 2", board=CORRIDOR)
    best = best_line(table.state)
    assert best.mishaps == pytest.approx((0.7, 0.2, 0.1, 0), abs=1e-6)
    assert 2.3 < best.rounds < 3
    assert racing_line(table.state, table["Jackal"]).rounds((2, 10), Facing.E) == pytest.approx(
        best.rounds, 0.01
    )
    assert "hazard" in decide(table.state).reason


def test_a_poor_driver_stops_short_and_crosses_at_cruising():
    table = racing("gm hazard oil 22,10 3 2", board=CORRIDOR, dex=1)
    assert expected_rounds(table.state) == 3
    rounds(table, 3)
    assert table.state.result.winner == "Red" and not table.events(PatchMet)


@pytest.mark.parametrize("laid", [lambda table: table, dropped])
def test_it_goes_round_when_that_costs_nothing(laid):
    table = laid(racing("gm hazard oil 22,9 3 4", at=(7, 10), parts=("drift-rig",), dex=4))
    rounds(table, 3)
    assert table.state.result.winner == "Red" and not table.events(PatchMet)


@pytest.mark.parametrize("diagonals", ["5-5-5", "5-10-5"])
@pytest.mark.parametrize("laid", [lambda table: table, dropped])
def test_every_line_is_worth_what_its_moves_are(laid, diagonals):
    hazards = "gm hazard oil 13,8 4 6", "gm hazard caltrops 15,4 3 20", "gm hazard grease 24,6 2 9"
    state = laid(racing(*hazards, parts=("drift-rig",), diagonals=diagonals)).state
    lines = list(ranked_lines(state))
    assert len({round(line.mishaps[0], 4) for line in lines}) > 5
    for line in lines[:: len(lines) // 60]:
        odds = (each.plan.odds(each.before).mishaps for each in referee.rehearse(state, line.commands))
        assert line.mishaps == pytest.approx(in_turn(odds), abs=1e-5)
        assert line.rounds == pytest.approx(rounds_after(state, [*line.commands, End()]), abs=1e-3)


@pytest.mark.parametrize("at", [(2, 10), (9, 12), (13, 9), (16, 20), (20, 3)])
def test_the_table_agrees_with_a_turn_worked_out_exactly(at):
    table = racing("gm hazard oil 14,0 4 30", "gm hazard caltrops 36,5 3 25", at=at)
    solved = racing_line(table.state, table["Jackal"]).rounds(at, Facing.E)
    assert solved == pytest.approx(expected_rounds(table.state), abs=0.05)


def test_nothing_is_solved_again_for_smoke_or_what_a_crew_drops():
    def known(table):
        return chart_of(table.state.board), racing_line(table.state, table["Jackal"])

    bare = known(racing())
    assert known(racing("gm hazard smoke 20,10 3 3", "gm hazard fire 30,10 2 2")) == bare
    assert known(dropped(racing("gm hazard oil 20,10 3 3", "gm hazard web 30,10 2 2"))) == bare
    assert known(racing("gm hazard oil 20,10 3 3 for 1")) == bare
    oiled = known(racing("gm hazard oil 20,10 3 3"))
    assert oiled[0] is bare[0] and oiled[1] is not bare[1]
    assert known(racing("gm hazard smoke 5,5 1 1", "gm hazard oil 20,10 3 3 for 9")) == oiled


def test_a_vehicle_goes_round_oil_but_crosses_it_on_the_only_road():
    def driven(oil):
        table = scene(apc(at=(40, 10)), dee(), board=ROAD, sides=RACE).play(oil)
        rounds(table, 6)
        return table

    assert not driven("gm hazard oil 48,10 2 2").events(PatchMet)
    assert driven("gm hazard oil 48,10 2 2").state.result.winner == "Red"
    assert driven("gm hazard oil 48,0 2 30").events(PatchMet)


def test_it_takes_the_long_way_when_the_bridge_falls():
    board = open_ground(("v", 40, 0, 3, 8), ("v", 40, 14, 3, 10), zones=EXIT)
    table = racing(board=board)
    turn(table)
    rounds(table.play("gm paint chasm 40,8 3 6"), 12)
    assert table.state.result.winner == "Red"


def test_it_turns_and_fights_when_its_zone_is_cut_off():
    table = scene(jackal(side="Red"), vex(), blue(at=(20, 20), hp=10), board=ROAD, sides=RACE)
    assert Ram in kinds(rounds(table.play("gm paint chasm 40,0 3 30"), 4))
