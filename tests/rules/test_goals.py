"""How a scenario ends."""

import re

import pytest

from game.rules.commands import GmGoal
from game.rules.refusal import Reason
from game.rules.space.grid import Box
from game.rules.state import Ending, Result
from game.rules.turns import goals
from game.rules.turns.sides import Goal, Side
from game.words.log import entries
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


STOPPINGS = [
    "gm condition Mule overturned",
    "gm damage Bram 100",
    "gm condition Bram stunned",
    "end; leave",
    "end; take passenger; end; take helm",
]


def hunted():
    boarder = driver("Pip", "Mule", place="passenger", side="Red")
    return contest(Goal(disable=True), *RUNNERS, *RAIDERS, boarder, rider("Cal", "Mule", side="Blue"))


def end_round(table):
    number = table.state.round
    while table.state.round == number and not table.state.result:
        table.play("end")
    return table


def test_a_machine_at_0_hp_is_disabled_at_once():
    assert hunted().play("gm damage Mule 90 | mishap=20").state.result == Result("Red", Ending.DISABLE)


@pytest.mark.parametrize("moves", STOPPINGS)
def test_one_that_is_overturned_driverless_or_taken_is_disabled_after_a_whole_round(moves):
    table = hunted()
    assert goals.countdowns(table.state) == {}
    assert goals.countdowns(table.play(moves).state) == {"Red": 2}
    assert (end_round(table).state.result, goals.countdowns(table.state)) == (None, {"Red": 2})
    assert (end_round(table).state.result, table.state.round) == (Result("Red", Ending.DISABLE), 2)


def test_running_for_a_moment_buys_another_whole_round():
    table = end_round(hunted().play("gm damage Bram 100"))
    assert goals.countdowns(table.play("gm heal Bram 1").state) == {}
    assert goals.countdowns(table.play("gm damage Bram 1").state) == {"Red": 3}
    assert end_round(table).state.result is None
    assert end_round(table).state.result == Result("Red", Ending.DISABLE)


def test_the_log_tells_of_the_countdown():
    table = end_round(hunted().play("gm damage Bram 100")).play("gm heal Bram 1")
    log = "\n".join(str(each) for told in map(entries, table.game.states, table.game.moves) for each in told)
    assert re.findall("end of round 2|end of this round|countdown stops", log) == [
        "end of round 2",
        "end of this round",
        "countdown stops",
    ]


def countdowns_told(table):
    told = (each for told in map(entries, table.game.states, table.game.moves) for each in told)
    return [str(each.lines[-1]) for each in told if str(each.title) == "Countdown"]


@pytest.mark.parametrize(
    ("word", "told", "last_round", "result"),
    [
        ("gm limit 1", "The round limit comes first: a draw", 1, Result(None, Ending.ROUND_LIMIT)),
        ("gm limit 2", "Red will win at the end of round 2", 2, Result("Red", Ending.DISABLE)),
        ("gm goal Blue survive 1", "Blue will win at the end of this", 1, Result("Blue", Ending.SURVIVE)),
        ("gm goal Blue survive 2", "Red will win at the end of round 2", 2, Result("Red", Ending.DISABLE)),
        ("gm goal Blue disable; gm damage Vex 100", "can only draw", 2, Result(None, Ending.TIE)),
    ],
)
@pytest.mark.parametrize("order", ["{}; gm damage Bram 100", "gm damage Bram 100; {}"])
def test_the_countdown_tells_of_the_ending_that_comes(word, told, last_round, result, order):
    table = hunted().play(order.format(word))
    assert told in countdowns_told(table)[-1]
    assert goals.countdowns(table.state)["Red"] == last_round
    assert (end_round(end_round(table)).state.result, table.state.round) == (result, last_round)


def test_lifting_the_round_limit_brings_the_win_back():
    table = hunted().play("gm limit 1; gm damage Bram 100; end; gm limit none")
    assert countdowns_told(table) == [
        "The round limit comes first: a draw at the end of this round, before Red can win by disabling.",
        "Red will win at the end of round 2, unless Mule runs again.",
    ]


