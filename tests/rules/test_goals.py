"""How a scenario ends."""

import pytest

from game.rules.grid import Box
from game.rules.refusal import Reason
from game.rules.state import Ending, Goal, Result, Side
from tests.rules.table import Table, bram, driver, jackal, machine, mule, open_ground, rider, thug, vex

BOARD = open_ground(zones={"exit": Box(20, 0, 2, 30)})
RUNNERS = jackal(), vex(side="Red")
RAIDERS = mule(at=(2, 20)), bram(side="Blue")


def contest(goal, *units, theirs=None, **options):
    return Table(*units, board=BOARD, sides=[Side("Red", goal), Side("Blue", theirs or Goal())], **options)


def test_touching_the_zone_wins_and_ends_the_move_there():
    table = contest(Goal(reach="exit"), *RUNNERS, *RAIDERS)
    assert table.play("drive 80").state.result is None
    assert table.play("drive 60").state.result == Result("Red", Ending.REACH)
    assert table["Jackal"].at == (19, 10)
    assert table.refusal("end") is table.refusal("gm damage Vex 1") is Reason.GAME_OVER


def test_only_a_machine_of_its_own_reaches_for_a_side():
    table = contest(Goal(reach="exit"), *RAIDERS, *RUNNERS, thug(at=(20, 0), side="Red")).play("drive 135")
    assert (table.state.result, table["Mule"].at) == (None, (29, 20))


def test_a_side_wins_when_all_its_enemies_are_down():
    table = contest(Goal(), *RUNNERS, *RAIDERS, thug("Bystander"))
    assert table.play("gm damage Bram 100").state.result == Result("Red", Ending.ALL_DOWN)


def test_a_side_with_no_enemies_has_not_beaten_them():
    assert Table(*RUNNERS, sides=[Side("Red", Goal(disable=True, lead=5))]).play("end").state.result is None


@pytest.mark.parametrize(
    "moves",
    [
        "gm damage Mule 90 | mishap=20",
        "gm condition Mule overturned",
        "gm damage Bram 100",
        "end; leave",
        "end; take passenger; end; take helm",
    ],
)
def test_a_machine_is_disabled_when_broken_overturned_driverless_or_taken(moves):
    boarder, passenger = (
        driver("Pip", "Mule", place="passenger", side="Red"),
        rider("Cal", "Mule", side="Blue"),
    )
    table = contest(Goal(disable=True), *RUNNERS, *RAIDERS, boarder, passenger)
    assert table.state.result is None
    assert table.play(moves).state.result == Result("Red", Ending.DISABLE)


def test_every_enemy_machine_must_be_disabled_and_a_siege_weapon_needs_only_a_gunner():
    gun = machine("Gun", "heavy-turret", at=(40, 0)), rider("Gus", "Gun", "siege-weapon", side="Blue")
    table = contest(Goal(disable=True), *RUNNERS, *RAIDERS, *gun)
    assert table.play("gm condition Mule overturned").state.result is None
    assert table.play("gm damage Gus 100").state.result == Result("Red", Ending.DISABLE)


def test_an_enemy_that_never_had_a_machine_cannot_be_disabled():
    assert contest(Goal(disable=True), *RUNNERS, thug(side="Blue")).play("end").state.result is None


@pytest.mark.parametrize(("feet", "result"), [(105, None), (110, Result("Red", Ending.LEAD))])
def test_a_lead_over_every_enemy_counts_at_the_rounds_end(feet, result):
    table = contest(Goal(lead=100), *RUNNERS, *RAIDERS).play(f"drive {feet}; end")
    assert table.state.result is None
    assert table.play("end").state.result == result


def test_surviving_the_last_round_beats_the_round_limit():
    table = contest(Goal(survive=2), *RUNNERS, *RAIDERS, round_limit=2).play("end; end; end")
    assert table.state.result is None
    assert table.play("end").state.result == Result("Red", Ending.SURVIVE)


def test_the_round_limit_is_a_draw():
    table = contest(Goal(), *RUNNERS, *RAIDERS, round_limit=1).play("end; end")
    assert (table.state.result, table.state.round) == (Result(None, Ending.ROUND_LIMIT), 1)


def test_two_wins_at_once_are_a_draw():
    table = contest(Goal(survive=1), *RUNNERS, *RAIDERS, theirs=Goal(survive=1)).play("end; end")
    assert table.state.result == Result(None, Ending.TIE)


def test_a_scenario_without_sides_is_free_play():
    assert Table(*RUNNERS, *RAIDERS).play("gm damage Bram 100; end; end").state.result is None
