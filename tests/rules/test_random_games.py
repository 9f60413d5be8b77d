"""What holds in every game. Set RANDOM_GAMES to play more of them."""

import os
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from typing import get_args

import pytest

from game.files.saving.saves import read_save, write_save
from game.match.seats import GAME_MASTER
from game.rules import commands, options, referee
from game.rules.combat.tethers import far_end
from game.rules.driving import reach
from game.rules.driving.course import Course
from game.rules.driving.helm import Use
from game.rules.events import Reacted, Rolled, Sprang
from game.rules.game import Game
from game.rules.powers.reserves import slots_left, uses_left
from game.rules.refusal import Refusal
from game.rules.road.knowledge import has_hidden_units, sightings
from game.rules.rolls.dice import Cup, Roll
from game.rules.space import walking
from game.rules.space.board import Board
from game.rules.space.cover import covering, is_in_sight, terrain_covering
from game.rules.space.grid import STEPS, Box
from game.rules.state import Ending
from game.rules.units.designs import CLINGING, Kind
from game.rules.units.stats import Cover
from game.view.recap import recap
from game.words.account import account
from game.words.log import entries, whole_log
from game.words.odds import describe
from tests.rules.mirrors import Mirror
from tests.rules.random_games import HEIGHT, ROUNDS, WIDTH, on_a_whim, played

GAMES = int(os.environ.get("RANDOM_GAMES", "16"))
# The tests of the endless road play games of their own, on boards that it can run on from.
EVERY_KIND = set(get_args(commands.Command)) - {commands.GmEndless}


@pytest.fixture(scope="module")
def games():
    """Rare moves come by luck, which any change of rule reshuffles, so a few more games are held ready."""
    games = [played(seed, is_wild=seed % 2) for seed in range(GAMES)]
    while kinds_made(games) != EVERY_KIND and len(games) < GAMES + 40:
        games.append(played(len(games), is_wild=len(games) % 2))
    return games


def kinds_made(games):
    return {type(move.command) for game in games for move in game.moves[1:]}


def calm(found):
    """The states in which a move goes as it was planned."""
    return [each for each in found if not (each.triggers or each.board.patches or has_hidden_units(each))]


def states(games, every=1):
    return [state for game in games for state in game.states[1::every]]


def test_between_them_the_games_make_every_kind_of_move(games):
    assert kinds_made(games) == EVERY_KIND


def test_every_game_ends(games):
    assert all(game.state.result and game.state.round <= ROUNDS for game in games)


def test_nothing_overlaps_or_stands_in_a_solid(games):
    for state in states(games):
        blockers = list(state.blockers())
        assert all(state.board.footing(unit.size, unit.gait).stands(unit.at) for unit, _ in blockers)
        assert not [
            (a.name, b.name) for (a, one), (b, other) in combinations(blockers, 2) if one.overlaps(other)
        ]


def test_riders_are_aboard_within_their_seats_slots_and_capacity(games):
    for state in states(games):
        assert all((each.at is None) != (each.aboard is None) for each in state.creatures.values())
        for machine in state.machines.values():
            design, places = machine.design, Counter(rider.place for rider in state.riders(machine))
            assert all(places[station.id] <= station.seats for station in design.stations)
            assert sum(places[station.id] for station in design.stations) <= design.crew_slots
            assert machine.is_rig or places.total() - places[CLINGING] <= design.capacity
            assert design.kind is Kind.VEHICLE or not places[CLINGING]
            assert not (machine.is_destroyed and places)


def test_hit_points_fuel_and_bands_stay_in_bounds(games):
    for state in states(games):
        assert all(0 <= unit.hp <= unit.max_hp for unit in state.units)
        for machine in state.machines.values():
            assert machine.fuel is None or 0 <= machine.fuel <= machine.design.tank
            assert not (machine.is_inert and machine.pace)


def test_no_effect_outlasts_its_time_its_concentration_or_its_hold(games):
    effects = [
        (state, unit, each)
        for state in states(games)
        if not state.result
        for unit in state.units
        for each in unit.effects
    ]
    assert any(each.needs_concentration for _, _, each in effects)
    for state, unit, each in effects:
        assert each.imposed <= unit.conditions
        assert each.last_round is None or state.round <= each.last_round
        if each.needs_concentration or each.effect.holds:
            source = state.creatures[each.source]
            assert not source.is_incapacitated
            assert state.distance(source, unit) <= each.reach if each.effect.holds else source.concentration


def test_no_hazard_outlasts_its_time_or_its_concentration(games):
    patches = [(state, each) for state in states(games) if not state.result for each in state.board.patches]
    assert any(each.source for _, each in patches)
    for state, each in patches:
        assert each.last_round is None or state.round <= each.last_round
        assert not each.needs_concentration or state.creatures[each.source].concentration


def test_nobody_stays_hidden_next_to_an_enemy(games):
    hidden = [state for state in states(games) if has_hidden_units(state) and not state.result]
    assert hidden
    assert not [found for state in hidden for found in sightings(state)]


