import os
import pickle
import subprocess
import sys
from itertools import cycle

import pytest

from benchmarks.bot import faults, played
from benchmarks.games import mirrored_fight, powered_game, varied_game
from benchmarks.matches import both_ways
from game.bot import Style, baseline, decide, prepare, racing_line, react
from game.files.library import bundled_scenarios, load_scenario
from game.rules.commands import Steer
from game.rules.game import Game

BACKWARDS = """
import pickle, sys
from game.bot import decide
states = pickle.load(sys.stdin.buffer)
pickle.dump([decide(state) for state in reversed(states)][::-1], sys.stdout.buffer)
"""


@pytest.mark.parametrize("seed", [*range(11, 25), 3401, 5498])
def test_a_varied_game_has_no_refused_move_hang_or_idle_turn(seed):
    assert not list(faults(varied_game(seed), seed, [*Style][seed % len(Style)]))


@pytest.mark.parametrize("seed", range(24))
def test_a_game_of_crews_with_any_powers_has_none_either(seed):
    assert not list(faults(powered_game(seed), seed, [*Style][seed % len(Style)]))


@pytest.mark.parametrize("seed", range(6))
def test_the_baseline_plays_crews_with_any_powers_to_the_end(seed):
    game = Game(powered_game(seed), seed)
    for _ in played(game, baseline.decide):
        assert len(game.moves) < 2000


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_a_prepared_scenario_is_played_out_with_a_reason_for_each_move(scenario, monkeypatch):
    start = load_scenario(scenario).start
    prepare(start)

    def player(state):
        with monkeypatch.context() as patched:
            # Only a change to the road, such as a bridge that falls, calls for another line.
            if state.board.rows == start.board.rows:
                patched.delattr(racing_line, "solve")
            return decide(state)

    for _, decision in played(Game(start, 1), player):
        assert 0 < len(decision.reason) <= 90
        assert "\n" not in decision.reason


def test_a_decision_depends_on_the_state_alone_in_any_process_and_any_order():
    starts = load_scenario("the-crucible").start, varied_game(1), varied_game(2), powered_game(3)
    states, decisions = zip(
        *(each for start in starts for each in played(Game(start, 5), decide)), strict=True
    )
    other = subprocess.run(
        [sys.executable, "-c", BACKWARDS],
        input=pickle.dumps(states),
        capture_output=True,
        check=True,
        env={**os.environ, "PYTHONHASHSEED": "7"},
    )
    assert pickle.loads(other.stdout) == list(decisions)


def test_keeping_scarce_ammunition_from_an_overturned_hull_is_not_idling():
    assert not list(faults(varied_game(2762), 2762, Style.RECKLESS))


def test_the_dice_to_come_make_no_difference():
    game = Game(load_scenario("dead-mans-bend").start, 1)
    assert decide(game.state) == decide(Game(game.start, 2, game.moves).state)


def test_it_can_take_over_from_another_player_after_any_move():
    for seed in range(30, 36):
        game, players = Game(varied_game(seed), seed), cycle([decide, baseline.decide])
        player = next(players)
        while not game.state.result:
            command = player(game.state).command
            game.play(command, reactor=react)
            # A vehicle steers for nothing, so two players could undo each other's steering for ever.
            if not isinstance(command, Steer) or game.state.ride(game.states[-2].actor).is_rig:
                player = next(players)
            assert len(game.moves) < 2000


def test_it_beats_the_baseline_from_either_side():
    assert (
        sum(both_ways(mirrored_fight(seed, "rigs"), seed, decide, baseline.decide) for seed in range(5))
        >= 3.5
    )
