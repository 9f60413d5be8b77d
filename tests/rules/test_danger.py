"""Danger, by worked examples and against a search of every turn that the referee allows an enemy."""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from game.rules import options, referee
from game.rules.commands import Attack, Drive, End, Ram, Segment, Stand, Steer, Take, Walk
from game.rules.danger.next_turns import Enemies, placed
from game.rules.danger.ram_lines import lines_against, shortfall
from game.rules.danger.rams import Rams
from game.rules.danger.shots import Shots
from game.rules.driving.course import Course
from game.rules.driving.helm import TURNS, Resource
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Cup, Roll
from game.rules.space.grid import Box, footprint
from game.rules.units.unit import are_enemies
from tests.rules.random_games import HEIGHT, WIDTH, random_table
from tests.rules.table import (
    AXE,
    BOW,
    Table,
    apc,
    archer,
    bram,
    dee,
    jackal,
    mule,
    rider,
    thug,
    vex,
)

SEEDS = range(int(os.environ.get("RANDOM_GAMES", "12")))
LUCK = {(Roll.CONTROL, None): 20, (Roll.ENGINE, None): 20, (Roll.OVERHEAT, None): 6, (Roll.SAVE, None): 20}


def chase(*others, at=(30, 10), **pursuer):
    return Table(jackal(at=at, side="A"), vex(side="A"), mule(side="B", **pursuer), bram(side="B"), *others)


def rams(table):
    state = table.state
    return Rams(Enemies(state, state.actor)).at(state.box(state.actor)[:2])


def shots(table):
    state = table.state
    found = Shots(Enemies(state, state.actor)).at(state.box(state.actor)[:2])
    return {(each.shooter, each.target, each.driver): each for each in found}


def test_a_hauler_50_ft_behind_rams_for_5d6():
    (ram,) = rams(chase(at=(30, 10)).play("gm move Mule 18,10"))
    assert (ram.line.commands, ram.line.reaches, str(ram.stake.dice[0])) == ((Ram(50),), 1, "5d6")
    assert ram.stake.overturned == pytest.approx(0.3)


@pytest.mark.parametrize("moves", ["gm move Mule 0,10", "gm condition Mule wobbling on", "gm hp Bram 0"])
def test_no_ram_comes_from_too_far_a_wobble_or_an_empty_helm(moves):
    assert rams(chase().play(moves)) == []


def test_a_ram_after_a_fast_turn_still_lands_after_a_wobble():
    (ram,) = rams(chase().play("gm move Mule 17,0"))
    assert (ram.line.reaches, ram.stake.dice[0].count) == (0.8, 7)


def test_a_passenger_who_can_take_the_helm_is_a_threat():
    spare = rider("Skiv", "Mule", side="B", proficiencies=["land-vehicles"])
    (ram,) = rams(chase(spare).play("gm hp Bram 0"))
    assert (ram.driver, ram.line.commands) == ("Skiv", (Take("helm"), Ram(65)))


def test_engine_trouble_halves_the_chance_of_a_slam():
    table = Table(thug(at=(8, 10), side="A"), apc(side="B", conditions=["engine-trouble"]), dee(side="B"))
    assert rams(table)[0].line.reaches == 0.5


def test_a_gunner_shoots_from_where_its_rig_is_or_where_its_driver_can_bring_it():
    table = chase(rider("Skiv", "Mule", side="B", attacks=[BOW])).play("gm move Mule 0,10")
    found = shots(table)
    far, near = found["Skiv", "Vex", None], found["Skiv", "Vex", "Bram"]
    assert far.hits == pytest.approx(near.hits**2)


def test_an_enemy_on_foot_walks_up_to_strike():
    table = Table(archer(at=(10, 10), side="A", hp=1), thug(at=(17, 10), side="B", attacks=[AXE]))
    strike = shots(table)["Thug", "Archer", None]
    assert isinstance(strike.commands[0], Walk) and strike.downs == pytest.approx(strike.hits)
    assert shots(table.play("gm move Thug 18,10")) == {}


def test_the_best_lines_to_ram_a_target_trade_sureness_for_dice():
    table = Table(jackal(), vex(), mule(at=(14, 16)))
    course = Course(table.state, table.state.actor)
    lines = lines_against(course, table["Mule"])
    assert [(line.reaches, line.feet) for line in lines] == [(1, 60), (0.9, 90)]
    far = table.play("gm move Mule 50,10")
    assert shortfall(Course(far.state, far.state.actor), far["Mule"]) == 55


