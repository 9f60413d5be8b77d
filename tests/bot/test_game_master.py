"""The computer plays on, whatever the game master does to the game."""

import random
from contextlib import suppress

import pytest

from benchmarks.bot import LONGEST_TURN
from benchmarks.games import CREW, DRIVERS, catalogue, random_rig, random_vehicle, varied_game
from game.bot import caches, decide, prepare, racing_line
from game.files.library import load_scenario
from game.rules import commands, referee
from game.rules.commands import Attack, Dash, End, GmAdd, GmCondition, GmFavour, GmRemove, GmSide, Steer
from game.rules.game import Game
from game.rules.refusal import Refusal
from game.rules.rolls.dice import D20_TESTS, Edge, Favour, Roll
from game.rules.space.grid import FACINGS
from game.rules.units.stats import HELD, Condition
from game.words.text import percent
from tests.bot.scenes import archer, blue, kinds, red, scene, turn
from tests.rules.table import jackal


def meddling(rng, state):
    """Some moves of the game master's, which the rules may refuse."""
    unit, creature = rng.choice(state.units).name, rng.choice([*state.creatures])
    machine = rng.choice([*state.machines] or [""])
    side = rng.choice([*state.side_names, "Strangers", None])
    to = rng.randrange(state.board.width), rng.randrange(state.board.height)
    stats = catalogue().creatures[rng.choice(DRIVERS + CREW)].stats
    numbers = rng.choice([stats, random_rig(rng), random_vehicle(rng)])
    favour = Favour(rng.choice(D20_TESTS), rng.choice([None, *Edge]), rng.randint(-30, 30))
    return rng.choice(
        [
            [GmRemove(unit, rng.random() < 0.5)],
            [GmRemove(unit), GmAdd(unit, "", numbers, side, to)],
            [GmRemove(each.name) for each in state.units if each.side == side],
            [GmAdd(f"Newcomer {to}", "", stats, side, machine=machine)],
            [GmSide(unit, side)],
            [GmFavour(rng.choice([unit, state.turn.creature or unit]), favour)],
            [commands.GmMove(rng.choice([unit, machine]), to)],
            [commands.GmMove(machine, facing=rng.choice(FACINGS))],
            [commands.GmSeat(creature, machine, rng.choice(["helm", None]))],
            [commands.GmHitPoints(unit, rng.choice([0, 1, 9]))],
            [commands.GmInitiative(creature, rng.randint(1, 25))],
            [commands.GmTurn(creature)],
        ]
    )


def spellcasting(rng, state):
    """Hold or hide whoever acts and somebody else, or let them go."""
    names = state.turn.creature or "", rng.choice([*state.creatures])
    conditions = Condition.GRAPPLED, Condition.RESTRAINED, Condition.INVISIBLE
    return [GmCondition(name, rng.choice(conditions), rng.random() < 0.6) for name in names]


def play_meddled(start, seed, meddling=meddling):
    """Returns every state in which the computer moved, with its decision."""
    rng, game, made, run = random.Random(seed), Game(start, seed), [], 0
    while game.state.creatures and not game.state.result and len(made) < 250:
        if rng.random() < 0.15:
            run = 0
            for command in meddling(rng, game.state):
                with suppress(Refusal):
                    game.play(command)
            continue
        made.append((game.state, decision := decide(game.state)))
        game.play(decision.command)
        run = 0 if isinstance(decision.command, End) else run + 1
        assert run < LONGEST_TURN
    prepare(game.state)
    return made


@pytest.mark.parametrize("seed", range(8))
def test_no_move_is_refused_or_stale(seed):
    made = play_meddled(varied_game(seed), seed)
    caches.forget()
    assert all(decide(state) == decision for state, decision in reversed(made))


def test_it_plays_on_when_creatures_are_held_or_invisible_on_foot_and_aboard():
    met = set()
    for seed in range(8):
        for state, decision in play_meddled(varied_game(seed), seed, spellcasting):
            met |= {(condition, bool(state.actor.aboard)) for condition in state.actor.conditions}
            assert not (state.actor.is_held and decision.command == Dash())
    assert met >= {(each, aboard) for each in (*HELD, Condition.INVISIBLE) for aboard in (False, True)}


@pytest.mark.parametrize("condition", sorted(HELD))
def test_a_held_driver_does_not_dash_for_the_rig_beside_it(condition):
    rig = jackal(at=(6, 5))
    game = scene(rig, red(at=(5, 5), proficiencies=["land-vehicles"]), blue(at=(40, 20)))
    assert decide(game.state).command == commands.Embark("Jackal")
    game.play(GmCondition("Red", condition))
    assert Dash not in kinds(turn(game))


def test_a_newcomer_with_an_old_name_is_judged_as_itself():
    game = scene(red(at=(5, 5)), blue(at=(6, 5)), archer(at=(20, 20)))
    assert decide(game.state).command == Attack("Blue", "axe")
    stats = game.state.creatures["Blue"].stats
    game.play(GmRemove("Blue"))
    game.play(GmAdd("Blue", "", stats, "Red", (6, 5), initiative=0))
    assert decide(game.state).reason == "Closes on Archer"


def test_the_chance_that_it_gives_for_a_blow_counts_a_favour():
    game = scene(red(at=(5, 5)), blue(at=(6, 5)))
    usual = decide(game.state)
    game.play(GmFavour("Red", Favour(Roll.ATTACK, Edge.ADVANTAGE)))
    favoured = decide(game.state)
    assert favoured.reason != usual.reason
    assert favoured.reason.endswith(f"{percent(referee.odds(game.state, favoured.command).success)} to hit")


def test_a_favour_counts_for_this_turn_alone_and_solves_no_line(monkeypatch):
    game = Game(load_scenario("dead-mans-bend").start, 1)
    prepare(game.state)
    monkeypatch.delattr(racing_line, "solve")
    usual, lines = decide(game.state), racing_line.best_lines(game.state)
    game.play(GmFavour(game.state.turn.creature, Favour(Roll.CONTROL, bonus=30)))
    assert any(line.mishaps[0] < 1 for line in lines.values())
    assert all(line.mishaps[0] == 1 for line in racing_line.best_lines(game.state).values())
    favoured = Game(game.start, game.seed, game.moves)
    while not isinstance((decision := decide(favoured.state)).command, Steer | End):
        favoured.play(decision.command)
    assert "risk" not in decision.reason
    game.undo()
    assert (decide(game.state), racing_line.best_lines(game.state)) == (usual, lines)
