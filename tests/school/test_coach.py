"""The coach's figures, against values worked out by hand and against played games.

Jackal is a Skirmisher: 60 ft a segment. Vex has +5, so a Fast turn is 70% clean, 20% wobble, 10% skid.
"""

import json
from contextlib import suppress
from random import Random
from statistics import fmean, stdev

import pytest
from typer.testing import CliRunner

from game.bot import decide
from game.cli import app
from game.files.saving.saves import write_save
from game.rules.commands import End
from game.rules.driving.helm import TurnKind
from game.rules.events import Mishap, Mishapped
from game.rules.game import Game
from game.rules.refusal import Refusal
from game.rules.space.board import Board
from game.rules.space.grid import Box
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Style
from game.school import coach_words as words
from game.school.coach import advise
from game.school.coach_advice import NoLine
from game.school.coach_review import par, review, review_all
from game.school.tips import tips_on
from tests.rules.random_games import rulings
from tests.rules.table import Table, apc, bram, dee, jackal, mule, pip, thug, vex

SIDES = Side("Blue", Goal("exit")), Side("Red")


def corridor(feet):
    """Two squares wide, with the zone so far from Jackal's nose."""
    width = 2 + feet // 5
    return Board(("." * width,) * 2, zones={"exit": Box(width - 1, 0, 1, 2)})


def corner(east, south):
    """So many feet east to the corner, and then so many south to the zone."""
    width, rows = 2 + east // 5, south // 5
    grid = ("." * width,) * 2 + ("#" * (width - 2) + "..",) * rows
    return Board(grid, zones={"exit": Box(width - 2, rows + 1, 2, 1)})


def race(board, *others, parts=(), dex=16, **rig):
    helmsman = vex(side="Blue", dex=dex)
    return Table(jackal(*parts, at=(0, 0), side="Blue", **rig), helmsman, *others, board=board, sides=SIDES)


def graded(table, moves):
    return review(table.play(moves).game, "Jackal")


def lost(table, moves):
    return pytest.approx([turn.lost for turn in graded(table, moves).turns], abs=2e-3)


# Round the corner of `corner(100, 200)`, 180 ft are left after a Fast turn and 200 ft after a skid. From
# there S needs 2 rounds; SE, E, SW and W a careful turn and 140 ft, 2 rounds; and NE, N and NW 3.
SPUN = (5 * 2 + 3 * 3) / 8
GAMBLE = 1 + 0.7 * 1 + 0.2 * 2 + 0.1 * (1 + SPUN)
FAST = "drive 100; turn right 90 | control={} skid=1"


@pytest.mark.parametrize(("feet", "rounds"), [(5, 1), (180, 1), (185, 2), (360, 2), (365, 3)])
def test_a_straight_takes_a_round_for_each_three_segments(feet, rounds):
    assert par(race(corridor(feet)).state, "Jackal") == rounds