def crowded(seed):
    """A random board, and a free place to which whoever acts might move."""
    state, chance = random_table(seed).state.copy(), Random(seed)
    state.sides = tuple(
        replace(side, goal=replace(side.goal, disable=False, lead=None)) for side in state.sides
    )
    body = state.body(state.actor)
    others = [box for unit, box in state.blockers() if unit is not body]
    footing = state.board.footing(body.size, body.gait)
    spots = [at for at in Box(0, 0, WIDTH - 3, HEIGHT).squares() if footing.stands(at)]
    free = [at for at in spots if not any(map(footprint(at, body.size).overlaps, others))]
    return state, body, chance.choice(free or [body.at])


def play(state, command):
    with suppress(Refusal):
        return referee.play(state, command, Cup(0, table=LUCK))[0]


def next_turns(state):
    """Each enemy's turn, reached by ending everyone else's. It stops if anyone is hurt on the way."""
    creature, healths = state.actor, [unit.hp for unit in state.units]
    while (state := play(state, End())) and not state.result and state.actor.name != creature.name:
        if healths != [unit.hp for unit in state.units]:
            return
        if are_enemies(creature, state.actor):
            yield state


def search_for_rams(start, target):
    """The best chance of contact and then the most dice, a step at a time and with every way to pay."""
    best, seen, queue = None, {}, [(start, 1.0)]
    steps = [Ram(feet, pay) for feet in (5, 10) for pay in (None, *Resource)]
    moves = [*steps, *map(Segment, Resource), *map(Steer, TURNS)]
    for state, chance in queue:
        machine, turn = state.ride(state.actor), state.turn
        if machine.is_rig:
            key, merit = (machine.at, machine.facing, turn.spent, turn.travelled), chance
        else:
            key, merit = (machine.at, machine.facing, turn.odd_diagonal, turn.spent.action), turn.spent.feet
        if seen.get(key, -1) >= merit:
            continue
        seen[key] = merit
        for move in moves if machine.is_rig else [*steps[::4], *map(Steer, TURNS)]:
            try:
                plan = referee.check(state, move)
            except Refusal:
                continue
            if isinstance(move, Ram) and len(plan.lane.strides) > 1:
                continue
            if isinstance(move, Ram) and any(unit.name == target.name for unit in plan.lane.end.met):
                dice = plan.odds(state).stakes
                stake = next(each for each in dice if each.unit == target.name)
                if stake.save:
                    found = round(chance, 9), sum(each.count for each in stake.dice)
                    best = max(best or found, found)
                continue
            clean, wobble, _, _ = plan.odds(state).mishaps if isinstance(move, Steer) else (1, 0, 0, 0)
            after = next(referee.rehearse(state, [move])).unharmed
            queue.append((after, chance * (clean + wobble)))
    return best


@pytest.mark.parametrize("seed", SEEDS)
def test_rams_are_those_that_a_search_finds(seed):
    state, body, at = crowded(seed)
    danger = {ram.machine: ram for ram in Rams(Enemies(state, state.actor)).at(at)}
    for turn in next_turns(placed(state, body.name, at)):
        if turn.actor.is_at_helm and turn.actor.aboard != body.name:
            ram = danger.get(turn.actor.aboard)
            said = ram and (round(ram.line.reaches, 9), sum(each.count for each in ram.stake.dice))
            assert said == search_for_rams(turn, body)
            if ram:
                *_, last = referee.rehearse(turn, ram.line.commands)
                assert any(getattr(event, "target", None) == body.name for event in last.events)


def search_for_shots(start, targets):
    """The most mean damage to each target from one attack, after a first move and a walk or a drive."""
    best, states = {}, [start]
    for kinds in (Stand | Take, Walk | Drive):
        for state in list(states):
            moves = (move for move in options.legal_moves(state) if isinstance(move, kinds))
            safe = (
                move for move in moves if not isinstance(move, Take) or not referee.odds(state, move).checks
            )
            states += [next(referee.rehearse(state, [move])).unharmed for move in safe]
    for state in states:
        for name in targets:
            for move in options.moves_against(state, state.actor, state.unit(name)):
                with suppress(Refusal):
                    times = state.actor.stats.attacks_per_action if isinstance(move, Attack) else 1
                    damage = referee.odds(state, move).damage.get(name, 0) * times
                    best[name] = max(best.get(name, 0), damage)
    return {name: damage for name, damage in best.items() if damage}


@pytest.mark.parametrize("seed", SEEDS)
def test_shots_are_those_that_a_search_finds(seed):
    state, body, at = crowded(seed)
    danger = [
        shot for shot in Shots(Enemies(state, state.actor)).at(at) if shot.driver is None and shot.damage
    ]
    targets = [unit.name for unit in state.units if state.body(unit) is body]
    for turn in next_turns(placed(state, body.name, at)):
        said = {shot.target: shot.damage for shot in danger if shot.shooter == turn.actor.name}
        assert said == pytest.approx(search_for_shots(turn, targets))
