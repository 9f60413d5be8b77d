from game.bot import Style, decide
from game.rules.commands import BreakLoose, Ram, Release, Steer
from game.rules.driving.helm import TurnKind
from game.rules.events import Turned
from game.rules.space.grid import Box, Facing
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
from tests.rules.table import apc, jackal, mule, open_ground, rider, tank


def won(game):
    return game.state.result is not None and game.state.result.winner == "Red"


def test_it_races_for_its_zone():
    game = scene(jackal(), vex(), board=ROAD, sides=RACE)
    rounds(game, 2)
    assert won(game)


def test_it_flees_to_open_a_lead():
    sides = Side("Red", Goal(lead=150)), Side("Blue")
    game = scene(jackal(at=(15, 10), facing="N"), mule(at=(5, 10)), vex(), bram(), sides=sides)
    rounds(game, 3)
    assert won(game)


def test_it_pursues_round_a_wall():
    board = open_ground(("#", 20, 0, 2, 22))
    game = scene(jackal("ram-plate"), mule(at=(50, 5)), vex(), bram(), board=board, sides=DUEL)
    assert Ram in kinds(rounds(game, 7))


def test_it_blocks_a_runners_road():
    board = open_ground(("#", 28, 0, 5, 9), ("#", 28, 13, 5, 17), zones=EXIT)
    units = jackal(design="ruiner", at=(34, 16), facing="N"), mule(at=(8, 10)), vex(), bram()
    game = scene(*units, board=board, sides=HUNT)
    assert "block Mule" in decide(game.state).reason
    turn(game)
    assert game["Jackal"].box.overlaps(Box(28, 9, 15, 4))


def test_it_rams_when_the_odds_favour_it():
    game = scene(jackal(design="hauler"), mule(design="skirmisher", at=(25, 10)), vex(), bram(), sides=DUEL)
    assert isinstance(decide(game.state).command, Ram)


def test_it_does_not_ram_when_they_do_not():
    game = scene(jackal(hp=20), mule(design="ruiner", at=(30, 10)), vex(), bram(), sides=DUEL)
    assert Ram not in kinds(turn(game))


def test_it_does_not_drive_over_a_friend():
    game = scene(jackal(), vex(), red(at=(10, 10)), board=ROAD, sides=RACE)
    assert Ram not in kinds(rounds(game, 5))
    assert won(game)


def test_it_keeps_out_of_an_enemys_run_up():
    game = scene(jackal(at=(30, 10), facing="N"), mule("ram-plate", at=(5, 10)), vex(), bram(), sides=DUEL)
    turn(game)
    assert not isinstance(decide(game.state).command, Ram)


def test_the_bolder_the_style_the_sooner_it_gambles_on_a_corner():
    board = open_ground(("#", 0, 6, 22, 24), ("#", 28, 0, 32, 30), zones={"exit": Box(22, 15, 6, 15)})

    def gambles(style, dex):
        game = scene(jackal(at=(10, 3)), vex(dex=dex), board=board, sides=RACE)
        turn(game, style)
        return any(event.kind is TurnKind.FAST for event in game.events(Turned))

    cautious, balanced, reckless = (sum(gambles(style, dex) for dex in range(2, 21, 2)) for style in Style)
    assert cautious < balanced < reckless


def test_it_turns_round_in_a_dead_end():
    board = open_ground(("#", 0, 0, 20, 10), ("#", 0, 12, 20, 18), zones=EXIT)
    game = scene(jackal(at=(0, 10), facing="W"), vex(), board=board, sides=RACE)
    rounds(game, 4)
    assert won(game)


def test_it_picks_its_way_past_a_wreck_in_a_narrow_road():
    board = open_ground(("#", 0, 0, 60, 9), ("#", 0, 15, 60, 15), zones=EXIT)
    game = scene(jackal(at=(12, 10)), mule(at=(14, 9), hp=0), vex(dex=20), board=board, sides=RACE[:1])
    rounds(game, 8)
    assert won(game)


def test_it_takes_the_other_fork_when_a_wreck_shuts_its_own():
    board = open_ground(("#", 10, 0, 35, 9), ("#", 10, 13, 35, 10), zones=EXIT)
    game = scene(jackal(at=(20, 10)), mule(at=(30, 9), hp=0), vex(dex=20), board=board, sides=RACE[:1])
    rounds(game, 12)
    assert won(game)


def test_boxed_in_it_ends_its_turn_without_spinning():
    board = open_ground(("#", 1, 9, 4, 4), (".", 2, 10, 2, 2), zones=EXIT)
    game = scene(jackal(), vex(), blue(), board=board, sides=RACE)
    assert kinds(rounds(game, 5)).count(Steer) <= 1
    assert game["Jackal"].facing in (Facing.NE, Facing.E, Facing.SE)


def test_it_takes_over_halfway_through_a_turn():
    game = scene(jackal(), vex(), board=ROAD, sides=RACE).play("segment action; drive 25")
    turn(game)
    assert game["Jackal"].at[0] >= 20


def test_a_runner_tries_to_snap_a_line():
    units = (
        jackal(),
        mule("grapple-rig", at=(5, 14)),
        rider("Hook", "Mule", "grapple-rig", side="Blue"),
        vex(),
    )
    game = scene(*units, bram(), board=ROAD, sides=RACE).play("fire Jackal | attack=19; end")
    assert decide(game.state).command == BreakLoose()


def test_it_casts_off_a_line_that_holds_it_back():
    units = jackal("grapple-rig"), mule(at=(5, 14)), pip(place="grapple-rig"), vex(), bram()
    game = scene(*units, board=ROAD, sides=RACE).play("fire Mule | attack=19")
    assert decide(game.state).command == Release()


def test_a_vehicle_finds_its_way_round_walls():
    board = open_ground(("#", 14, 0, 2, 22), ("#", 34, 8, 2, 22), zones=EXIT)
    game = scene(apc(), dee(), board=board, sides=RACE)
    rounds(game, 4)
    assert won(game)


def test_a_vehicle_drives_no_farther_than_its_fuel():
    game = scene(tank(fuel=0.006), dee("Tank"), board=ROAD, sides=RACE)
    turn(game)
    assert game["Tank"].at[0] == 6


def test_a_vehicle_runs_down_enemies_on_foot():
    game = scene(apc(), dee(), blue(at=(10, 20), hp=10))
    assert Ram in kinds(turn(game))
