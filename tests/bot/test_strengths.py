"""The three strengths: how each is chosen, and that none knows more than its side does."""

from dataclasses import replace
from functools import partial

import pytest

from benchmarks.matches import both_ways
from game.bot import Strength, decide, search
from game.files.errors import FileError
from game.files.library import load_scenario, open_game
from game.files.scenarios.writing import scenario_text
from game.lab.trial import open_trial
from game.rules.commands import End, Fire, GmStrength, Steer
from game.rules.game import Game
from game.rules.refusal import Refusal
from tests.bot.scenes import DUEL, archer, bram, dee, pip, scene, vex
from tests.rules.table import BOW, CATALOGUE, apc, jackal, mule


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(search, "MOVES", 150)
    monkeypatch.setattr(search, "SECONDS", 1000)


def whole_turn(game, strength):
    commands = []
    while not (game.state.result or commands[-1:] == [End()]):
        commands.append(decide(game.state, strength=strength).command)
        game.play(commands[-1])
    return commands


def duel(*others):
    units = jackal(side="Red"), vex(attacks=[BOW]), pip(), mule(at=(34, 14), side="Blue"), bram()
    return scene(*units, *others, sides=DUEL)


def test_a_side_is_played_at_its_own_strength_unless_another_is_asked_for():
    game = open_game("out-of-road", seed=1)
    for strength in Strength:
        game.play(GmStrength("Patrol", strength))
        while game.state.actor.side != "Patrol":
            game.play(End())
        assert decide(game.state) == decide(game.state, strength=strength)
    with pytest.raises(Refusal):
        game.play(GmStrength("Nobody", Strength.HARD))


def test_the_lab_takes_a_strength_as_it_is_typed():
    trial = open_trial("out-of-road").at_strength("Easy").at_strength({"patrol": "hard"})
    assert [side.strength for side in trial.start.sides] == [Strength.EASY, Strength.HARD]
    with pytest.raises(FileError, match="strength"):
        trial.at_strength("fiendish")


def test_a_scenario_keeps_a_sides_strength(tmp_path):
    start = open_trial("out-of-road").at_strength({"Patrol": "hard"}).start
    path = tmp_path / "hard.toml"
    path.write_text(scenario_text(replace(load_scenario("out-of-road"), start=start), CATALOGUE), "utf-8")
    assert load_scenario(path).start.sides == start.sides


@pytest.mark.parametrize("strength", Strength)
def test_no_strength_sees_a_secret(strength):
    plain = duel()
    secret = duel(replace(archer(at=(16, 4), initiative=1), hidden=True))
    assert "Archer" in secret.state.creatures
    assert decide(secret.state, strength=strength) == decide(plain.state, strength=strength)


def test_a_search_plays_on_only_what_its_side_knows(monkeypatch):
    game, states = open_game("hangmans-span", seed=1), []
    play = search.referee.play
    monkeypatch.setattr(
        search.referee, "play", lambda state, *a, **k: states.append(state) or play(state, *a, **k)
    )
    decide(game.state, strength=Strength.HARD)
    assert game.state.triggers and game.state.machines["Gallows"].hidden and len(states) > 20
    assert not any(state.triggers or "Gallows" in state.machines for state in states)


@pytest.mark.parametrize("strength", Strength)
def test_no_strength_sees_the_dice_to_come(strength):
    game = open_game("the-crucible", seed=1)
    others = (Game(game.start, seed, game.moves) for seed in (2, 3))
    assert {decide(each.state, strength=strength) for each in others} == {
        decide(game.state, strength=strength)
    }


def test_one_search_serves_a_whole_turn_and_gives_the_same_turn_again(monkeypatch):
    searches, choice = [], search._Search.choice
    monkeypatch.setattr(search._Search, "choice", lambda self: searches.append(self) or choice(self))
    first, again = (whole_turn(open_game("dead-mans-bend", seed=1), Strength.HARD) for _ in range(2))
    assert first == again and len(first) > 1 and len(searches) == 2


def test_a_search_that_is_out_of_time_plays_on_sight(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 0)
    assert decide(duel().state, strength=Strength.HARD) == decide(duel().state)


@pytest.mark.parametrize("strength", [Strength.EASY, Strength.HARD])
def test_a_whole_game_is_played_by_the_rules(strength):
    assert open_trial(duel().game.start).at_strength(strength).play(1, 1).state.result


def test_the_easiest_does_not_think_to_shoot_the_driver():
    game = open_game("dead-mans-bend", seed=1)
    game.play(End())
    assert decide(game.state).command == Fire("Brakka")
    assert decide(game.state, strength=Strength.EASY).command != Fire("Brakka")


def test_the_easiest_loses_most_games():
    easy = partial(decide, strength=Strength.EASY)
    shares = [both_ways(duel().game.start, seed, easy, decide) for seed in range(12)]
    assert sum(shares) < 0.4 * len(shares)


def test_steering_a_vehicle_for_nothing_does_not_begin_another_search(monkeypatch):
    searches, choice = [], search._Search.choice
    monkeypatch.setattr(search._Search, "choice", lambda self: searches.append(self) or choice(self))
    game = scene(apc(facing="W"), dee("Carrier"), archer(at=(30, 10)), sides=DUEL).game
    commands = []
    while End() not in commands and not game.state.result:
        commands.append(decide(game.state, strength=Strength.HARD).command)
        game.play(commands[-1])
    assert isinstance(commands[0], Steer) and len(searches) == 1
