"""Why a game ended, and for whom it was a win."""

from dataclasses import replace

import pytest

from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.rules.rolls.dice import Dice
from game.rules.space.grid import Box
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Player
from game.view.view import View
from game.words.account import account
from game.words.chronicle import chronicle
from game.words.log import whole_log
from tests.rules.table import BOW, Table, archer, bram, jackal, mule, open_ground, thug, vex

ROAD = open_ground(zones={"exit": Box(50, 0, 10, 30)})
RAMMED_OVER = "drive 65; turn left 45 | control=5; end; ram 125 | ram=20 save=1 mishap=20; end; end; end"


def chase(blue=Player.HUMAN, red=Player.HUMAN, at=(12, 10)):
    sides = Side("Blue", Goal(reach="exit"), blue), Side("Red", Goal(disable=True), red)
    units = jackal(at=at, side="Blue"), vex(side="Blue"), mule(at=(0, 10), side="Red"), bram(side="Red")
    return Table(*units, board=ROAD, sides=sides)


def why(table):
    return [str(each) for each in account(table.game, len(table.game.moves)).lines()]


def test_a_lost_chase_is_told_from_the_failed_turn_to_the_goal():
    assert why(chase().play(RAMMED_OVER)) == [
        "Round 1: Jackal turned left 45° at Fast and wobbled",
        "Vex's control check: d20 [5] (table) + 5 = 10 vs DC 12: failed",
        "Round 1: Mule rammed Jackal for 20 on a run of 115 ft: overturned",
        "Jackal's save: d20 [1] (table) + 3 = 4 vs DC 10: failed",
        "Red, goal met: Jackal was overturned, and a whole round passed with no recovery.",
        "Blue, goal missed: Jackal was overturned, 120 ft from the exit.",
    ]


def test_a_race_gives_the_gap():
    assert why(chase(at=(40, 10)).play("drive 60")) == [
        "Blue, goal met: Jackal reached the exit in round 1, 235 ft clear of Mule.",
        "Red, goal missed: Jackal was still running.",
    ]


def test_the_last_shot_is_told_with_its_roll():
    table = Table(archer(side="Red"), thug(side="Blue", hp=5), sides=[Side("Red"), Side("Blue")])
    assert why(table.play("attack Thug | attack=15 damage=6")) == [
        "Round 1: Archer shot Thug for 8: down",
        "Archer's attack: d20 [15] (table) + 4 = 19 vs AC 12: hit",
        "Red, goal met: Thug was down, and no enemy was left.",
        "Blue, goal missed: Archer was still up.",
    ]


def test_a_draw_says_what_each_side_missed():
    sides = Side("Blue", Goal(lead=200)), Side("Red", Goal(survive=3))
    table = Table(jackal(side="Blue"), vex(side="Blue"), thug(side="Red"), sides=sides, round_limit=1)
    assert why(table.play("end; end")) == [
        "Blue, goal missed: the lead was 60 ft, with 200 needed.",
        "Red, goal missed: the game did not last the 3 rounds to survive.",
    ]


def test_the_log_and_the_export_say_why():
    game = chase().play(RAMMED_OVER).game
    blow = "Mule rammed Jackal for 20 on a run of 115 ft: overturned"
    assert blow in str(list(whole_log(game))[-1])
    assert blow in chronicle(game, range(1, 3)).split("## Result")[1]


def test_a_seat_is_told_no_roll_and_no_damage_that_it_may_not_know():
    view = View(Match(chase().play(RAMMED_OVER).game), Seat(sides=frozenset(["Red"])))
    assert [(str(each.text), each.roll) for each in view.account().blows][-1] == (
        "Mule rammed Jackal on a run of 115 ft: overturned",
        None,
    )


def test_a_withheld_result_has_no_account():
    match = Match(chase().play(RAMMED_OVER).game)
    match.withholds_results = True
    assert View(match, Seat()).account() is None


@pytest.mark.parametrize(
    ("blue", "red", "has_won"),
    [
        (Player.HUMAN, Player.COMPUTER, False),
        (Player.COMPUTER, Player.HUMAN, True),
        (Player.HUMAN, Player.HUMAN, None),
        (Player.COMPUTER, Player.COMPUTER, None),
    ],
)
def test_a_win_is_a_persons_only_if_they_played_one_side(blue, red, has_won):
    assert View(Match(chase(blue, red).play(RAMMED_OVER).game), GAME_MASTER).has_won is has_won


def test_a_breakdown_is_told_with_the_heaviest_hits_before_it():
    sides = Side("Blue"), Side("Red", Goal(disable=True))
    gunner = archer(side="Red", attacks=[replace(BOW, damage=Dice(1, 20, 2))])
    table = Table(jackal(side="Blue"), vex(side="Blue"), gunner, sides=sides)
    table.play("gm hp Jackal 55")
    for damage in (12, 20, 8, 10):
        table.play(f"end; attack Jackal | attack=19 damage={damage} mishap=20")
        if not table.state.result:
            table.play("end")
    assert [each for each in why(table) if each.startswith("Round")] == [
        "Round 1: Archer shot Jackal for 14",
        "Round 2: Archer shot Jackal for 22",
        "Round 4: Archer shot Jackal for 12: broken down",
    ]


def test_the_way_to_the_exit_stays_the_racers_in_a_pursuers_turn():
    before, after = (
        View(Match(chase().play(moves).game), GAME_MASTER).scene for moves in ("drive 20", "drive 20; end")
    )
    assert after.actor.name == "Bram" and after.goal == before.goal
