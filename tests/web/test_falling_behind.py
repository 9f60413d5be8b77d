"""A page's view is brought up to date between frames, by when much may have happened."""

from contextlib import suppress
from random import Random

import pytest

from game.match.match import Match
from game.match.seats import GAME_MASTER, Forbidden, Seat
from game.rules import options
from game.rules.commands import GmDice, GmHide
from game.rules.powers.vocabulary import ReactionCall
from game.rules.refusal import Refusal
from game.view.plain import as_json
from game.view.view import View
from tests.match.test_secrets import GAMES, any_move
from tests.rules.random_games import random_table


def do_anything(match, chance):
    state, luck = match.state, chance.random()
    if match.wanted and luck < 0.2:
        match.abandon(GAME_MASTER)
    elif match.wanted:
        (match.react if isinstance(match.wanted.question, ReactionCall) else match.answer)(GAME_MASTER, None)
    elif luck < 0.15 or state.result:
        match.undo(GAME_MASTER)
    elif luck < 0.2:
        match.redo(GAME_MASTER)
    elif luck < 0.3:
        match.choose(GAME_MASTER, (GmHide(chance.choice(state.units).name, chance.random() < 0.5),))
    else:
        match.choose(GAME_MASTER, (any_move(chance, options.legal_moves(state)),))


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_lazy_view_ends_where_one_that_keeps_up_does(seed):
    chance, match = Random(seed), Match(random_table(seed).game)
    match.choose(GAME_MASTER, (GmDice("Blue", True),))
    seat = Seat(frozenset(match.state.creatures), frozenset(["Blue"]))
    views, shown = (View(match, seat), View(match, seat, is_lazy=True)), {}
    for _ in range(25):
        for _ in range(chance.randint(1, 4)):
            with suppress(Refusal, Forbidden):
                do_anything(match, chance)
        for view in views:
            shown[view] = [shown.get(view), *(cue.after for cue in view.take_cues())][-1]
        eager, lazy = (as_json([shown[view], view.roll, view.reaction]) for view in views)
        assert eager == lazy
