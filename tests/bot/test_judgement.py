"""Playing for the win: the odds, the clock, the order of targets, and working together."""

from dataclasses import replace

from game.bot import Style, decide
from game.bot.driving.blockade import blockade
from game.bot.driving.forecast import destination, forecast
from game.bot.situation import Situation
from game.bot.style import TEMPERS
from game.rules.commands import End, Fire, Leave, Take
from game.rules.space.board import Door
from game.rules.space.grid import Box
from game.rules.turns.sides import Goal, Side
from tests.bot.scenes import (
    DUEL,
    EXIT,
    HUNT,
    RACE,
    ROAD,
    blue,
    bram,
    dee,
    kinds,
    pip,
    red,
    rounds,
    scene,
    turn,
    vex,
)
from tests.rules.table import BOW, apc, driver, jackal, machine, mule, open_ground, rider, tank


def seen_in(state):
    return Situation(state, state.actor, TEMPERS[Style.BALANCED])


def gunfight(own_hp, enemy_hp):
    state = scene(
        jackal("mounted-weapon"),
        mule("mounted-weapon", design="skirmisher", at=(30, 10)),
        vex(),
        pip(place="mounted-weapon"),
        bram(),
        rider("Gunner", "Mule", "mounted-weapon", side="Blue"),
        sides=DUEL,
    ).state.copy()
    for name, creature in state.creatures.items():
        state.creatures[name] = replace(creature, hp=own_hp if creature.side == "Red" else enemy_hp)
    return state


def test_risks_count_for_less_when_behind_and_for_more_when_ahead():
    behind, level, ahead = (seen_in(gunfight(*hp)).fears for hp in ((3, 60), (30, 30), (60, 3)))
    assert all(less < usual < more for less, usual, more in zip(behind, level, ahead, strict=True))


def test_a_runner_fears_less_as_its_time_runs_out():
    units = jackal(design="ruiner"), mule(at=(2, 20)), vex(), bram(attacks=[BOW])
    races = ((RACE[0], Side("Blue", Goal(disable=True, survive=limit))) for limit in (1, 12))
    hurried, easy = (seen_in(scene(*units, board=ROAD, sides=sides).state).fears for sides in races)
    assert hurried.rams < easy.rams and hurried.mishaps < easy.mishaps


def test_it_stops_the_dangerous_machine_before_the_harmless_one():
    enemies = (
        machine("Truck", "apc", at=(25, 4)),
        machine("Brute", "mk-iv-hackworth", at=(25, 16)),
        rider("Trucker", "Truck", "helm", side="Blue"),
        *(rider(place, "Brute", place, side="Blue") for place in ("helm", "turret", "cannon")),
    )
    game = scene(tank(at=(8, 10)), rider("Ida", "Tank", "cannon", side="Red"), *enemies, sides=DUEL)
    assert decide(game.state).command == Fire("Brute")


def test_a_pursuer_expects_the_runner_to_go_round_one_that_has_stopped_already():
    board = open_ground(("#", 28, 0, 6, 8), ("#", 28, 16, 6, 14), zones=EXIT)
    units = jackal(design="ruiner", at=(40, 8), facing="W"), mule(at=(14, 12)), vex(), bram()
    plug = machine("Plug", "ruiner", at=(29, 12))

    def way_expected(*friends):
        seen = seen_in(scene(*units, *friends, board=board, sides=HUNT).state)
        runner = seen.state.machines["Mule"]
        return blockade(seen, seen.ride, runner, forecast(seen, runner), 105).path

    assert any(map(plug.box.overlaps, way_expected()))
    assert way_expected(plug) and not any(map(plug.box.overlaps, way_expected(plug)))


def test_a_runner_makes_for_the_end_of_the_road_and_not_up_a_slow_ditch():
    board = open_ground(("#", 0, 0, 60, 24), ("m", 36, 9, 4, 15))
    sides = Side("Red", Goal(lead=300)), Side("Blue")
    game = scene(jackal(at=(12, 26)), mule(at=(1, 26)), vex(), bram(), board=board, sides=sides)
    assert destination(game.state, game["Jackal"]).overlaps(Box(55, 24, 5, 6))


def test_a_passenger_stays_inside_under_a_blast_and_leans_out_otherwise():
    def first_move(*enemies):
        archer = rider("Archer", "Carrier", side="Red", attacks=[BOW], hp=12)
        return decide(scene(apc(at=(5, 10)), archer, dee(), *enemies).state).command

    gun = machine("Turret", "rocket-launcher", at=(22, 10))
    assert first_move(blue(at=(22, 10))) == Take("clinging")
    assert first_move(gun, rider("Gunner", "Turret", "siege-weapon", side="Blue")) == End()


def test_a_squad_gets_out_when_its_carrier_can_get_no_nearer():
    board = open_ground(walls=[[(20, 0), (20, 11)], [(20, 12), (20, 30)]], doors=[Door((20, 11), (20, 12))])
    trooper = rider("Trooper", "Carrier", side="Red", attacks=red().stats.attacks)
    game = scene(apc(at=(16, 10)), dee(), trooper, blue(at=(24, 10)), board=board)
    assert Leave in kinds(rounds(game, 2))


def test_a_beast_that_has_struck_stays_by_its_target():
    units = mule(at=(14, 10)), machine("Other", "hauler", at=(14, 16)), driver("Hand", "Other", side="Blue")
    game = scene(red(at=(13, 10), int=3), *units, bram())
    turn(game)
    assert game["Red"].box.steps_to(game["Mule"].box) == 1
