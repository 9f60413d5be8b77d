"""Who may do what in a match, and what one choice, one undo and one roll amount to."""

import pytest

from game.match.match import Match
from game.match.seats import GAME_MASTER, SOLO, Forbidden, Seat
from game.rules.commands import Drive, End, GmDice, GmHitPoints, GmPlayer, GmRoundLimit, Steer
from game.rules.refusal import Refusal
from game.rules.units.players import Player, Style
from tests.rules.table import Table, bram, jackal, mule, vex

VEX, BRAM, WATCHER = Seat(frozenset(["Vex"])), Seat(frozenset(["Bram"])), Seat()


@pytest.fixture
def match():
    return Match(
        Table(jackal(side="Blue"), vex(side="Blue"), mule(side="Red", at=(2, 20)), bram(side="Red")).game
    )


def played(match):
    return [move.command for move in match.game.moves[1:]]


@pytest.mark.parametrize(
    ("seat", "choice"),
    [
        (BRAM, (Drive(5),)),
        (WATCHER, (End(),)),
        (VEX, (End(), Drive(5))),
        (VEX, (GmHitPoints("Bram", 1),)),
        (SOLO, (Drive(5), GmHitPoints("Bram", 1))),
    ],
)
def test_a_seat_makes_only_its_own_choices(match, seat, choice):
    with pytest.raises(Forbidden):
        match.choose(seat, choice)
    assert (played(match), match.revision) == ([], 0)


@pytest.mark.parametrize(
    "method", [Match.undo, Match.redo, Match.take_over, Match.announce_result, Match.abandon]
)
def test_a_player_does_not_run_the_game(match, method):
    with pytest.raises(Forbidden):
        method(match, VEX)


def test_a_choice_that_is_refused_part_way_plays_none_of_it(match):
    with pytest.raises(Refusal):
        match.choose(VEX, (Drive(180), Steer(90)))
    assert played(match) == []


def test_dice_that_have_been_rolled_stand_though_the_rest_is_refused(match):
    match.game.seed = next(seed for seed in range(99) if is_clean(match.game.fork(seed)))
    with pytest.raises(Refusal):
        match.choose(VEX, (Drive(70), Steer(90), Steer(90)))
    assert played(match) == [Drive(70), Steer(90)]


def is_clean(game):
    game.play(Drive(70))
    game.play(Steer(90))
    return game.state.turn.halt is None


def test_a_choice_waits_for_its_own_seats_real_dice(match):
    match.choose(GAME_MASTER, (GmDice("Blue", True),))
    before = match.state
    match.choose(VEX, (Drive(70), Steer(90)))
    assert match.wanted.question.key.by == "Vex" and match.state is before
    for attempt in (lambda: match.answer(BRAM, 20), lambda: match.choose(VEX, (End(),))):
        with pytest.raises(Forbidden):
            attempt()
    with pytest.raises(Refusal):
        match.answer(VEX, 21)
    match.answer(VEX, 20)
    assert (match.wanted, played(match)[1:]) == (None, [Drive(70), Steer(90)])


def test_rulings_of_one_choice_are_undone_together(match):
    match.choose(GAME_MASTER, (GmRoundLimit(9), GmHitPoints("Bram", 1)))
    match.undo(GAME_MASTER)
    assert played(match) == []


def test_undo_steps_over_the_computers_turn(match):
    match.choose(GAME_MASTER, (GmPlayer("Red", Player.COMPUTER, Style.BALANCED),))
    match.choose(VEX, (End(),))
    with pytest.raises(Forbidden):
        match.choose(BRAM, (End(),))
    while match.play_for_the_computer():
        pass
    assert (match.state.round, match.state.turn.creature) == (2, "Vex")
    match.undo(GAME_MASTER)
    assert (len(played(match)), match.state.turn.creature) == (1, "Vex")


def test_nobody_moves_in_a_match_that_is_held(match):
    match.lend_turn(VEX)
    match.hold("Wait.")
    assert not match.play_for_the_computer()
    with pytest.raises(Forbidden, match="Wait"):
        match.choose(GAME_MASTER, (GmRoundLimit(9),))