def test_nothing_is_spent_that_was_not_there(games):
    for creature in (each for state in states(games) for each in state.creatures.values()):
        assert min(slots_left(creature), default=0) >= 0 and creature.temp_hp >= 0
        assert all((uses_left(creature, power) or 0) >= 0 for power in creature.stats.powers)


def test_nobody_reacts_twice_between_its_turns(games):
    reactions = 0
    for game in games:
        for before, move in zip(game.states, game.moves, strict=False):
            state = before.copy()
            for event in move.events:
                if isinstance(event, Sprang) or (isinstance(event, Reacted) and not event.is_free):
                    reactions += 1
                    assert state.creatures[event.creature].can_react
                event.apply(state)
    assert reactions


def test_no_line_is_longer_than_its_length(games):
    lines = [(state, line) for state in states(games) for line in state.tethers]
    assert lines
    for state, line in lines:
        assert state.feet(state.machines[line.rig].box, far_end(state, line)) <= line.length


def test_a_move_out_of_its_place_is_played_or_refused_with_no_change(games):
    for game in games:
        chance = Random(game.seed)
        for count in range(1, len(game.moves), 25):
            resumed = Game(game.start, game.seed, game.moves[:count])
            for move in chance.sample(game.moves[1:], min(5, len(game.moves) - 1)):
                before, moves = resumed.state.copy(), list(resumed.moves)
                card = describe(resumed.state, move.command)
                try:
                    resumed.play(move.command, {(Roll.SAVE, None): 21})
                except Refusal:
                    assert (resumed.state, resumed.moves) == (before, moves)
                else:
                    assert card.refusal is None or isinstance(move.command, commands.Amendment)
                    assert resumed.states[-2] == before


def test_undo_and_redo_retrace_the_game(games):
    for game in games:
        history = list(game.states)
        while game.undo():
            assert game.state == history[len(game.moves)]
        while game.redo():
            assert game.state == history[len(game.moves)]
        assert game.state.result


def test_a_whole_game_survives_saving_and_loading(games, tmp_path):
    for game in games:
        write_save(game, tmp_path / "save.json")
        loaded = read_save(tmp_path / "save.json")
        assert (loaded.moves, loaded.states) == (game.moves, game.states)