def test_every_enemy_machine_must_be_disabled_and_a_siege_weapon_needs_only_a_gunner():
    gun = machine("Gun", "heavy-turret", at=(40, 0)), rider("Gus", "Gun", "siege-weapon", side="Blue")
    table = contest(Goal(disable=True), *RUNNERS, *RAIDERS, *gun).play("gm condition Mule overturned")
    assert end_round(end_round(table)).state.result is None
    assert end_round(table.play("gm damage Gus 100")).state.result is None
    assert end_round(table).state.result == Result("Red", Ending.DISABLE)


def test_only_a_running_machine_reaches_or_leads():
    parked = machine("Van", "hauler", at=(20, 0), side="Red")
    table = contest(Goal(reach="exit", lead=50), *RUNNERS, *RAIDERS, parked)
    assert end_round(table).state.result is None
    assert table.play("gm seat Vex Van helm; end").state.result == Result("Red", Ending.REACH)


def test_an_empty_enemy_machine_does_not_spoil_a_lead():
    empty = machine("Van", "hauler", at=(20, 14), side="Blue")
    table = contest(Goal(lead=90), *RUNNERS, *RAIDERS, empty).play("drive 110; end; end")
    assert table.state.result == Result("Red", Ending.LEAD)


def test_surviving_yields_to_any_other_win():
    table = contest(Goal(lead=100), *RUNNERS, *RAIDERS, theirs=Goal(survive=1)).play("drive 120; end; end")
    assert table.state.result == Result("Red", Ending.LEAD)


@pytest.mark.parametrize(
    ("goal", "moves", "round_after"),
    [
        (Goal(reach="exit"), "drive 120", 1),
        (Goal(disable=True), "gm hp Mule 0", 1),
        (Goal(disable=True), "gm hp Bram 0", 1),
        (Goal(lead=100), "drive 120; end; end", 2),
        (Goal(survive=1), "end; end", 2),
    ],
)
def test_playing_on_sets_aside_the_result_and_what_gave_it(goal, moves, round_after):
    table = contest(goal, *RUNNERS, *RAIDERS)
    assert table.refusal("gm play-on") is Reason.NOT_OVER
    assert table.play(moves).state.result.winner == "Red"
    assert (table.play("gm play-on").state.round, table.state.turn.creature) == (round_after, "Vex")
    if moves != "gm hp Bram 0":
        assert end_round(end_round(table)).state.result is None
    assert table.play("gm goal Red lead 1000; end").state.result is None


def test_playing_on_past_the_round_limit_lifts_it_and_keeps_the_goals():
    table = contest(Goal(reach="exit"), *RUNNERS, *RAIDERS, round_limit=1).play("end; end; gm play on")
    assert (table.state.round, table.state.round_limit) == (2, None)
    assert table.play("drive 120").state.result == Result("Red", Ending.REACH)


def test_goals_and_the_limit_can_be_changed_in_play():
    table = contest(Goal(reach="exit"), *RUNNERS, *RAIDERS, round_limit=1)
    table.play("gm goal red none; GM Goal Blue reach Exit survive 2 rounds; gm limit 3; drive 120")
    assert (table["Jackal"].at, table.state.side("Blue").goal) == ((26, 10), Goal("exit", survive=2))
    assert end_round(end_round(table)).state.result == Result("Blue", Ending.SURVIVE)


def test_a_goal_gives_a_side_of_a_free_game_something_to_win():
    table = Table(*RUNNERS, *RAIDERS, board=BOARD).play("gm goal Red reach exit; drive 120")
    assert table.state.result == Result("Red", Ending.REACH)
    assert Table(*RUNNERS).refusal(GmGoal("Red", Goal("exit"))) is Reason.NO_SUCH_ZONE
    assert Table(*RUNNERS).refusal(GmGoal("Blue", Goal())) is Reason.NO_SUCH_SIDE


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
