from dataclasses import replace
from functools import cache

import pytest

from game.bot.player import decide
from game.files.best_results import ResultEntry, bundled_start, result_of
from game.files.content.loading import stock_catalogue
from game.files.library import bundled_scenarios, load_scenario, read_bundled
from game.files.progress import Progress, progress_path
from game.rules.commands import GmDice, GmPlayer
from game.rules.game import Game
from game.rules.house_rules import HouseRules
from game.rules.units.players import Player, Style


def played(start, *rulings):
    game = Game(start, 1)
    for ruling in rulings:
        game.play(ruling)
    while not game.state.result:
        game.play(decide(game.state, Style.BALANCED).command)
    return game


@cache
def start():
    return read_bundled("out-of-road").start


def with_players(*players):
    sides = tuple(replace(side, player=player) for side, player in zip(start().sides, players, strict=True))
    return replace(start(), sides=sides)


def entry(result, round, health=50, side="Runners"):
    return ResultEntry(scenario="dead-mans-bend", side=side, result=result, round=round, health=health)


@pytest.mark.parametrize("id", bundled_scenarios())
def test_every_bundled_scenario_is_known_by_its_title(id):
    assert bundled_start(load_scenario(id).start.name, stock_catalogue()) == read_bundled(id).start


def test_the_move_that_ends_a_game_puts_its_result_on_the_menu(player):
    game = played(start())
    end = game.state
    game.undo()
    player.app.go.play(game)
    player.wait()
    assert not Progress.read().best
    player.battle.match.redo(player.battle.console.seat)
    player.app.go.back()
    del player.app.progress
    for _ in range(10):
        player.wait()
    verb = {"Couriers": "won", "Patrol": "lost", None: "drew"}[end.result.winner]
    assert f"Best: {verb} in round {end.round}" in player.words


def test_either_side_counts_and_so_do_house_rules_and_real_dice():
    usual = result_of(played(start()), stock_catalogue())
    other = result_of(played(with_players(Player.COMPUTER, Player.HUMAN)), stock_catalogue())
    assert (usual.side, other.side, {usual.result, other.result}) == ("Couriers", "Patrol", {"won", "lost"})
    housed = replace(start(), rules=HouseRules(machines_are_objects=False))
    assert result_of(played(housed, GmDice("Couriers")), stock_catalogue()) == usual


def test_what_does_not_count():
    machines = start().machines | {"Lurcher": replace(start().machines["Lurcher"], hp=1)}
    for game in (
        Game(start(), 1),
        played(with_players(Player.HUMAN, Player.HUMAN)),
        played(with_players(Player.COMPUTER, Player.COMPUTER)),
        played(replace(start(), round_limit=2)),
        played(replace(start(), machines=machines)),
        played(replace(start(), name="Mine")),
        played(start(), GmPlayer("Patrol", Player.HUMAN)),
    ):
        assert result_of(game, stock_catalogue()) is None


def test_only_a_better_result_replaces_the_best_even_from_another_copy(player):
    ladder = [entry("lost", 2), entry("lost", 5), entry("drew", 14), entry("won", 8), entry("won", 6, 10)]
    ladder.append(entry("won", 6, 11))
    stale = Progress.read()
    for number, result in enumerate(ladder):
        for each in (result, *ladder[:number]):
            Progress.read().enter(each)
        assert list(Progress.read().best.values()) == [result]
    stale.enter(ladder[0])
    stale.enter(entry("lost", 3, side="Raiders"))
    del player.app.progress
    player.app.redraw()
    player.wait()
    assert "Best: won in round 6 · 11% HP As Raiders: lost in round 3" in player.words
    assert "Start here" not in player.words


def test_a_damaged_result_is_named_and_left_alone(player):
    progress_path().parent.mkdir(parents=True, exist_ok=True)
    progress_path().write_text(text := 'best = [{scenario = "tollgate", side = "A", result = "wno"}]')
    progress = Progress.read()
    progress.enter(entry("won", 3))
    assert 'did you mean "won"' in str(progress.problem)
    assert progress_path().read_text() == text
