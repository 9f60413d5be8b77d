"""The reach overlay, and whose turn can be skipped."""

import pytest

from game.rules import options, referee
from game.rules.commands import Drive, Segment, Steer
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.rolls.dice import Cup, Roll
from game.rules.space.grid import Facing
from tests.rules.table import BOW, Table, apc, dee, drawn, jackal, mule, pip, thug, vex


def overlay(table):
    return reach(Course(table.state, table.state.actor))


def every_ending(state):
    """The least risk of ending at each position and facing, by trying every order of moves."""
    least, seen, frontier = {}, set(), [(state, 0.0)]
    while frontier:
        state, risk = frontier.pop()
        rig = state.machines["Jackal"]
        if (key := (rig.at, rig.facing, state.turn.spent, state.turn.odd_diagonal, risk)) in seen:
            continue
        seen.add(key)
        least[rig.at, rig.facing] = min(risk, least.get((rig.at, rig.facing), 1))
        for move in (Drive(5), Drive(10), Segment(), Steer(-90), Steer(-45), Steer(45), Steer(90)):
            if referee.refusal(state, move) is None:
                after, _ = referee.play(state, move, Cup(0, table={(Roll.CONTROL, None): 20}))
                frontier.append((after, risk + referee.odds(state, move).risk))
    return least


@pytest.mark.parametrize("rules", [{}, {"diagonals": "5-10-5", "turn_mid_segment": False}])
def test_the_overlay_has_every_ending_at_its_least_risk(rules):
    board = drawn("..mmmmmmmmm. " * 5 + "..mmm#mmmmm. " + "mmmmmmmmmmmm " * 5)
    table = Table(jackal("drift-rig", at=(0, 0)), vex(), board=board, **rules)
    shown = {
        (at, facing): line.risk for at, lines in overlay(table).items() for facing, line in lines.items()
    }
    assert shown == pytest.approx(every_ending(table.state))


def test_a_fast_turn_early_on_commits_its_second_segment_outright():
    line = overlay(Table(jackal(), vex()))[4, 22][Facing.S]
    assert (line.commands, line.risk) == ((Drive(10), Segment(), Steer(90), Drive(60)), pytest.approx(0.3))


def test_a_vehicle_reaches_everywhere_within_its_speed_by_a_plain_line():
    found = overlay(Table(apc(), dee()))
    assert set(found) == {(x, y) for x in range(21) for y in range(27)}
    assert max(len(line.corners) for lines in found.values() for line in lines.values()) == 2


@pytest.mark.parametrize(
    ("other", "is_idle"), [({"side": "Blue"}, True), ({"side": "Blue", "hp": 0}, False), ({}, False)]
)
def test_a_grappler_is_not_idle_with_a_hulk_in_range(other, is_idle):
    rig, grappler = jackal("grapple-rig", side="Blue"), pip(side="Blue", place="grapple-rig")
    table = Table(rig, grappler, vex(side="Blue"), mule(at=(8, 10), **other))
    assert options.is_idle(table.state) == is_idle


def test_a_rider_with_nothing_to_do_is_idle():
    def is_idle(**passenger):
        return options.is_idle(Table(jackal(), pip(side="Red", **passenger), vex(), thug(side="Blue")).state)

    assert is_idle()
    assert not is_idle(attacks=[BOW])
    assert not is_idle(conditions=["prone"])


def test_a_helmsman_a_walker_and_a_would_be_boarder_are_never_idle():
    boarder = jackal(), pip(side="Red"), vex(), mule(at=(4, 10), side="Blue")
    assert not any(options.is_idle(Table(*units).state) for units in [(jackal(), vex()), (thug(),), boarder])
