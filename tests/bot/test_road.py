"""The computer among hazards on foot, leaving hazards of its own, and with secrets on the board."""

from dataclasses import replace

import pytest

from game.bot import decide
from game.rules.commands import Attack, End, Ram, UsePower
from game.rules.events import PatchMet
from game.rules.turns.sides import Goal, Side
from game.rules.units.stats import DamageType
from tests.bot.scenes import (
    DUEL,
    EXIT,
    HUNT,
    RACE,
    ROAD,
    archer,
    blue,
    bram,
    kinds,
    pip,
    red,
    rounds,
    scene,
    turn,
    vex,
)
from tests.rules.table import BOW, caster, jackal, mule, open_ground

CANYON = open_ground(("#", 0, 0, 60, 9), ("#", 0, 13, 60, 17), zones=EXIT)


def is_in_a_hazard(table, name):
    return any(patch.touches(table.state.box(table[name])) for patch in table.state.board.patches)


def test_a_walker_goes_round_fire_to_its_enemy():
    table = scene(red(at=(10, 10)), blue(at=(20, 10))).play("gm hazard fire 14,7 2 7")
    assert Attack in kinds(rounds(table, 3)) and not table.events(PatchMet)


def test_a_walker_crosses_a_wall_of_fire_only_if_it_can_bear_it():
    def crosses(hp):
        table = scene(red(at=(10, 10), hp=hp), blue(at=(20, 10))).play("gm hazard fire 14,0 1 30")
        rounds(table, 3)
        assert not is_in_a_hazard(table, "Red")
        return table["Red"].at[0] > 14

    assert crosses(100) and not crosses(6)


def test_one_who_stands_in_fire_strikes_and_then_leaves_it():
    table = scene(red(at=(10, 10)), blue(at=(11, 10))).play("gm hazard fire 9,9 2 2")
    assert kinds(turn(table))[0] is Attack
    assert not is_in_a_hazard(table, "Red") and table.state.distance(table["Red"], table["Blue"]) == 5


def test_one_whom_fire_cannot_hurt_takes_no_notice():
    walker = red(at=(10, 10))
    defences = replace(walker.stats.defences, immunities=frozenset([DamageType.FIRE]))
    walker = replace(walker, stats=replace(walker.stats, defences=defences))
    table = scene(walker, blue(at=(11, 10))).play("gm hazard fire 9,9 2 2")
    assert kinds(turn(table)) == [Attack]


def chased(power, behind=(8, 10)):
    """Pip acts when Jackal has driven, and before Mule does."""
    units = jackal(side="Red", at=(30, 10)), vex(), pip(powers=[power]), mule(side="Blue", at=behind), bram()
    return scene(*units, board=CANYON, sides=RACE).play("end")


@pytest.mark.parametrize("power", ["oil", "caltrops"])
def test_a_crew_drops_a_hazard_in_a_pursuers_way_and_not_in_its_own(power):
    table = chased(power)
    assert "in the way of Mule" in decide(table.state).reason
    turn(table)
    (patch,) = table.state.board.patches
    assert patch.bounds.x > 10 and patch.bounds.x + patch.bounds.width <= 32


def test_it_keeps_its_oil_when_the_enemy_is_ahead_on_its_own_road():
    assert UsePower not in kinds(turn(chased("oil", behind=(50, 10))))


def test_smoke_is_laid_against_shooters_unless_our_own_fire_is_the_better():
    def lays(friends):
        bows = [archer(at=(30, 8 + n)) for n in range(3)]
        bows = [replace(each, name=f"Archer {n}") for n, each in enumerate(bows)]
        ours = [replace(red(at=(15, 11 + n), attacks=[BOW]), name=f"Red {n}") for n in range(friends)]
        units = red(at=(15, 10), attacks=[], powers=["smoke"]), *ours, *bows
        table = scene(*(replace(each, hp=15, stats=replace(each.stats, hp=15)) for each in units))
        return decide(table.state).command, table

    command, table = lays(0)
    assert isinstance(command, UsePower)
    assert table.play(command).play("end").refusal("attack Red") is not None
    assert not isinstance(lays(6)[0], UsePower)


@pytest.mark.parametrize("spell", ["web", "grease"])
def test_a_caster_snares_a_group_of_walkers_and_spares_its_friends(spell):
    gang = [replace(blue(at=(20 + n % 2, 10 + n // 2)), name=f"Blue {n}") for n in range(4)]
    table = scene(red(at=(12, 10), attacks=[], **caster(spell)), *gang)
    assert UsePower in kinds(turn(table))
    assert sum(is_in_a_hazard(table, each.name) for each in gang) >= 3 and not is_in_a_hazard(table, "Red")
    assert UsePower not in kinds(rounds(table, 1))


def test_an_ambusher_waits_for_a_runner_and_then_rams_it():
    units = jackal(side="Red", at=(52, 24), facing="N"), vex(), mule(side="Blue", at=(0, 10)), bram()
    table = scene(*units, board=ROAD, sides=HUNT).play("gm hide Jackal")
    assert decide(table.state).reason == "Lies in wait for Mule"
    assert Ram in kinds(turn(table.play("gm move Mule 52,10")))


def test_a_hidden_archer_holds_a_long_shot_and_takes_a_fair_one():
    def shoots(x):
        table = scene(red(at=(2, 10), attacks=[BOW], speed=0), blue(at=(x, 10), ac=15)).play("gm hide Red")
        return Attack in kinds(turn(table))

    assert shoots(12) and not shoots(50)


@pytest.mark.parametrize("sides", [RACE, HUNT, DUEL, (Side("Red", Goal(lead=500)), Side("Blue"))])
def test_a_side_that_knows_of_no_enemy_still_drives_for_its_goal(sides):
    units = jackal(side="Red", at=(20, 10)), vex(), mule(side="Blue", at=(2, 25)), bram()
    table = scene(*units, board=ROAD, sides=sides).play("gm hide Mule")
    assert not isinstance(decide(table.state).command, End)