def test_par_knows_the_load_and_the_frame_and_ignores_other_units():
    assert par(race(corridor(245), overloaded=True).state, "Jackal") == 3
    assert par(race(corridor(180), thug(at=(9, 0))).state, "Jackal") == 1
    carrier = Table(apc(at=(0, 0), side="Blue"), dee(side="Blue"), board=wide(), sides=SIDES)
    assert par(carrier.state, "Carrier") == -(-(39 - 2) * 5 // carrier["Carrier"].design.speed)


def wide():
    return Board(("." * 40,) * 8, zones={"exit": Box(39, 0, 1, 8)})


def test_par_for_a_corner_is_the_careful_turn_or_the_gamble_whichever_is_less():
    assert par(race(corner(50, 190)).state, "Jackal") == 2
    assert par(race(corner(100, 200)).state, "Jackal") == pytest.approx(GAMBLE, abs=2e-3)


def test_a_wobble_costs_nothing_when_the_open_segment_reaches_the_zone():
    # After a skid, five facings finish in a round, and three need two.
    rounds = 1 + 0.1 * (1 + (5 * 1 + 3 * 2) / 8)
    assert par(race(corner(100, 20)).state, "Jackal") == pytest.approx(rounds, abs=2e-3)


def test_dawdling_loses_only_the_rounds_that_it_costs():
    assert lost(race(corridor(360)), "drive 180; end; drive 180") == [0, 0]
    assert lost(race(corridor(360)), "drive 175; end; end; drive 180; end; drive 5") == [1, 1, 0, 0]
    assert lost(race(corridor(300)), "drive 120; end") == [0]


@pytest.mark.parametrize(
    ("moves", "turns"),
    [
        (FAST.format(20) + "; drive 20; end", 1),
        (FAST.format(6) + "; drive 20; end; end; drive 180", 3),
        (FAST.format(1) + "; end; end", 2),
    ],
)
def test_the_best_line_loses_nothing_whatever_the_dice(moves, turns):
    assert lost(race(corner(100, 200)), moves) == [0] * turns


def test_passing_up_a_good_gamble_loses_the_difference():
    assert lost(race(corner(100, 200)), "drive 100; end") == [3 - GAMBLE]


@pytest.mark.parametrize("after", ["20; drive 60; end", "6; drive 60; end", "1; end", "20"])
def test_a_needless_gamble_loses_the_same_on_any_dice(after):
    moves = f"drive 50; segment; turn right 90 | skid=1 control={after}"
    assert lost(race(corner(50, 190)), moves) == [GAMBLE - 2]


@pytest.mark.parametrize("control", [20, 6])
def test_stopping_short_after_the_check_is_weighed_by_the_chance_of_getting_there(control):
    assert lost(race(corner(100, 200)), FAST.format(control) + "; end") == [0.9]


def test_a_rollover_is_graded_as_its_choice_was_and_leaves_no_result():
    clean = graded(
        race(corner(50, 190), dex=6), "drive 50; segment; turn right 90 | control=20; drive 60; end"
    )
    rolled = graded(race(corner(50, 190), dex=6), "drive 50; segment; turn right 90 | control=1; end; end")
    assert [turn.lost for turn in rolled.turns] == [pytest.approx(clean.lost), 0]
    assert (rolled.turns[0].mishap, rolled.result, rolled.luck) == (Mishap.ROLLOVER, None, None)
    assert words.ledger(rolled)[-1] == ("Result", "no finish")


def test_a_collision_is_charged_its_risk_and_not_its_outcome():
    def ramming(dice):
        board = corner(100, 200)
        walled = Board(tuple(row + "#" for row in board.rows), zones=board.zones)
        return graded(race(walled), f"ram 105 | {dice}; end").lost

    assert ramming("ram=10") == pytest.approx(ramming("ram=60 mishap=6"))
    assert ramming("ram=10") > 3 - GAMBLE


def test_a_turn_that_is_not_over_is_credited_with_the_best_way_on():
    assert lost(race(corridor(360)), "drive 60") == [0]
    assert lost(race(corridor(360)), "dodge") == [1]


def test_the_game_master_s_blow_is_luck():
    assert lost(race(corridor(360)), "drive 60; gm damage Jackal 20 | mishap=1 skid=1; end; end") == [0, 0]
    assert lost(race(corridor(360)), "drive 60; gm damage Jackal 60; end") == [0]


@pytest.mark.parametrize(
    ("dice", "mishap"),
    [
        ("1; gm reroll control | control=20; drive 20", Mishap.NONE),
        ("20; gm reroll control | control=1", Mishap.SKID),
    ],
)
def test_a_check_rolled_again_is_one_choice_with_its_last_outcome(dice, mishap):
    moves = f"drive 100; turn right 90 | control={dice}; end"
    (turn,) = graded(race(corner(100, 200)), moves).turns
    assert (turn.lost, turn.mishap, turn.driven.route.mishaps[0]) == (0, mishap, pytest.approx(0.7))


def test_driving_on_after_a_skid_has_been_rolled_again_is_graded():
    assert lost(race(corner(100, 200)), FAST.format(1) + "; gm reroll control | control=20; end") == [0.9]


@pytest.mark.parametrize(
    "word",
    ["gm move Jackal 0,0", "gm face Jackal W", "gm add raider at 15,0", "gm remove Vex", "gm remove Jackal"],
)
def test_a_board_that_the_game_master_changes_in_mid_turn_is_luck(word):
    table = race(corridor(360), thug(at=(70, 0), side="Red"))
    assert lost(table, f"drive 60; {word}; end") == [0]
    assert [each.machine for each in review_all(table.game)] == ["Jackal"]


def test_a_machine_that_joins_in_mid_game_is_reviewed_from_when_it_has_a_helmsman():
    table = race(wide())
    table.play("gm add Van as skirmisher at 2,5 side Blue")
    table.play("gm add Ada as driver aboard Van station helm side Blue; gm turn Ada; end")
    late = review_all(table.game)[1]
    assert (late.machine, late.par, [turn.lost for turn in late.turns]) == ("Van", 1, [1])


@pytest.mark.parametrize("seed", range(8))
def test_the_review_and_the_tips_hold_through_any_of_the_game_masters_words(seed):
    chance = Random(seed)
    game = race(corner(100, 400), thug(at=(20, 60), side="Red")).game
    for _ in range(40):
        with suppress(Refusal):
            is_playing = game.state.actor and not game.state.result and chance.random() < 0.5
            command = (
                decide(game.state, Style.BALANCED).command
                if is_playing
                else chance.choice(list(rulings(chance, game)))
            )
            tips_on(game.play(command).events, game.state, persons_turn=True)
    for each in review_all(game):
        for turn in each.turns:
            assert each.machine in game.states[turn.move].machines and words.verdict(turn)
            assert 0 <= turn.lost < 40


@pytest.mark.parametrize(
    "after",
    [
        "gm play-on",
        "gm play-on; drive 5; end; end; end",
        "gm play-on; drive 80; end; end",
        "gm play-on; gm condition Jackal overturned; end",
        "gm play-on; gm remove Jackal",
        "gm goal Blue reach far; gm play-on; drive 5; end; end; drive 180",
    ],
)
def test_nothing_after_the_finish_is_graded(after):
    result = graded(race(two_zones()), f"drive 100; {after}")
    assert (result.par, result.lost, result.luck, result.result) == (1, 0, 0, 1)
    assert (result.finished, len(result.turns)) == (True, 1)


def two_zones():
    """They are 100 and 300 ft from Jackal's nose."""
    return Board(("." * 80,) * 2, zones={"exit": Box(21, 0, 1, 2), "far": Box(61, 0, 1, 2)})


@pytest.mark.parametrize(
    ("moves", "losses", "luck", "rounds", "finished"),
    [
        ("gm goal Blue reach far; drive 180; end", [0], 1, 2, False),
        ("drive 60; gm goal Blue reach far; drive 40; end", [0], 2, 3, False),
        ("drive 60; gm goal Blue reach far; drive 120; end; drive 120", [0, 0], 1, 2, True),
        ("drive 60; end; gm goal Blue reach far; end; drive 180; end; drive 60", [1, 1, 0, 0], 1, 4, True),
        ("drive 60; gm goal Blue none; drive 40; end", [0], None, None, False),
        ("drive 60; gm side Jackal Red; end", [0], None, None, False),
    ],
)
def test_a_change_of_zone_is_luck(moves, losses, luck, rounds, finished):
    result = graded(race(two_zones()), moves)
    assert [turn.lost for turn in result.turns] == losses
    assert (result.par, result.luck, result.result, result.finished) == (1, luck, rounds, finished)


@pytest.mark.parametrize(("rest", "losses", "rounds"), [("drive 40", [0], 1), ("end; drive 40", [1, 0], 2)])
def test_a_race_is_graded_through_a_result_that_was_played_past(rest, losses, rounds):
    table = race(two_zones(), thug(at=(70, 0), side="Red"))
    result = graded(table, f"drive 60; gm damage Thug 100; gm play-on; {rest}")
    assert [turn.lost for turn in result.turns] == losses
    assert (result.luck, result.result, result.finished) == (0, rounds, True)


def test_a_machine_that_is_in_its_zone_and_not_running_has_not_finished():
    result = graded(race(two_zones()), "gm condition Jackal overturned; gm move Jackal 20,0")
    assert (result.finished, result.result) == (False, None)


def test_a_turn_cut_short_by_a_skid_says_that_the_rest_is_not_graded():
    skidded, whole = (
        graded(race(corner(100, 200)), moves + "; end").turns[0]
        for moves in (FAST.format(1), FAST.format(20) + "; drive 20")
    )
    assert "is not graded" in words.verdict(skidded) and "no line was better" in words.verdict(whole)


def test_other_creatures_turns_are_passed_over_and_a_blocked_road_is_nobody_s_fault():
    table = race(corridor(360), pip(side="Blue"), thug(at=(14, 0), side="Red"))
    result = graded(table, "drive 60; end; end; end")
    assert [turn.lost for turn in result.turns] == [0]
    assert (result.par, result.result, result.luck) == (2, 3, 1)


def test_par_decisions_and_luck_add_up_to_the_result():
    result = graded(race(corner(100, 200)), "end; " + FAST.format(6) + "; drive 20; end; end; drive 180")
    assert (result.finished, result.result, result.lost) == (True, 4, pytest.approx(1))
    assert result.luck == pytest.approx(3 - GAMBLE, abs=2e-3)
    assert [value for _, value in words.ledger(result)] == ["2.44", "+1", "+0.56", "4"]
    assert words.ledger(result)[2][0] == "Bad luck"


def test_par_matches_simulated_play():
    start = race(corner(100, 200)).game.start
    taken = [rounds_on_the_coach_s_line(Game(start, seed)) for seed in range(225)]
    assert fmean(taken) == pytest.approx(GAMBLE, abs=3 * stdev(taken) / 15)


def rounds_on_the_coach_s_line(game):
    while not game.state.result:
        advice = advise(game.state)
        for command in (advice.options[0].route.commands if advice.options else ()) or [End()]:
            if any(isinstance(event, Mishapped) for event in game.play(command).events):
                break
    assert review(game, next(iter(game.state.machines))).lost == 0
    return game.state.round


def test_compare_has_each_kind_of_turn_with_its_ground_and_risk():
    options = advise(race(corner(100, 200), parts=["drift-rig"]).state).options
    assert {option.route.turn for option in options} == {None, *TurnKind} - {TurnKind.FREE}
    best = options[0]
    assert (best.route.turn, best.gained, words.risk(best.route)) == (TurnKind.FAST, 120, "30% mishap")
    assert words.directions(best.route) == "Drive 100 ft, turn right 90°, drive 20 ft"


@pytest.mark.parametrize("feet", [30, 100, 400])
@pytest.mark.parametrize("others", [(), (thug(at=(6, 1)),)])
def test_every_line_offered_can_be_played(feet, others):
    for option in advise(race(corridor(feet), *others).state).options:
        table = race(corridor(feet), *others)
        for command in option.route.commands:
            table.game.play(command, {("control", None): 20})
        assert table["Jackal"].at == option.route.path[-1]


def test_a_side_with_no_zone_is_told_so_and_shown_the_computer_s_choice():
    units = mule(at=(0, 0), side="Red"), bram(side="Red"), jackal(at=(20, 0), side="Blue"), vex(side="Blue")
    table = Table(*units, board=wide(), sides=SIDES)
    advice = advise(table.state)
    assert not advice.options and "Mule has no zone to reach" in advice.note
    assert advice.suggestion.feet
    assert [each.machine for each in review_all(table.game)] == ["Jackal"]
    with pytest.raises(NoLine, match="grades a race to a zone"):
        review_all(Table(jackal(), vex()).game)


@pytest.fixture
def coach(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")

    def run(table, moves, *flags):
        write_save(table.game, tmp_path / "game.json")
        line = ["coach", str(tmp_path / "game.json"), "-", *flags]
        return CliRunner().invoke(app, line, input=moves.replace("; ", "\n"), catch_exceptions=False)

    return run


def test_the_command_prints_json_or_words(coach):
    report = json.loads(coach(race(corner(100, 200)), "drive 100; end", "--json").stdout)
    assert (report["par"], report["lost"]) == (pytest.approx(GAMBLE), [pytest.approx(3 - GAMBLE)])
    assert (
        "Gave away 0.56 rounds. The gamble is worth" in coach(race(corner(100, 200)), "drive 100; end").stdout
    )
    assert json.loads(coach(race(corridor(360)), "", "--json").stdout)["lost"] == []


def test_a_save_is_graded_from_where_it_stands(coach):
    table = race(corner(100, 200)).play("end; " + FAST.format(6))
    report = json.loads(coach(table, "end; end", "--json").stdout)
    assert (report["par"], report["lost"], report["luck"]) == (3, [1, 0], 0)


def test_a_gunner_s_machine_is_graded_too(coach):
    table = race(corridor(360), pip(side="Blue", initiative=200))
    report = json.loads(coach(table, "end; drive 180; end", "--json").stdout)
    assert (report["par"], report["lost"]) == (2, [0])


@pytest.mark.parametrize(
    ("table", "moves", "message"),
    [
        (race(Board(("...#...",) * 2, zones={"exit": Box(6, 0, 1, 2)})), "end", "there is no way"),
        (race(corridor(60), hp=0), "end", "broken down"),
        (race(corridor(60), conditions=["overturned"]), "end", "overturned"),
        (Table(jackal(), vex()), "end", "no zone to reach"),
        (race(corridor(60), thug(at=(9, 0), initiative=200)), "end", "--machine"),
        (race(corridor(60)).play("drive 60"), "", "The game is over"),
        (race(corridor(360)), "end; drive 200", "line 2"),
    ],
)
def test_what_cannot_be_graded_gets_one_message(coach, table, moves, message):
    result = coach(table, moves, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr and len(result.stderr.splitlines()) == 1
