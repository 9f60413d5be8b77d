"""Dice, undo and redo."""

from collections import Counter

import pytest

from game.rules.commands import Attack, Drive, GmHitPoints, Steer
from game.rules.refusal import Reason, Refusal
from game.rules.rolls.dice import Cup
from game.rules.space.grid import Facing
from tests.rules.table import Table, archer, jackal, pip, thug, vex


def test_a_seed_gives_the_same_dice_from_any_position():
    assert Cup(7).throw(30, 20)[10:] == Cup(7, position=10).throw(20, 20) != Cup(8).throw(20, 20)


def test_the_dice_are_fair():
    counts = Counter(Cup(1).throw(12_000, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < count < 2150 for count in counts.values())


def test_a_typed_roll_serves_every_roll_of_its_name_unless_a_unit_has_its_own():
    table = Table(jackal(hp=10), vex(), pip(), thug()).play("gm damage Jackal 10 | save=4 save:Pip=17 ram=99")
    assert {roll.by: roll.natural for roll in table.rolls()} == {"Vex": 4, "Pip": 17}


@pytest.mark.parametrize("shown", [5, 37])
def test_a_roll_that_the_dice_cannot_show_is_refused_and_changes_nothing(shown):
    table = Table(jackal(), vex(), thug())
    before = table.state.copy()
    with pytest.raises(Refusal) as refused:
        table.play(f"ram 80 | ram={shown}")
    assert (refused.value.reason, table.state) == (Reason.IMPOSSIBLE_ROLL, before)


def test_an_unknown_unit_is_refused():
    assert Table(thug()).refusal(GmHitPoints("Nobody", 1)) is Reason.NO_SUCH_UNIT


def test_undo_restores_the_dice_so_the_same_move_rolls_the_same():
    table = Table(archer(), thug()).play("attack Thug")
    undone = table.game.undo()
    assert table.game.play(undone.command) == undone


def test_a_new_move_forgets_what_was_undone_and_the_opening_cannot_be():
    table = Table(jackal(), vex()).play("drive 5")
    assert table.game.undo()
    assert table.game.undo() is None
    assert table.play("drive 10").game.redo() is None


def test_a_fork_has_other_dice_and_leaves_the_game_alone():
    game = Table(archer(), thug()).game
    before, forks = game.state, [game.fork(seed) for seed in (5, 5, 6, 7)]
    shots = [fork.play(Attack("Thug")).events for fork in forks]
    assert shots[0] == shots[1] and len(set(shots)) > 1
    assert game.state is before and all(len(fork.moves) == 2 for fork in forks)


def test_a_rewound_game_plays_on_with_the_same_dice_and_apart_from_the_first():
    game = Table(archer(), thug()).play("attack Thug; end").game
    earlier = game.rewind(1)
    assert earlier.play(Attack("Thug")) == game.moves[1] and len(game.moves) == 3


def test_a_rehearsal_keeps_control_and_changes_nothing():
    game = Table(jackal(), vex()).game
    *_, turned = game.rehearse([Drive(70), Steer(90)])
    assert turned.after.turn.halt is None and turned.after.machines["Jackal"].facing is Facing.S
    assert len(game.moves) == 1


def test_an_attempt_that_fails_puts_back_the_moves_that_it_replaced():
    game = Table(jackal(), vex()).play("drive 5; drive 10; drive 15").game
    game.undo()
    history = list(game.moves), list(game.undone)
    with pytest.raises(Refusal), game.attempt(2):
        game.play(Drive(20))
        game.play(Drive(999))
    assert (game.moves, game.undone) == history
