"""Danger, by worked examples and against a search of every turn that the referee allows an enemy."""

import os
from contextlib import suppress
from dataclasses import replace
from math import prod
from random import Random

import pytest

from game.files.content.powers import find_power, hazards_in
from game.rules import options, referee
from game.rules.commands import Attack, Dash, Drive, End, Ram, Segment, Stand, Steer, Take, UsePower, Walk
from game.rules.danger.next_turns import Enemies
from game.rules.danger.ram_lines import lines_against, shortfall
from game.rules.danger.rams import Rams
from game.rules.danger.shots import Shots
from game.rules.driving.control import risk_of
from game.rules.driving.course import Course
from game.rules.driving.helm import TURNS, Resource
from game.rules.events import with_unit_at
from game.rules.powers.vocabulary import Patch, Payload
from game.rules.refusal import Refusal
from game.rules.rolls.dice import Cup, Roll
from game.rules.space.grid import Box, footprint
from game.rules.units.unit import are_enemies
from tests.rules.random_games import HEIGHT, WIDTH, random_table
from tests.rules.table import (
    AXE,
    BOW,
    CATALOGUE,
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
DRAKE, WIZARD = (CATALOGUE.creatures[id].stats for id in ("ash-drake", "wizard-5"))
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


@pytest.mark.parametrize("is_for_ground", [True, False])
@pytest.mark.parametrize("where", [{"at": (30, 12)}, {"at": None, "aboard": "Jackal", "place": "passenger"}])
def test_a_rig_whose_helm_an_enemy_could_take_is_no_threat_to_itself(where, is_for_ground):
    boarder = thug(side="B", proficiencies=["land-vehicles"], **where)
    state = chase(rider("Pip", "Jackal", side="A"), boarder).play("end; end; end; gm hp Vex 0; end").state
    enemies = Enemies(state, state.creatures["Pip"])
    assert enemies.helm("Jackal").actor.name == "Thug"
    assert Rams(enemies).reach_of("Jackal", is_for_ground) is None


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


def facing(stats, at, *others, **target):
    """An archer at 10,10, and an enemy with those numbers."""
    foe = replace(thug("Foe", at=at, side="B"), stats=stats, hp=stats.hp)
    return Table(archer(at=(10, 10), side="A", **target), foe, *others)


def test_a_flier_brings_its_whole_multiattack_from_as_far_as_it_flies():
    clawing = replace(DRAKE, powers=())
    near, far = (shots(facing(clawing, (x, 10)))["Foe", "Archer", None] for x in (31, 32))
    bite, talons = 0.75 * 13 + 0.05 * 9, 0.75 * 9 + 0.05 * 5
    assert (near.damage, far.damage) == pytest.approx((bite + talons, bite))
    assert shots(facing(clawing, (33, 10))) == {}


def test_a_spent_breath_counts_by_its_chance_to_recharge():
    table = facing(DRAKE, (35, 10))
    ready = shots(table)["Foe", "Archer", None]
    table.state.creatures["Foe"] = replace(table["Foe"], uses_spent=(DRAKE.powers[0].id,))
    assert (ready.weapon.name, ready.hits) == ("Cinder Breath", pytest.approx(1))
    assert shots(table)["Foe", "Archer", None].damage == pytest.approx(ready.damage / 3)


def test_a_fireball_reaches_past_its_range_by_its_radius_while_there_is_a_slot():
    wizard = replace(WIZARD, powers=(WIZARD.power("fireball"),), attacks=())
    table = facing(wizard, (50, 10))
    assert shots(table)["Foe", "Archer", None].commands[-1].corner is not None
    assert shots(facing(wizard, (52, 10))) == {}
    assert shots(facing(replace(wizard, slots=(4, 3)), (30, 10))) == {}


def test_a_cone_reaches_farther_on_a_diagonal_than_long_diagonals_say():
    foe = replace(thug("Foe", at=(15, 15), side="B"), stats=replace(DRAKE, fly=0, speed=0, attacks=()))
    table = Table(archer(at=(10, 11), side="A"), foe, diagonals="5-10-5")
    assert table.state.distance(table["Foe"], table["Archer"]) == 35
    assert shots(table)["Foe", "Archer", None].weapon.name == "Cinder Breath"


def test_a_power_that_only_afflicts_is_a_danger():
    cleric = CATALOGUE.creatures["cleric-5"].stats
    held = shots(facing(replace(cleric, powers=(cleric.power("hold-person"),)), (25, 10)))[
        "Foe", "Archer", None
    ]
    assert (held.hits, held.damage) == (pytest.approx(0.7), 0)


def test_damage_that_comes_once_a_turn_is_counted_once():
    rogue = replace(CATALOGUE.creatures["rogue-5"].stats, attacks_per_action=2)
    found = shots(facing(replace(rogue, attacks=rogue.attacks[:1]), (11, 10), thug(at=(9, 10), side="B")))
    rapier, sneak = 0.8 * 8.5 + 0.05 * 4.5, 0.85 * 10.5
    assert found["Foe", "Archer", None].damage == pytest.approx(2 * rapier + 1.2 * sneak)


def test_no_ram_touches_a_flier():
    assert rams(Table(thug(at=(30, 10), side="A"), mule(side="B"), bram(side="B")))
    assert not rams(Table(thug(at=(30, 10), side="A", fly=30), mule(side="B"), bram(side="B")))


def test_the_best_lines_to_ram_a_target_trade_sureness_for_dice():
    table = Table(jackal(), vex(), mule(at=(14, 16)))
    course = Course(table.state, table.state.actor)
    lines = lines_against(course, table["Mule"])
    assert [(line.reaches, line.feet) for line in lines] == [(1, 60), (0.9, 90)]
    far = table.play("gm move Mule 50,10")
    assert shortfall(Course(far.state, far.state.actor), far["Mule"]) == 55


def test_oil_on_a_rammers_only_line_may_stop_it():
    table = chase().play("gm move Mule 14,10")
    (sure,) = rams(table)
    (slick,) = rams(table.play("gm hazard oil 28,0 1 30"))
    assert (sure.line.reaches, slick.line.reaches) == (1, 0.8)


def test_a_check_at_the_step_of_contact_comes_too_late_to_stop_a_slam():
    table = Table(thug(at=(8, 10), side="A"), apc(side="B"), dee(side="B"))
    assert rams(table.play("gm hazard oil 8,0 1 30"))[0].line.reaches == 1
    assert 0.9 < rams(table.play("gm hazard oil 6,0 1 30"))[0].line.reaches < 1


def test_smoke_stops_a_shot_until_it_clears():
    def under(smoke):
        return shots(Table(thug(at=(40, 20), side="A"), archer(side="B")).play(smoke))

    assert under("gm hazard smoke 30,0 2 30") == {}
    assert under("gm hazard smoke 30,0 2 5")


def test_a_walker_goes_round_grease_or_counts_its_chance_to_fall():
    def strike(*moves):
        table = Table(archer(at=(10, 10), side="A"), thug(at=(15, 10), side="B", attacks=[AXE]))
        for move in moves:
            table.play(move)
        return shots(table)["Thug", "Archer", None].hits

    assert strike("gm hazard oil 13,10 1 1") == strike()
    assert strike("gm hazard oil 13,0 1 30") == pytest.approx(0.55 * strike())


def strewn(state, chance, kinds):
    """With a few hazards, none of which does anything to a creature on foot."""
    patches = []
    for number in range(1, 6):
        hazard = hazards_in(CATALOGUE.powers)[chance.choice(kinds)]
        area = Box(chance.randrange(WIDTH - 4), chance.randrange(HEIGHT - 6), chance.randint(1, 4), 6)
        patches.append(Patch(number, replace(hazard, payload=Payload()), (area,)))
    state.board = state.board.with_patches(patches)


def crowded(seed, powered=False, hazards=()):
    """A random board, and a free place to which whoever acts might move."""
    state, chance = random_table(seed).state.copy(), Random(seed)
    state.sides = tuple(
        replace(side, goal=replace(side.goal, disable=False, lead=None)) for side in state.sides
    )
    for name, creature in state.creatures.items() if powered else ():
        if are_enemies(creature, state.actor):
            state.creatures[name] = replace(creature, stats=with_powers(creature.stats, chance))
    if hazards:
        strewn(state, chance, hazards)
    body = state.body(state.actor)
    others = [box for unit, box in state.blockers() if unit is not body]
    footing = state.board.footing(body.size, body.gait)
    spots = [at for at in Box(0, 0, WIDTH - 3, HEIGHT).squares() if footing.stands(at)]
    free = [at for at in spots if not any(map(footprint(at, body.size).overlaps, others))]
    return state, body, chance.choice(free or [body.at])


def with_powers(stats, chance):
    ids = ["fireball", "scorching-ray", "magic-missile", "lightning-bolt", "sacred-flame", "inflict-wounds"]
    powers = tuple(find_power(id, 5, CATALOGUE.powers) for id in chance.sample([*ids, "cunning-action"], 2))
    if chance.random() < 0.5:
        return replace(stats, powers=powers, slots=(1, 1, 1, 1)[: chance.randint(0, 4)], spell_modifier=3)
    drake = {key: getattr(DRAKE, key) for key in ("attacks", "multiattack")}
    return replace(stats, **drake, powers=chance.choice([(), DRAKE.powers]), fly=chance.choice([0, 40]))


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
            key, merit = (machine.at, machine.facing, turn.spent, turn.travelled, turn.hazards_met), chance
        else:
            key, merit = (
                (machine.at, machine.facing, turn.odd_diagonal, turn.spent.action, turn.hazards_met),
                turn.spent.feet,
            )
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
            after = next(referee.rehearse(state, [move])).unharmed
            queue.append((after, chance * goes_on(state, move)))
    return best


def goes_on(state, move):
    """The chance that no check of a move stops the machine. A collision's own comes when it has stopped."""
    plan = referee.check(state, move)
    if isinstance(move, Drive | Ram):
        return prod(risk_of(check).goes_on for _, _, check in plan.slips)
    return sum(plan.odds(state).mishaps[:2])


@pytest.mark.parametrize("hazards", [(), ("oil", "caltrops", "grease")], ids=["bare", "strewn"])
@pytest.mark.parametrize("seed", SEEDS)
def test_rams_are_those_that_a_search_finds(seed, hazards):
    state, body, at = crowded(seed, hazards=hazards)
    danger = {ram.machine: ram for ram in Rams(Enemies(state, state.actor)).at(at)}
    for turn in next_turns(with_unit_at(state, body.name, at)):
        if turn.actor.is_at_helm and turn.actor.aboard != body.name:
            ram = danger.get(turn.actor.aboard)
            said = ram and (round(ram.line.reaches, 9), sum(each.count for each in ram.stake.dice))
            assert said == search_for_rams(turn, body)
            if ram:
                *_, last = referee.rehearse(turn, ram.line.commands)
                assert any(getattr(event, "target", None) == body.name for event in last.events)


def most_damage(state, name):
    """The mean, from one action."""
    most, actor = 0, state.actor
    for move in options.moves_against(state, actor, state.unit(name)):
        is_a_power = isinstance(move, UsePower)
        for each in [replace(move, level=level) for level in (None, 2, 3, 4, 5)] if is_a_power else [move]:
            with suppress(Refusal):
                damage = referee.odds(state, each).damage.get(name, 0)
                if isinstance(each, Attack):
                    damage += what_follows(state, each)
                most = max(most, damage)
    return most


def what_follows(state, attack):
    """It is played as a miss, so that the target is unchanged. A hit would use up what comes once a turn."""
    after, _ = referee.play(state, attack, Cup(0, table={(Roll.ATTACK, None): 1}))
    if not after.turn.attacks_left:
        return 0
    plan, spent = referee.check(state, attack), after.copy()
    once = tuple((state.actor.name, each.id) for each in plan.shot.extras if each.once_a_turn)
    spent.turn = replace(after.turn, extras_dealt=after.turn.extras_dealt + once)
    hits = plan.odds(state).success if once else 0
    return (1 - hits) * most_damage(after, attack.target) + (
        hits and hits * most_damage(spent, attack.target)
    )


def search_for_shots(start, targets):
    """The most mean damage to each target, after a first move and a walk or a drive."""
    states = [(start, 1.0)]
    for kinds in (Stand | Take, Dash, Walk | Drive):
        for state, chance in list(states):
            moves = (move for move in options.legal_moves(state) if isinstance(move, kinds))
            safe = (
                move for move in moves if not isinstance(move, Take) or not referee.odds(state, move).checks
            )
            for move in safe:
                after = next(referee.rehearse(state, [move])).unharmed
                if kinds is not Dash or not after.turn.spent.action:
                    states.append((after, chance * goes_on(state, move)))
    best = {name: max(chance * most_damage(state, name) for state, chance in states) for name in targets}
    return {name: damage for name, damage in best.items() if damage}


@pytest.mark.parametrize(("powered", "hazards"), [(False, ()), (True, ()), (False, ("smoke", "oil", "web"))])
@pytest.mark.parametrize("seed", SEEDS)
def test_shots_are_those_that_a_search_finds(seed, powered, hazards):
    state, body, at = crowded(seed, powered, hazards)
    danger = [
        shot for shot in Shots(Enemies(state, state.actor)).at(at) if shot.driver is None and shot.damage
    ]
    targets = [unit.name for unit in state.units if state.body(unit) is body]
    for turn in next_turns(with_unit_at(state, body.name, at)):
        own = [shot for shot in danger if shot.shooter == turn.actor.name]
        found = search_for_shots(turn, targets)
        # The search centres each area on its target. One that is aimed elsewhere must do what is claimed.
        for shot in own:
            if isinstance(shot.commands[-1], UsePower) and shot.commands[-1].corner:
                *_, last = referee.rehearse(turn, shot.commands)
                damage = last.plan.odds(last.before).damage[shot.target]
                found[shot.target] = max(found.get(shot.target, 0), damage)
        assert {shot.target: shot.damage for shot in own} == pytest.approx(found)
