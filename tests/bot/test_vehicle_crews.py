from game.bot.situation import Situation
from game.bot.style import TEMPERS, Style
from game.rules.commands import Drive, Embark, FireAt, Ready, Take
from game.rules.events import Sprang
from game.rules.turns.sides import Goal, Side
from game.rules.units.unit import StationState
from tests.bot.scenes import DUEL, archer, dee, kinds, scene, turn
from tests.rules.table import AXE, apc, machine, open_ground, rider, tank


def enemy_tank(at, crew=("cannon", "helm")):
    riders = [rider(f"Foe {number}", "Foe", place, side="Blue") for number, place in enumerate(crew)]
    return machine("Foe", "mk-iv-hackworth", at=at, facing="W"), *riders


def test_a_gunner_ducks_inside_after_a_shot_and_still_shoots_in_every_turn():
    gunner = rider("Gunner", "Carrier", "siege-weapon", side="Red")
    game = scene(apc(mount="energy-cannon"), gunner, archer(at=(20, 10)))
    assert kinds(turn(game)) == [FireAt, Take]
    assert game["Gunner"].place == "passenger"
    game.play("end")
    assert kinds(turn(game)) == [Take, FireAt]


def test_a_tank_darts_in_for_a_held_shot_and_leaves_the_enemy_a_long_one():
    gunner = rider("Gunner", "Tank", "cannon", side="Red")
    game = scene(tank(at=(10, 10)), gunner, dee("Tank"), *enemy_tank((38, 10)), sides=DUEL)
    assert game.state.distance(game["Tank"], game["Foe"]) == 125
    (held,) = turn(game)
    assert isinstance(held, Ready) and held.readied.feet == 100
    turn(game)
    assert [each.feet for each in game.events(Sprang)] == [100]
    assert game.state.distance(game["Tank"], game["Foe"]) > 100


def test_nobody_boards_a_shut_vehicle_that_has_no_room_inside():
    def boards(crew):
        boarder = rider("Boarder", "Tank", side="Red", attacks=[AXE], str=20)
        broken = {place: StationState(damaged=True) for place in ("turret", "cannon")}
        game = scene(tank(stations=broken), boarder, dee("Tank"), *enemy_tank((4, 10), crew), sides=DUEL)
        return Embark("Foe") in turn(game)

    assert boards(("helm", "turret", "cannon"))
    assert not boards(("helm", "turret", "cannon", "passenger"))


def test_fire_is_feared_less_when_the_enemy_wins_by_lasting():
    def fear(goal):
        sides = Side("Red", Goal(disable=True)), Side("Blue", goal)
        state = scene(tank(), dee("Tank"), *enemy_tank((38, 10)), sides=sides).state
        return Situation(state, state.actor, TEMPERS[Style.BALANCED]).fears.fire

    assert fear(Goal(survive=8)) < fear(Goal(disable=True)) / 2


def test_too_near_for_the_cannon_the_gunner_holds_the_shot_and_the_driver_steps_back():
    gunner = rider("Gunner", "Tank", "cannon", side="Red")
    game = scene(tank(at=(10, 10)), gunner, dee("Tank"), *enemy_tank((16, 10)), sides=DUEL)
    assert game.state.distance(game["Tank"], game["Foe"]) == 15
    assert kinds(turn(game)) == [Ready]
    turn(game)
    assert [each.feet for each in game.events(Sprang)] == [20]


def test_a_passenger_leaves_a_gun_that_has_been_fired_in_this_round():
    gunner = rider("Gunner", "Carrier", "siege-weapon", side="Red")
    spare = rider("Spare", "Carrier", side="Red")
    game = scene(apc(mount="energy-cannon"), gunner, spare, archer(at=(20, 10)))
    assert kinds(turn(game)) == [FireAt, Take]
    assert Take("siege-weapon") not in turn(game)


def test_a_held_blast_goes_off_in_one_dart():
    gunner = rider("Gunner", "Carrier", "siege-weapon", side="Red")
    carrier = apc(mount="heavy-turret", at=(2, 10))
    game = scene(carrier, gunner, dee("Carrier"), *enemy_tank((32, 10), ("helm",)), sides=DUEL)
    assert kinds(turn(game)) == [Ready]
    assert kinds(turn(game)).count(Drive) <= 4
    assert len(game.events(Sprang)) == 1


def test_nobody_boards_a_machine_that_their_own_gun_is_blasting():
    def boards(mount):
        boarder = rider("Boarder", "Carrier", side="Red", attacks=[AXE], str=20)
        carrier, foes = apc(mount=mount, at=(0, 10)), enemy_tank((4, 10), ("helm",))
        return Embark("Foe") in turn(scene(carrier, boarder, dee("Carrier"), *foes, sides=DUEL))

    assert boards(None)
    assert not boards("energy-cannon")


def test_a_vehicle_drives_round_to_where_it_can_see_a_gun_that_is_walled_in():
    pen = ("#", 20, 6, 8, 1), ("#", 20, 13, 8, 1), ("#", 20, 6, 1, 8), ("o", 27, 7, 1, 6)
    gun = machine("Gun", "heavy-turret", at=(23, 9), side="Blue")
    gunner = rider("Gunner", "Carrier", "siege-weapon", side="Red")
    carrier, foe = apc(mount="energy-cannon", at=(16, 8)), rider("Foe", "Gun", "siege-weapon", side="Blue")
    game = scene(carrier, dee("Carrier"), gunner, gun, foe, sides=DUEL, board=open_ground(*pen))
    while game.state.round < 4 and not game.state.result:
        turn(game)
    assert game["Foe"].hp < game["Foe"].max_hp
