"""The coach among hazards, secrets and a board that changes."""

import pytest

from game.bot import decide
from game.files.library import open_game
from game.rules.events import Mishap
from game.school import coach_words as words
from game.school.coach import advise
from game.school.coach_finding import debrief
from game.school.coach_review import review
from tests.bot.scenes import RACE, ROAD, bram, scene, turn, vex
from tests.bot.test_slicks import CORRIDOR, racing
from tests.rules.table import jackal, mule


def test_hint_says_that_it_risks_oil_and_what_the_chance_is():
    advice = advise(racing("gm hazard oil 22,10 3 2", board=CORRIDOR).state)
    assert "30% mishap on the Oil" in words.summary(advice.options[0])
    assert "It risks the Oil" in words.reason(advice)


def test_hint_stops_a_poor_driver_short_and_then_takes_the_oil_slowly():
    table = racing("gm hazard oil 22,10 3 2", board=CORRIDOR, dex=1)
    assert "It keeps off the Oil." in words.reason(advise(table.state))
    table.play("drive 90; end")
    assert "It takes the Oil at Cruising" in words.reason(advise(table.state))


def test_hint_is_the_same_whatever_is_hidden():
    table = scene(jackal(side="Red"), vex(), mule(side="Blue", at=(20, 10)), bram(), board=ROAD, sides=RACE)
    table.play("gm hide Mule; gm hazard oil 25,5 3 20 hidden")
    assert advise(table.state) == advise(racing().state)


def test_needless_speed_over_known_oil_is_a_mistake_whatever_the_dice_do():
    table = racing("gm hazard oil 22,10 3 2", board=CORRIDOR, dex=1).play("drive 180 | control=20; end")
    (graded,) = review(table.game, "Jackal", 2).turns
    assert graded.lost > 1 and "The risk on the Oil costs more" in words.verdict(graded)


def test_a_skid_on_hidden_oil_is_luck():
    table = racing("gm hazard oil 22,10 3 2 hidden", board=CORRIDOR).play("drive 180 | control=1; end")
    graded = review(table.game, "Jackal", 2)
    assert (graded.par, graded.lost, graded.turns[0].mishap) == (2, 0, Mishap.SKID)
    assert graded.luck > 1 and "did not know of" in words.fortune(graded.turns[0])


def test_a_halt_at_a_hidden_unit_is_luck():
    table = scene(jackal(side="Red"), vex(), mule(side="Blue", at=(12, 12)), bram(), board=ROAD, sides=RACE)
    (graded,) = review(table.play("gm hide Mule; drive 180; end").game, "Jackal", 2).turns
    assert (graded.lost, graded.regret) == (0, 0)
    assert words.fortune(graded).startswith("Jackal came upon Mule")


def test_ground_that_changes_between_turns_is_luck_and_the_sum_holds():
    table = racing()
    turn(table)
    table.play("gm paint wall 50,0 1 26")
    while not table.state.result:
        turn(table)
    graded = review(table.game, "Jackal")
    assert graded.finished and graded.lost == 0 and graded.luck == pytest.approx(graded.result - graded.par)
    assert graded.luck > 0


def test_the_review_goes_on_when_the_zone_is_cut_off():
    table = racing().play("drive 100; end; gm paint chasm 50,0 2 30; drive 20; end")
    graded = review(table.game, "Jackal")
    assert graded.result is None and "no way" in graded.turns[1].note


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_with_an_ambush_and_a_falling_bridge_is_reviewed(seed):
    game = open_game("hangmans-span", seed=seed)
    while not game.state.result:
        game.play(decide(game.state).command)
    for each in debrief(game).reviews:
        assert all(words.verdict(graded, each.par is not None) for graded in each.turns)