def test_a_game_saved_in_the_middle_goes_on_as_it_would_have(games, tmp_path):
    for game in games:
        half = max(1, len(game.moves) // 2)
        write_save(Game(game.start, game.seed, game.moves[:half]), tmp_path / "save.json")
        loaded = read_save(tmp_path / "save.json")
        assert loaded.state == game.states[half]
        for move in game.moves[half:]:
            assert loaded.play(move.command, reactor=on_a_whim) == move
        assert loaded.state == game.state


def unslanted_moves(state):
    """An area that is aimed at a unit takes the north-west of its middle corners."""
    moves = options.legal_moves(state)
    return [
        each
        for each in moves
        if not (isinstance(each, commands.UsePower) and state.actor.stats.power(each.power).area)
    ]


@pytest.mark.parametrize(
    "flips", [(False,), (True,), (True, False)], ids=["mirrored", "transposed", "rotated"]
)
def test_moves_and_cover_do_not_depend_on_which_way_up_the_map_is(games, flips):
    for state in calm(states(games, every=25 + len(flips) + flips[0])):
        image, moves = state, unslanted_moves(state)
        for diagonal in flips:
            mirror = Mirror(image, diagonal)
            image, moves = mirror.state(), list(map(mirror.command, moves))
        assert set(unslanted_moves(image)) == set(moves)
        for a, b in combinations([unit.name for unit, _ in state.blockers()], 2):
            assert len({covering(each, each.unit(a), each.unit(b)).cover for each in (state, image)}) == 1


def test_every_line_of_the_reach_overlay_is_accepted_and_ends_where_it_says(games):
    kinds = Counter()
    for state in calm(states(games, every=9)):
        try:
            course = Course(state, referee.able_actor(state))
        except Refusal:
            continue
        for at, lines in reach.reach(course).items():
            for facing, line in lines.items():
                after = state
                for command in line.commands:
                    after, _ = referee.play(
                        after, command, Cup(0, table={(Roll.CONTROL, None): 20}), reactor=None
                    )
                machine = after.machines[course.machine.name]
                assert (machine.at, machine.facing, after.turn.spent) == (at, facing, line.end.spent)
                kinds[machine.design.kind] += 1
    assert set(kinds) == {Kind.RIG, Kind.VEHICLE}


def test_every_move_has_a_card_before_it_and_a_log_entry_after(games):
    for game in games:
        for before, move in zip(game.states, game.moves, strict=False):
            assert all(str(entry) for entry in entries(before, move))
            if not isinstance(move.command, commands.Amendment | None):
                card = describe(before, move.command)
                assert card.refusal is None
                assert card.sections or isinstance(move.command, commands.GmCommand)


def test_any_game_can_be_logged_summed_up_and_accounted_for(games):
    endings = set()
    for game in games:
        rolled = sum(isinstance(event, Rolled) for move in game.moves for event in move.events)
        sums = [each for entry in whole_log(game) for each in entry.lines if re.search(r"d\d+ ", str(each))]
        assert len(sums) >= rolled
        for count, state in enumerate(game.states[1:], 1):
            summed = recap(game, count, GAME_MASTER)
            assert summed is None or summed.first_move < count
            if state.result:
                endings.add(state.result.ending)
                met = [each.side for each in account(game, count).goals if each.is_met]
                assert state.result.winner in (None, *met) or state.result.ending is Ending.RULING
    assert endings


def test_a_plan_states_what_its_move_goes_on_to_spend(games):
    costs = set()
    for state in calm(states(games, every=7)):
        one_of_each = {type(move): move for move in options.legal_moves(state) if move != commands.End()}
        for move in one_of_each.values():
            cost, before = referee.check(state, move).cost(state), state.turn
            after, _ = referee.play(
                state, move, Cup(0, table={(Roll.ATTACK, None): 1, (Roll.CHECK, None): 20})
            )
            spent = after.turn.spent
            assert cost.resources == tuple(
                r for r in spent.since(before.spent) if spent.use_of(r) is not Use.MOVE
            )
            # Only a hatch that holds cuts a move short, with these dice.
            assert cost.feet == after.turn.walked - before.walked or spent.action is Use.HATCH
            costs.add((len(cost.resources), bool(cost.feet), cost.is_prepaid))
    assert costs >= {(1, False, False), (2, False, False), (0, True, False), (0, False, True)}


def test_a_turn_is_idle_only_if_no_enemy_can_be_attacked(games):
    for state in filter(options.is_idle, states(games, every=3)):
        attacks = (
            move for move in options.legal_moves(state) if isinstance(move, commands.Attack | commands.Fire)
        )
        sides = {state.unit(attack.target).side for attack in attacks}
        assert state.actor.side is None or sides <= {state.actor.side, None}


def test_heading_for_a_square_finds_the_way_that_the_overlay_shows(games):
    for state in states(games, 5):
        if state.actor and state.actor.at:
            for at, route in list(walking.footpaths(state, state.actor).items())[::3]:
                assert walking.footpaths(state, state.actor, at)[at] == route


def test_a_drive_that_meets_nobody_ends_the_same_whole_or_in_pieces(games):
    def ending(state, pieces):
        for feet in pieces:
            state = (
                state if state.result else referee.play(state, commands.Drive(feet), Cup(0), reactor=None)[0]
            )
        # Fuel is a float, burnt in one sum or in several.
        machines = [replace(each, fuel=each.fuel and round(each.fuel, 9)) for each in state.machines.values()]
        return machines, state.creatures, state.tethers, state.turn, state.result

    tried = Counter()
    for state in calm(states(games)):
        if not state.tethers and tried[False] > 40 * GAMES:
            continue
        try:
            lane = Course(state, referee.able_actor(state)).lane()
        except Refusal:
            continue
        marks = [0, *map(lane.feet, lane.strides)]
        swept = [Box(*each.at, 4, 4) for each in lane.strides]
        passes_under = any(
            unit.is_aloft and box.overlaps(each) for unit, box in state.blockers() for each in swept
        )
        if marks[2:] and not passes_under:
            assert ending(state, [b - a for a, b in pairwise(marks)]) == ending(state, marks[-1:])
            assert ending(state, [marks[1], marks[-1] - marks[1]]) == ending(state, marks[-1:])
            tried[bool(state.tethers)] += 1
    assert tried[False]


def test_a_long_wall_gives_two_neighbours_the_same_cover_when_it_is_moved_a_hair(games):
    covers = Counter()
    for game in games:
        chance = Random(game.seed)
        for _ in range(60):
            x, y, (dx, dy) = (
                chance.randrange(4, WIDTH - 4),
                chance.randrange(4, HEIGHT - 4),
                chance.choice(STEPS),
            )
            a, b = Box(x, y, 1, 1), Box(x + dx, y + dy, 1, 1)
            line, is_upright = chance.randint(-1, 2), chance.random() < 0.5
            found = set()
            for shift in (0, chance.uniform(0, 0.149), -chance.uniform(0, 0.149), 1e-4, -1e-4):
                if is_upright:
                    wall = (x + line + shift, 0), (x + line + shift, HEIGHT)
                else:
                    wall = (0, y + line + shift), (WIDTH, y + line + shift)
                board = Board(("." * WIDTH,) * HEIGHT, (wall,))
                found.add((terrain_covering(board, a, b).cover, is_in_sight(board, a, b)))
            assert len(found) == 1
            covers.update(found)
    assert set(covers) == {(Cover.NONE, True), (Cover.TOTAL, False)}
