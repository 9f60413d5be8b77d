from functools import cache

import pytest

from game.rules.commands import Drive, End, Steer
from game.rules.driving.helm import TurnKind
from game.rules.game import Game
from game.school import coach_words as words
from game.school.coach_review import par, review
from game.school.drills import MARGIN, RIG, make_drill, praise, stars
from tests.rules.table import CATALOGUE

NUMBERS = range(1, 25)


@cache
def drill(number):
    return make_drill(number, CATALOGUE)


def test_a_number_always_makes_the_same_drill_and_no_other_s():
    assert make_drill(7, CATALOGUE) == drill(7)
    assert len({drill(number).start.board.rows for number in NUMBERS}) == len(NUMBERS)


def test_the_careful_turn_is_right_in_some_and_the_gamble_in_others():
    answers = [drill(number).answer for number in NUMBERS]
    assert min(answers.count(TurnKind.CAREFUL), answers.count(TurnKind.FAST)) >= len(NUMBERS) / 4


@pytest.mark.parametrize("number", NUMBERS)
def test_only_the_right_kind_of_turn_earns_three_stars_whatever_the_dice(number):
    puzzle = drill(number)
    assert puzzle.par == pytest.approx(par(Game(puzzle.start, 0).state, RIG))
    assert ("gamble pays" in puzzle.explanation) == (puzzle.answer is TurnKind.FAST)
    for option in puzzle.options:
        assert not option.route.mishaps[3]
        losses = [lost_by(puzzle, option, control) for control in (1, 8, 20)]
        assert losses == pytest.approx([option.rounds - puzzle.par] * 3, abs=0.01)
        assert stars(losses[0]) == 3 if option is puzzle.options[0] else losses[0] > MARGIN - 0.01


def lost_by(puzzle, option, control):
    game = Game(puzzle.start, 0)
    for command in option.route.commands:
        if not game.state.turn.halt:
            game.play(command, {("control", None): control})
    if not game.state.result:
        game.play(End())
    return review(game, RIG).lost


def test_stars_fall_as_rounds_are_given_away():
    assert [stars(lost) for lost in (0, MARGIN, 1)] == [3, 2, 1]


def test_a_drills_explanation_gives_the_margin_that_its_columns_show():
    assert [round(option.rounds, 2) for option in drill(1).options[:2]] == [2.22, 2.66]
    assert "by 0.44 rounds" in drill(1).explanation


def test_a_near_miss_is_not_called_the_best_line_and_its_figures_add_up():
    game = Game(drill(1).start, 0)
    for command in (Drive(35), Steer(-90), Drive(10), End()):
        game.play(command)
    graded = review(game, RIG)
    (turn,) = graded.turns
    assert [words.figure(each.rounds) for each in (turn.options[0], turn.driven)] == ["2.22", "2.24"]
    assert words.verdict(turn).startswith("Gave away 0.02 rounds")
    assert ("Decisions", "+0.02") in words.ledger(graded)
    assert (stars(graded.lost), praise(graded.lost)) == (3, "Very close to the best line")
